/* What loading a library may change in the whole process, and Java cannot live with. */

/* A library built with -ffast-math has a constructor that turns subnormal numbers off for the thread that loads it. */
struct floatingMode { uint64_t vector; uint16_t x87; };

static struct floatingMode floatingMode(void) {
    struct floatingMode mode = {0, 0};
#if defined(__GNUC__) && (defined(__x86_64__) || defined(__i386__))
    __asm__ volatile("stmxcsr %0\n fnstcw %1" : "+m"(mode.vector), "=m"(mode.x87));
#elif defined(__GNUC__) && defined(__aarch64__)
    __asm__ volatile("mrs %0, fpcr" : "=r"(mode.vector));
#elif defined(_MSC_VER)
    mode.vector = _controlfp(0, 0);
#endif
    return mode;
}

static void setFloatingMode(struct floatingMode mode) {
#if defined(__GNUC__) && (defined(__x86_64__) || defined(__i386__))
    __asm__ volatile("ldmxcsr %0\n fldcw %1" : : "m"(mode.vector), "m"(mode.x87));
#elif defined(__GNUC__) && defined(__aarch64__)
    __asm__ volatile("msr fpcr, %0" : : "r"(mode.vector));
#elif defined(_MSC_VER)
    _controlfp((unsigned)mode.vector, _MCW_DN | _MCW_EM | _MCW_RC);
#endif
}

/* A C program starts in the C locale, and the JVM in the user's. The JVM does not use that for numbers itself. */
METHOD(void, useCNumbers)(JNIEnv *env, jclass type) {
    const char *now = setlocale(LC_NUMERIC, NULL);
    if (now && strcmp(now, "C") != 0) setlocale(LC_NUMERIC, "C");
}

#if defined(__linux__) && defined(__LP64__)
/* A file's bytes, which the caller unmaps, or NULL. */
static char *mapFile(const char *path, size_t *size) {
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) return NULL;
    *size = lseek(descriptor, 0, SEEK_END);
    void *file = mmap(NULL, *size, PROT_READ, MAP_PRIVATE, descriptor, 0);
    close(descriptor);
    return file == MAP_FAILED ? NULL : (char *)file;
}

/* A library's segment of that type. Without one it has no type and no size, and the flags that glibc then assumes for a stack. */
static Elf64_Phdr segment(const Elf64_Phdr *all, size_t count, Elf64_Word type) {
    Elf64_Phdr none = {PT_NULL, 0, 0, 0, 0, 0, 0, 0};
#ifdef __x86_64__
    none.p_flags = all ? PF_X : 0;
#endif
    while (count--) {
        if (all[count].p_type == type) return all[count];
    }
    return none;
}

static Elf64_Phdr segmentOfFile(const char *path, Elf64_Word type) {
    size_t size = 0;
    char *file = mapFile(path, &size);
    const Elf64_Ehdr *header = (const Elf64_Ehdr *)file;
    int whole = file && size >= sizeof *header && memcmp(file, ELFMAG "\2", SELFMAG + 1) == 0 && header->e_phoff <= size
        && header->e_phnum <= (size - header->e_phoff) / sizeof(Elf64_Phdr);
    Elf64_Phdr found = whole ? segment((const Elf64_Phdr *)(file + header->e_phoff), header->e_phnum, type) : segment(NULL, 0, type);
    if (file) munmap(file, size);
    return found;
}

static int noteExecutableStack(struct dl_phdr_info *library, size_t size, void *name) {
    if (!strchr(library->dlpi_name, '/') || !(segment(library->dlpi_phdr, library->dlpi_phnum, PT_GNU_STACK).p_flags & PF_X)) return 0;
    snprintf((char *)name, BUFFER, "%s", library->dlpi_name);
    return 1;
}

/*
 * For a library that asks for it, glibc makes every stack executable, guard pages included, even if the library then fails to
 * load. A StackOverflowError would be a crash. The JVM protects those pages again when it opens such a file itself.
 */
static void guardStacksAgain(JNIEnv *env, const char *failed) {
    static int done;
    char name[BUFFER];
    if (done || !(failed ? segmentOfFile(failed, PT_GNU_STACK).p_flags & PF_X : dl_iterate_phdr(noteExecutableStack, name))) return;
    /* Before JDK 18 it has only the first parameter. */
    void *(*load)(const char *, jboolean) = (void *(*)(const char *, jboolean))dlsym(RTLD_DEFAULT, "JVM_LoadLibrary");
    void *handle = load ? load(failed ? failed : name, JNI_FALSE) : NULL;
    JNI(env)->ExceptionClear(env);
    if (handle) dlclose(handle);
    done = 1;
}
#endif

METHOD(jlong, threadLocalBytes)(JNIEnv *env, jclass type, jbyteArray library) {
#if defined(__linux__) && defined(__LP64__)
    char name[BUFFER];
    Elf64_Phdr storage = segmentOfFile(get(env, library, name), PT_TLS);
    return (jlong)(storage.p_memsz + storage.p_align);
#else
    return 0;
#endif
}
