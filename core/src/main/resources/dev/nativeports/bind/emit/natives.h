// What the native methods of Jni call. JavaCPP's generated C++ includes it after jni.h and the system's headers.
#include <stdarg.h>

typedef bool nativeports_bool;

extern "C" const void* nativeports_functions(void);

static JavaVM* nativeports_vm;
static jclass nativeports_class;
static jmethodID nativeports_method;

// A thread that C made is attached at its first callback, and stays so until it ends.
#ifdef _WIN32
static DWORD nativeports_attached;
static void WINAPI nativeports_detach(void*) { nativeports_vm->DetachCurrentThread(); }
#else
static pthread_key_t nativeports_attached;
static void nativeports_detach(void*) { nativeports_vm->DetachCurrentThread(); }
#endif

static inline void nativeports_start(JNIEnv* env, jclass, jobject self) {
    env->GetJavaVM(&nativeports_vm);
    // The strong reference keeps this library loaded, since C may hold addresses in it for ever.
    nativeports_class = (jclass)env->NewGlobalRef(self);
    nativeports_method = env->GetStaticMethodID(nativeports_class, "upcall", "(IJ)J");
#ifdef _WIN32
    nativeports_attached = FlsAlloc(nativeports_detach);
#else
    pthread_key_create(&nativeports_attached, nativeports_detach);
#endif
}

static inline jlong nativeports_function(jint index) {
    return (jlong)((const size_t*)nativeports_functions())[index];
}

// An exception cannot pass through C. It stays pending until the native method that called C returns.
extern "C" long long nativeports_upcall(int slot, long long* words) {
    JNIEnv* env;
    if (nativeports_vm->GetEnv((void**)&env, JNI_VERSION_1_6) != JNI_OK) {
        if (nativeports_vm->AttachCurrentThreadAsDaemon((void**)&env, NULL) != JNI_OK) {
            return 0;
        }
#ifdef _WIN32
        FlsSetValue(nativeports_attached, env);
#else
        pthread_setspecific(nativeports_attached, env);
#endif
    }
    jthrowable earlier = env->ExceptionOccurred();
    if (earlier != NULL) {
        env->ExceptionClear();
    }
    jvalue arguments[2];
    arguments[0].i = slot;
    arguments[1].j = (jlong)(size_t)words;
    jlong result = env->CallStaticLongMethodA(nativeports_class, nativeports_method, arguments);
    if (env->ExceptionCheck()) {
        result = 0;
    }
    if (earlier != NULL) {
        env->ExceptionClear();
        env->Throw(earlier);
        env->DeleteLocalRef(earlier);
    }
    return result;
}

// Loader.putMemberOffset is not public. JavaCPP's own JNI calls it in the same way.
static inline void nativeports_put_offset(JNIEnv* env, jclass, jobject type, jobject member, jint offset) {
    jclass loader = env->FindClass("org/bytedeco/javacpp/Loader");
    jmethodID put = env->GetStaticMethodID(loader, "putMemberOffset", "(Ljava/lang/Class;Ljava/lang/String;I)V");
    if (put != NULL) {
        env->CallStaticVoidMethod(loader, put, type, member, offset);
    }
}

static inline jlong nativeports_look_up(const char* library, const char* name) {
#ifdef _WIN32
    HMODULE handle = LoadLibraryA(library);
    return handle == NULL ? 0 : (jlong)(size_t)GetProcAddress(handle, name);
#else
    void* handle = dlopen(library, RTLD_LAZY);
    return handle == NULL ? 0 : (jlong)(size_t)dlsym(handle, name);
#endif
}

static inline void nativeports_move(jobject, jobject, jlong to, jlong from, jlong bytes) {
    memmove((void*)(size_t)to, (void*)(size_t)from, (size_t)bytes);
}

{{natives}}
