/* The native methods of SavedErrors. Every port's JNI library saves here, so that there is one last call for all. */

/*
 * natives.h has the same layout. A thread has a place in `clean`, which holds the address of its errno while its saved
 * codes are zero. A call that leaves them zero then need not reach the thread's own storage, which is slow from a library.
 */
struct hooks {
    void (*save)(int error, unsigned last);
    void *volatile clean[1024];
};

#ifdef _WIN32
/* Not every toolchain has thread-local variables without a library of its own. */
static DWORD slots[2] = {TLS_OUT_OF_INDEXES, TLS_OUT_OF_INDEXES};

static void saveErrors(int error, unsigned last) {
    TlsSetValue(slots[0], (void *)(intptr_t)error);
    TlsSetValue(slots[1], (void *)(uintptr_t)last);
}

EXPORT void JNICALL JNI_OnUnload(JavaVM *vm, void *reserved) {
    TlsFree(slots[0]);
    TlsFree(slots[1]);
}
#else
static __thread int savedError;

static void saveErrors(int error, unsigned last) {
    savedError = error;
}
#endif

CALLS(jlong, SavedErrors, start)(JNIEnv *env, jclass type) {
    static struct hooks hooks;
#ifdef _WIN32
    for (int i = 0; i < 2 && !hooks.save; i++) slots[i] = TlsAlloc();
#endif
    hooks.save = saveErrors;
    return (jlong)(intptr_t)&hooks;
}

CALLS(jint, SavedErrors, saved)(JNIEnv *env, jclass type, jboolean last) {
#ifdef _WIN32
    return (jint)(intptr_t)TlsGetValue(slots[last != 0]);
#else
    return last ? 0 : savedError;
#endif
}
