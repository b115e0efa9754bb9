// For a library that uses longjmp, which must never pass over Java's frames. A thread has a chain of frames: a guard for each call
// from Java that a jump may end, and one for each callback. A jump goes only as far as the nearest guard. From there an exception
// takes it through Java, and if it was the library's own, it goes on once the callback has ended.
#include <setjmp.h>

struct nativeports_frame {
    enum Kind { CALLBACK_FRAME, GUARD, UNWINDING_GUARD } kind;
    nativeports_frame* outer;
    // A guard's.
    jmp_buf place;
    // A callback's: the library's jump that waits for it to end.
    void (*jump)(void* buffer, int value);
    void* buffer;
    int value;
};

#ifdef __GNUC__
#define NATIVEPORTS_APART __attribute__((noinline))
#else
#define NATIVEPORTS_APART __declspec(noinline)
#endif

#ifdef _WIN32
#define NATIVEPORTS_SETJMP(place) setjmp(place)
#define NATIVEPORTS_LONGJMP(place) longjmp(place, 1)
static DWORD nativeports_frame_key = TLS_OUT_OF_INDEXES;
static bool nativeports_make_frame_key(void) { return (nativeports_frame_key = TlsAlloc()) != TLS_OUT_OF_INDEXES; }
static inline nativeports_frame* nativeports_top(void) {
    DWORD last = GetLastError();
    void* top = TlsGetValue(nativeports_frame_key);
    SetLastError(last);
    return (nativeports_frame*)top;
}
static inline void nativeports_set_top(nativeports_frame* frame) { TlsSetValue(nativeports_frame_key, frame); }
#else
#define NATIVEPORTS_SETJMP(place) _setjmp(place)
#define NATIVEPORTS_LONGJMP(place) _longjmp(place, 1)
static pthread_key_t nativeports_frame_key;
static bool nativeports_make_frame_key(void) { return pthread_key_create(&nativeports_frame_key, NULL) == 0; }
static inline nativeports_frame* nativeports_top(void) { return (nativeports_frame*)pthread_getspecific(nativeports_frame_key); }
static inline void nativeports_set_top(nativeports_frame* frame) { pthread_setspecific(nativeports_frame_key, frame); }
#endif

// How many callbacks are running, on all threads. While none is, a call need not ask about its own thread.
static volatile long nativeports_callbacks;
static bool nativeports_has_frames;

static NATIVEPORTS_INLINE bool nativeports_in_callback(void) {
    return nativeports_callbacks != 0 && nativeports_top() != NULL;
}

static inline void nativeports_push(nativeports_frame* frame, nativeports_frame::Kind kind) {
    frame->kind = kind;
    frame->outer = nativeports_top();
    frame->jump = NULL;
    nativeports_set_top(frame);
}

struct nativeports_guard : nativeports_frame {
    NATIVEPORTS_INLINE nativeports_guard(Kind kind) { nativeports_push(this, kind); }
    NATIVEPORTS_INLINE ~nativeports_guard() { nativeports_set_top(outer); }
};

// A library that has stacks of its own, as for coroutines, jumps between those and crosses nothing.
static void nativeports_see_jump(size_t target, void (*jump)(void*, int), void* buffer, int value) {
    nativeports_frame* guard = nativeports_top();
    if (guard == NULL || guard->kind == nativeports_frame::CALLBACK_FRAME || guard->outer == NULL || target <= (size_t)guard) return;
    nativeports_stack stack = nativeports_own_stack();
    if ((size_t)guard < stack.end || target > stack.end + stack.size) return;
    guard->outer->jump = jump;
    guard->outer->buffer = buffer;
    guard->outer->value = value;
    nativeports_through_jni(nativeports_env(), {{longJump}}, NULL);
    NATIVEPORTS_LONGJMP(guard->place);
}

// The address of the hook, or 0 if the process has no slot left for the frames.
static inline jlong nativeports_start_jumps(void) {
    nativeports_has_frames = nativeports_has_frames || nativeports_make_frame_key();
    return nativeports_has_frames ? (jlong)(size_t)nativeports_see_jump : 0;
}

extern "C" long long nativeports_upcall(int slot, long long* words) {
    nativeports_frame frame;
    nativeports_push(&frame, nativeports_frame::CALLBACK_FRAME);
    bool unwinds = frame.outer != NULL && frame.outer->kind == nativeports_frame::UNWINDING_GUARD;
    nativeports_add(&nativeports_callbacks, 1);
    long long result = nativeports_call_back(unwinds ? slot | {{unwinding}} : slot, words);
    nativeports_add(&nativeports_callbacks, -1);
    nativeports_set_top(frame.outer);
    if (frame.jump != NULL) {
        frame.jump(frame.buffer, frame.value);
    }
    JNIEnv* env = unwinds && nativeports_errors->thrown ? nativeports_env() : NULL;
    if (env != NULL && env->ExceptionCheck()) {
        NATIVEPORTS_LONGJMP(frame.outer->place);
    }
    return result;
}
