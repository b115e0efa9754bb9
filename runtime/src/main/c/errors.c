/* The native methods of SavedErrors. Every port's JNI library saves here, so that there is one last call for all. */

/*
 * natives.h has the same layout, and so do the JNI libraries of other plugin versions: it must never change.
 * A thread has a place in `clean`, which holds the address of its errno while its saved
 * codes are zero. A call that leaves them zero then need not reach the thread's own storage, which is slow from a library.
 * Until `thrown` is set, no callback has left an exception waiting for C to return, and a call need not ask the JVM.
 */
struct hooks {
    void (*save)(int error, unsigned last);
    volatile int thrown;
    void *volatile clean[1024];
};

static struct hooks hooks;

/* Thread-local variables would need a library of the toolchain's, or glibc's loader, which musl lacks. */
#ifdef _WIN32
static DWORD slots[2];

static void saveErrors(int error, unsigned last) {
    TlsSetValue(slots[0], (void *)(intptr_t)error);
    TlsSetValue(slots[1], (void *)(uintptr_t)last);
}
#else
static pthread_key_t slot;

static void saveErrors(int error, unsigned last) {
    pthread_setspecific(slot, (void *)(intptr_t)error);
}
#endif

/* Gives 0 if the process has no slot left. */
static jlong JNICALL startSaving(JNIEnv *env, jclass type) {
#ifdef _WIN32
    if (!hooks.save && ((slots[0] = TlsAlloc()) == TLS_OUT_OF_INDEXES || (slots[1] = TlsAlloc()) == TLS_OUT_OF_INDEXES)) return 0;
#else
    if (!hooks.save && pthread_key_create(&slot, NULL) != 0) return 0;
#endif
    hooks.save = saveErrors;
    return (jlong)(intptr_t)&hooks;
}

static jint JNICALL savedError(JNIEnv *env, jclass type, jboolean last) {
#ifdef _WIN32
    return (jint)(intptr_t)TlsGetValue(slots[last != 0]);
#else
    return last ? 0 : (jint)(intptr_t)pthread_getspecific(slot);
#endif
}

/* Exported names would not do: with several runtimes in a process, the JVM could take each method from another library. */
CALLS(void, ErrorCodes, registerNatives)(JNIEnv *env, jclass type, jclass shared, jboolean pin) {
    JNINativeMethod methods[] = {
        {(char *)"start", (char *)"()J", (void *)startSaving},
        {(char *)"saved", (char *)"(Z)I", (void *)savedError},
    };
    if (pin) JNI(env)->NewGlobalRef(env, type);
    JNI(env)->RegisterNatives(env, shared, methods, 2);
}

/* The hooks may be another runtime's. Every mark goes, since ports may differ in which errno is this thread's. */
CALLS(void, ErrorCodes, save)(JNIEnv *env, jclass type, jlong address, jint error, jint last) {
    struct hooks *shared = (struct hooks *)(intptr_t)address;
    shared->save(error, (unsigned)last);
    for (size_t i = 0; i < sizeof shared->clean / sizeof *shared->clean; i++) shared->clean[i] = NULL;
}

/* A process has few slots, and an application may be deployed many times. */
EXPORT void JNICALL JNI_OnUnload(JavaVM *vm, void *reserved) {
    if (!hooks.save) return;
    memset((void *)&hooks, 0, sizeof hooks);
#ifdef _WIN32
    TlsFree(slots[0]);
    TlsFree(slots[1]);
#else
    pthread_key_delete(slot);
#endif
}
