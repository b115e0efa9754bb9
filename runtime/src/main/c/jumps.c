/*
 * Shows a library's longjmp to the JNI libraries before it happens, since it must not pass over Java's frames. One that sees that
 * it would takes it over, and does not return. jumps.h is their side.
 */

#ifdef HOSTS_PLUGINS
typedef void (*jumper)(void *buffer, int value);

/* Entries are only ever added. */
static struct jumpHook { void (*see)(size_t target, jumper jump, void *buffer, int value); struct jumpHook *next; } *jumpHooks;

/* The word of a jmp_buf that has the stack pointer, in glibc and in musl. */
#ifdef __x86_64__
enum { STACK_WORD = 6 };
#else
enum { STACK_WORD = 13 };
#endif

/* glibc hides it behind a secret of the process's. On x64 that is in each thread's block, and on arm64 it shows in a known buffer. */
static size_t stackOf(void *buffer) {
    size_t word = ((size_t *)buffer)[STACK_WORD];
    if (!dlvsym) return word;
#ifdef __x86_64__
    size_t secret;
    __asm__("movq %%fs:0x30, %0" : "=r"(secret));
    return (word >> 17 | word << 47) ^ secret;
#else
    jmp_buf own;
    size_t here;
    _setjmp(own);
    __asm__ volatile("mov %0, sp" : "=r"(here));
    return word ^ ((size_t *)own)[STACK_WORD] ^ here;
#endif
}

/* In both C libraries, all kinds of longjmp do the same. */
static void watchedJump(void *buffer, int value) {
    for (struct jumpHook *each = __atomic_load_n(&jumpHooks, __ATOMIC_ACQUIRE); each; each = each->next) {
        each->see(stackOf(buffer), watchedJump, buffer, value);
    }
    siglongjmp(*(sigjmp_buf *)buffer, value);
}

static int isJump(const char *name) {
    return strcmp(name, "longjmp") == 0 || strcmp(name, "_longjmp") == 0 || strcmp(name, "siglongjmp") == 0 || strcmp(name, "__longjmp_chk") == 0;
}
#endif

/* The hook lies in the JNI library, which is never unmapped. */
CALLS(void, LongJump, watch)(JNIEnv *env, jclass type, jlong hook) {
#ifdef HOSTS_PLUGINS
    struct jumpHook *added = (struct jumpHook *)malloc(sizeof *added);
    if (!added) return;
    added->see = (void (*)(size_t, jumper, void *, int))hook;
    added->next = jumpHooks;
    __atomic_store_n(&jumpHooks, added, __ATOMIC_RELEASE);
#endif
}
