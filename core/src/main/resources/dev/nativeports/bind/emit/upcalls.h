// The way from C into Java.
static JavaVM* nativeports_vm;
static jclass nativeports_class;
static jmethodID nativeports_method;

// The address of the faster way into Java, once Upcalls has made one, and what that gives for a callback that threw.
static volatile long long nativeports_stub;
static const long long nativeports_failed = {{failed}}LL;

// A thread's note is the lowest address of its stack from which a stub may be called. Its last bits say that C made the thread,
// which is then attached at its first callback and stays so until it ends, and that such a thread is in a callback. A process has
// few keys for such notes, and may load this library many times, so the key is made only when a thread needs it.
enum { NATIVEPORTS_FOREIGN = 1, NATIVEPORTS_ENTERED = 2 };
static void nativeports_detach(void* note);
#ifdef _WIN32
static DWORD nativeports_key = FLS_OUT_OF_INDEXES;
static void WINAPI nativeports_thread_ends(void* note) { nativeports_detach(note); }
static void nativeports_set_note(size_t note) { FlsSetValue(nativeports_key, (void*)note); }
static inline size_t nativeports_note(void) { return (size_t)FlsGetValue(nativeports_key); }
static inline long nativeports_add(volatile long* count, long more) { return InterlockedExchangeAdd(count, more) + more; }
#else
static pthread_key_t nativeports_key;
static bool nativeports_has_key;
static void nativeports_make_key(void) {
    __atomic_store_n(&nativeports_has_key, pthread_key_create(&nativeports_key, nativeports_detach) == 0, __ATOMIC_RELEASE);
}
static void nativeports_set_note(size_t note) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, nativeports_make_key);
    if (nativeports_has_key) pthread_setspecific(nativeports_key, (void*)note);
}
static inline size_t nativeports_note(void) {
    return __atomic_load_n(&nativeports_has_key, __ATOMIC_ACQUIRE) ? (size_t)pthread_getspecific(nativeports_key) : 0;
}
static inline long nativeports_add(volatile long* count, long more) { return __atomic_add_fetch(count, more, __ATOMIC_SEQ_CST); }
#endif

{{exit}}
static void nativeports_detach(void* note) {
    if (((size_t)note & NATIVEPORTS_FOREIGN) && nativeports_admit()) {
        nativeports_vm->DetachCurrentThread();
        nativeports_release();
    }
}

// Both are 0 where the system does not tell.
struct nativeports_stack { size_t end, size; };

static nativeports_stack nativeports_own_stack(void) {
    void* end = NULL;
    size_t size = 0;
#if defined(_WIN32)
    MEMORY_BASIC_INFORMATION region;
    if (VirtualQuery(&region, &region, sizeof region)) {
        end = region.AllocationBase;
        size = (size_t)region.BaseAddress + region.RegionSize - (size_t)end;
    }
#elif defined(__APPLE__)
    size = pthread_get_stacksize_np(pthread_self());
    end = (char*)pthread_get_stackaddr_np(pthread_self()) - size;
#elif defined(__linux__)
    pthread_attr_t thread;
    if (pthread_getattr_np(pthread_self(), &thread) == 0) {
        pthread_attr_getstack(&thread, &end, &size);
        pthread_attr_destroy(&thread);
    }
#endif
    nativeports_stack stack = {(size_t)end, size};
    return stack;
}

// A StackOverflowError in a stub's own frames would end the process, so the last 256 KB of a stack are left to JNI.
static size_t nativeports_stack_floor(void) {
    size_t end = nativeports_own_stack().end;
    return (end == 0 ? (size_t)-1 : end + (256 << 10)) & ~(size_t)(NATIVEPORTS_FOREIGN | NATIVEPORTS_ENTERED);
}

// This library is never unmapped, since C may hold addresses in it. Once its class loader is gone, another may take it.
static inline void nativeports_start(JNIEnv* env, jclass, jobject self, jlong errors) {
    env->GetJavaVM(&nativeports_vm);
    nativeports_errors = (nativeports_hooks*)(size_t)errors;
    nativeports_find_errno();
    nativeports_stub = 0;
    if (nativeports_class != NULL) {
        env->DeleteWeakGlobalRef(nativeports_class);
    }
    // An open callback keeps its class alive, and nothing else here may.
    nativeports_class = (jclass)env->NewWeakGlobalRef(self);
    nativeports_method = env->GetStaticMethodID((jclass)self, "upcall", "(IJ)J");
#ifdef _WIN32
    if (nativeports_key == FLS_OUT_OF_INDEXES) nativeports_key = FlsAlloc(nativeports_thread_ends);
#endif
}

static inline jlong nativeports_stub_variable(void) {
    return (jlong)(size_t)&nativeports_stub;
}

// This thread's, or NULL if the JVM does not know it.
static JNIEnv* nativeports_env(void) {
    JNIEnv* env;
    return nativeports_vm->GetEnv((void**)&env, JNI_VERSION_1_6) == JNI_OK ? env : NULL;
}

// An exception cannot pass through C. It stays pending until the native method that called C returns.
static long long nativeports_through_jni(JNIEnv* env, int slot, long long* words) {
    jthrowable earlier = env->ExceptionOccurred();
    if (earlier != NULL) {
        env->ExceptionClear();
    }
    jvalue arguments[2];
    arguments[0].i = slot;
    arguments[1].j = (jlong)(size_t)words;
    bool gone = env->IsSameObject(nativeports_class, NULL);
    jlong result = gone ? 0 : env->CallStaticLongMethodA(nativeports_class, nativeports_method, arguments);
    if (env->ExceptionCheck()) {
        nativeports_errors->thrown = 1;
        result = 0;
    }
    if (earlier != NULL) {
        env->ExceptionClear();
        env->Throw(earlier);
        env->DeleteLocalRef(earlier);
    }
    return result;
}

// The JVM drops the result of a native method that leaves an exception pending.
static NATIVEPORTS_SELDOM void nativeports_keep_result(size_t result) {
    JNIEnv* env = nativeports_env();
    if (env != NULL && env->ExceptionCheck()) {
        nativeports_through_jni(env, {{interrupted}}, (long long*)result);
    }
}

// Whether there is a stub, the thread has a note, and something on its stack lies above that.
static NATIVEPORTS_INLINE bool nativeports_may_use(long long stub, size_t note, void* local) {
    return stub != 0 && note - 1 < (size_t)local;
}

// A stub would drop a pending exception, and only the JVM knows whether other JNI code has left one. So ask it first.
static NATIVEPORTS_INLINE long long nativeports_through_stub(long long stub, int slot, long long* words) {
    long long result = ((long long (*)(long long, long long))(size_t)stub)(slot, (long long)(size_t)words);
    return result == nativeports_failed ? nativeports_through_jni(nativeports_env(), {{rethrow}}, NULL) : result;
}

// Java cannot say it, since no Java can run on that thread. fprintf to stderr would itself need 8 KB of stack.
static NATIVEPORTS_SELDOM void nativeports_report_small_stack(void) {
    static volatile long lost;
    long count = nativeports_add(&lost, 1);
    if ((count & (count - 1)) == 0) {
        char text[320];
        unsigned long kilobytes = (unsigned long)(nativeports_own_stack().size >> 10);
        snprintf(text, sizeof text, "nativeports: a callback of {{port}} did not run, and C got zero (%ld so far). The thread that C made has"
            " %lu KB of stack, %s.\n", count, kilobytes, kilobytes < 256
                ? "which the JVM refused or used up. Have the library give its threads at least 256 KB"
                : "so either the JVM has ended, as in an atexit handler, or that is used up");
        fputs(text, stderr);
    }
}

// With under 64 KB of stack, the JVM could crash before it refused the thread.
static bool nativeports_attach(void) {
    JNIEnv* env;
    // Callback knows the thread by this name.
    JavaVMAttachArgs thread = {JNI_VERSION_1_6, (char*)"nativeports callback", NULL};
    if ((size_t)&env - nativeports_own_stack().end < (64 << 10) || nativeports_vm->AttachCurrentThreadAsDaemon((void**)&env, &thread) != JNI_OK) {
        return false;
    }
    nativeports_set_note(nativeports_stack_floor() | NATIVEPORTS_FOREIGN);
    nativeports_watch_exit();
    return true;
}

// For a thread that C made, with no Java below. Callbacks keeps the exceptions of such a one, so any that arrives is from before it.
static long long nativeports_enter_jvm(int slot, long long* words) {
    if (!nativeports_admit()) {
        return 0;
    }
    long long stub = nativeports_stub, result = 0;
    JNIEnv* env = nativeports_env();
    bool ran = env != NULL || (nativeports_attach() && (env = nativeports_env()) != NULL);
    if (ran) {
        size_t note = nativeports_note();
        bool pending = env->ExceptionCheck();
        nativeports_set_note(note | NATIVEPORTS_ENTERED);
        result = !pending && nativeports_may_use(stub, note, words)
            ? nativeports_through_stub(stub, slot, words) : nativeports_through_jni(env, slot, words);
        if (!pending && nativeports_errors->thrown && env->ExceptionCheck()) {
            env->ExceptionClear();
            ran = false;
        }
        nativeports_set_note(note);
    }
    nativeports_release();
    if (!ran) {
        nativeports_report_small_stack();
    }
    return result;
}

// C may have set an error code before it called back.
static NATIVEPORTS_INLINE long long nativeports_call_back(int slot, long long* words) {
    unsigned last = nativeports_last_error();
    int* place = nativeports_errno();
    int error = *place;
    long long stub = nativeports_stub, result;
    size_t note = nativeports_note();
    JNIEnv* env;
    if ((note & (NATIVEPORTS_FOREIGN | NATIVEPORTS_ENTERED)) == NATIVEPORTS_FOREIGN || (env = nativeports_env()) == NULL) {
        result = nativeports_enter_jvm(slot, words);
    } else {
        if (stub != 0 && note == 0) nativeports_set_note(note = nativeports_stack_floor());
        result = nativeports_may_use(stub, note, words) && !env->ExceptionCheck()
            ? nativeports_through_stub(stub, slot, words) : nativeports_through_jni(env, slot, words);
    }
    *place = error;
    nativeports_set_last_error(last);
    return result;
}
