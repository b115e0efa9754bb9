// Lets the process end although a library waits for its threads at exit. Once the JVM has stopped, a thread that enters it, or is
// still in it, never comes back. So C's threads are kept out from then on, and the JVM first waits for those that are inside.
#ifdef _WIN32
// Windows ends every other thread before a library's exit handlers run.
static inline void nativeports_watch_exit(void) {}
static inline bool nativeports_admit(void) { return true; }
static inline void nativeports_release(void) {}
#else
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

static volatile long nativeports_inside;
static int nativeports_ending;

static inline void nativeports_release(void) { nativeports_add(&nativeports_inside, -1); }

static inline bool nativeports_admit(void) {
    nativeports_add(&nativeports_inside, 1);
    bool open = !__atomic_load_n(&nativeports_ending, __ATOMIC_SEQ_CST);
    if (!open) nativeports_release();
    return open;
}

static void nativeports_pause(long milliseconds) {
    struct timespec left = {milliseconds / 1000, milliseconds % 1000 * 1000000};
    while (nanosleep(&left, &left) != 0 && errno == EINTR) {}
}

#ifdef __linux__
// Only glibc has it, and nothing else tells the status.
extern "C" int nativeports_on_exit(void (*)(int, void*), void*) __asm__("on_exit") __attribute__((weak));

static void* nativeports_end_process(void* status) {
    nativeports_pause(2000);
    _exit((int)(size_t)status);
}

static void nativeports_limit_exit(int status, void*) {
    pthread_t thread;
    fflush(stdout);
    pthread_create(&thread, NULL, nativeports_end_process, (void*)(size_t)status);
}
#endif

// It runs after the shutdown hooks, which may still need callbacks, and for Runtime.halt too.
static void JNICALL nativeports_vm_ends(void*, JNIEnv*) {
    __atomic_store_n(&nativeports_ending, 1, __ATOMIC_SEQ_CST);
    long own = nativeports_note() & NATIVEPORTS_ENTERED ? 1 : 0;
    for (int waited = 0; nativeports_inside > own && waited < 1000; waited++) nativeports_pause(1);
#ifdef __linux__
    // A callback that is ending the JVM never comes back either.
    if (nativeports_inside > 0 && nativeports_on_exit != NULL) nativeports_on_exit(nativeports_limit_exit, NULL);
#endif
}

// The numbers are those of the JVMTI specification: version 1.0, the event VMDeath, and the places of two functions.
static void nativeports_ask_for_end(void) {
    void*** tool;
    void* events[] = {NULL, (void*)nativeports_vm_ends};
    if (nativeports_vm->GetEnv((void**)&tool, 0x30010000) == JNI_OK) {
        ((int (*)(void*, void*, jint))(*tool)[121])(tool, events, sizeof events);
        ((int (*)(void*, int, int, jobject, ...))(*tool)[1])(tool, 1, 51, NULL);
    }
}

// Called on a thread that is attached. A program in which no thread of C's calls back never gets here.
static inline void nativeports_watch_exit(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, nativeports_ask_for_end);
}
#endif
