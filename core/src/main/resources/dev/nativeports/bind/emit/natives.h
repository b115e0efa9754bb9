// What the native methods of Jni call. The functions that JavaCPP generates for them follow it.
#if defined(_WIN32) && !defined(_WIN32_WINNT)
// Older MinGW declares only what Windows Server 2003 had, unless asked for Windows 7's.
#define _WIN32_WINNT 0x0601
#endif
#include <errno.h>
#include <jni.h>
#include <stddef.h>
#include <stdio.h>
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

static inline jlong nativeports_evaluate(jint index) {
    return (jlong)(size_t)nativeports_address(index);
}

static inline void nativeports_put_import(jint slot, jlong address) {
    *nativeports_slots[slot] = (void*)(size_t)address;
}

static inline jlong nativeports_function(jint index) {
    return (jlong)((const size_t*)nativeports_functions())[index];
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

{{upcalls}}
{{natives}}
