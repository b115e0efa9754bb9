// What the native methods of Jni call. The functions that JavaCPP generates for them follow it.
#include <errno.h>
#include <jni.h>
#include <stddef.h>
#include <string.h>
#ifdef _WIN32
#include <windows.h>
#else
#include <pthread.h>
#endif

typedef bool nativeports_bool;

extern "C" const void* nativeports_functions(void);
extern "C" void* nativeports_address(int);
extern "C" void** const nativeports_slots[];

static JavaVM* nativeports_vm;
static jclass nativeports_class;
static jmethodID nativeports_method;

// The address of the faster way into Java, once Upcalls has made one, and what that gives for a callback that threw.
static volatile long long nativeports_stub;
static const long long nativeports_failed = {{failed}}LL;

// A thread's note is the lowest address of its stack from which a stub may be called. Its last bit says that C made the thread,
// which is then attached at its first callback and stays so until it ends. A process has few keys for such notes, and may
// load this library many times, so the key is made only when a thread needs it.
#ifdef _WIN32
static DWORD nativeports_key = FLS_OUT_OF_INDEXES;
static void WINAPI nativeports_detach(void* note) { if ((size_t)note & 1) nativeports_vm->DetachCurrentThread(); }
static void nativeports_set_note(size_t note) { FlsSetValue(nativeports_key, (void*)note); }
static inline size_t nativeports_note(void) { return (size_t)FlsGetValue(nativeports_key); }
#else
static pthread_key_t nativeports_key;
static bool nativeports_has_key;
static void nativeports_detach(void* note) { if ((size_t)note & 1) nativeports_vm->DetachCurrentThread(); }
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
#endif

// A StackOverflowError in a stub's own frames would end the process, so the last 256 KB of a stack are left to JNI.
static size_t nativeports_stack_floor(void) {
    void* end = NULL;
#if defined(_WIN32)
    MEMORY_BASIC_INFORMATION stack;
    if (VirtualQuery(&stack, &stack, sizeof stack)) end = stack.AllocationBase;
#elif defined(__APPLE__)
    end = (char*)pthread_get_stackaddr_np(pthread_self()) - pthread_get_stacksize_np(pthread_self());
#elif defined(__linux__)
    pthread_attr_t thread;
    size_t size;
    if (pthread_getattr_np(pthread_self(), &thread) == 0) {
        pthread_attr_getstack(&thread, &end, &size);
        pthread_attr_destroy(&thread);
    }
#endif
    return (end == NULL ? (size_t)-1 : (size_t)end + (256 << 10)) & ~(size_t)1;
}

// The linker library's errors.c describes this.
static struct nativeports_hooks {
    void (*save)(int error, unsigned last);
    volatile int thrown;
    void* volatile clean[1024];
}* nativeports_errors;

#if defined(__linux__) && defined(__LP64__) && (defined(__x86_64__) || defined(__aarch64__))
// In glibc and in musl, errno lies at the same distance from every thread's pointer. Asking for it would be a call.
static size_t nativeports_errno_distance;
static inline int* nativeports_errno(void) {
    size_t thread;
#ifdef __x86_64__
    __asm__ volatile("movq %%fs:0, %0" : "=r"(thread));
#else
    __asm__ volatile("mrs %0, tpidr_el0" : "=r"(thread));
#endif
    return (int*)(thread + nativeports_errno_distance);
}
static void nativeports_find_errno(void) { nativeports_errno_distance += (size_t)&errno - (size_t)nativeports_errno(); }
#else
static inline int* nativeports_errno(void) { return &errno; }
static void nativeports_find_errno(void) {}
#endif

#ifdef _WIN32
static inline unsigned nativeports_last_error(void) { return GetLastError(); }
static inline void nativeports_set_last_error(unsigned code) { SetLastError(code); }
#else
static inline unsigned nativeports_last_error(void) { return 0; }
static inline void nativeports_set_last_error(unsigned) {}
#endif

#ifdef __GNUC__
#define NATIVEPORTS_INLINE inline __attribute__((always_inline))
#define NATIVEPORTS_SELDOM __attribute__((noinline, cold))
#else
#define NATIVEPORTS_INLINE inline
#define NATIVEPORTS_SELDOM __declspec(noinline)
#endif

static NATIVEPORTS_SELDOM void nativeports_save(int* place, void* volatile* mark, unsigned last) {
    int error = *place;
    nativeports_errors->save(error, last);
    *mark = error == 0 && last == 0 ? place : NULL;
}

// It stands around a call of the library, and saves the error codes before anything else can run.
struct nativeports_call {
    int* place;
    void* volatile* mark;
    NATIVEPORTS_INLINE nativeports_call() : place(nativeports_errno()) {
        mark = nativeports_errors->clean + ((unsigned)((size_t)place >> 12) * 2654435761u >> 22);
        *place = 0;
        nativeports_set_last_error(0);
    }
    NATIVEPORTS_INLINE ~nativeports_call() {
        unsigned last = nativeports_last_error();
        if (*place != 0 || last != 0 || *mark != place) {
            nativeports_save(place, mark, last);
        }
    }
};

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
    if (nativeports_key == FLS_OUT_OF_INDEXES) nativeports_key = FlsAlloc(nativeports_detach);
#endif
}

static inline jlong nativeports_stub_variable(void) {
    return (jlong)(size_t)&nativeports_stub;
}

static inline jlong nativeports_evaluate(jint index) {
    return (jlong)(size_t)nativeports_address(index);
}

static inline void nativeports_put_import(jint slot, jlong address) {
    *nativeports_slots[slot] = (void*)(size_t)address;
}

static inline jlong nativeports_function(jint index) {
    return (jlong)((const size_t*)nativeports_functions())[index];
}

// This thread's, or NULL if the JVM will not have it.
static JNIEnv* nativeports_env(void) {
    JNIEnv* env;
    if (nativeports_vm->GetEnv((void**)&env, JNI_VERSION_1_6) != JNI_OK) {
        // Callback knows the thread by this name.
        JavaVMAttachArgs thread = {JNI_VERSION_1_6, (char*)"nativeports callback", NULL};
        if (nativeports_vm->AttachCurrentThreadAsDaemon((void**)&env, &thread) != JNI_OK) {
            return NULL;
        }
        nativeports_set_note(nativeports_stack_floor() | 1);
    } else if (nativeports_stub != 0 && nativeports_note() == 0) {
        nativeports_set_note(nativeports_stack_floor());
    }
    return env;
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

// Whether this thread has a note, and something on its stack lies above that.
static NATIVEPORTS_INLINE bool nativeports_has_room(void* local) {
    return nativeports_note() - 1 < (size_t)local;
}

// A stub would attach a new thread under another name, and drop a pending exception. Asking the JVM about either is slow.
static NATIVEPORTS_INLINE long long nativeports_run(int slot, long long* words) {
    long long stub = nativeports_stub;
    if (stub == 0 || nativeports_errors->thrown || !nativeports_has_room(words)) {
        JNIEnv* env = nativeports_env();
        if (env == NULL || stub == 0 || !nativeports_has_room(words) || env->ExceptionCheck()) {
            return env == NULL ? 0 : nativeports_through_jni(env, slot, words);
        }
    }
    long long result = ((long long (*)(long long, long long))(size_t)stub)(slot, (long long)(size_t)words);
    return result == nativeports_failed ? nativeports_through_jni(nativeports_env(), -1, NULL) : result;
}

// C may have set an error code before it called back.
extern "C" long long nativeports_upcall(int slot, long long* words) {
    unsigned last = nativeports_last_error();
    int* place = nativeports_errno();
    int error = *place;
    long long result = nativeports_run(slot, words);
    *place = error;
    nativeports_set_last_error(last);
    return result;
}

// It holds an array still for the call of a leaf function. PinnedArrays describes the word; with no array, that is the address.
struct nativeports_pin {
    JNIEnv* env;
    jarray array;
    jint mode;
    void* start;
    jlong address;
    NATIVEPORTS_INLINE nativeports_pin(JNIEnv* env, jlong word, jobject array, jint mode)
        : env(env), array((jarray)array), mode(mode), start(NULL), address(word) {
        if (array != NULL) {
            start = env->GetPrimitiveArrayCritical(this->array, NULL);
            address = *(jlong*)(size_t)word += (jlong)(size_t)start;
        }
    }
    NATIVEPORTS_INLINE ~nativeports_pin() {
        if (start != NULL) {
            env->ReleasePrimitiveArrayCritical(array, start, mode);
        }
    }
    // The JVM has then thrown OutOfMemoryError.
    bool failed() const { return array != NULL && start == NULL; }
};

static inline void nativeports_move(jobject, jobject, jlong to, jlong from, jlong bytes) {
    memmove((void*)(size_t)to, (void*)(size_t)from, (size_t)bytes);
}

{{natives}}
