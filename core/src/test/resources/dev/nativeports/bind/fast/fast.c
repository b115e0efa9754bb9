#include <dlfcn.h>
#include <errno.h>
#include <jni.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static fast_box shared;
static int progress;

int fast_add(int a, int b) { return a + b; }
fast_box *fast_shared(void) { return &shared; }
int fast_log(const char *format, ...) { return strlen(format); }
int fast_progress(void) { return progress; }

int fast_bits_as_c_sees_them(const fast_bits *b, char *text) {
    return sprintf(text, "%u %llx %d %d %d %u %d %u", b->low, (long long)b->nine_bytes, b->mood, b->yes, b->sign, b->three_bytes,
                   b->neighbour, b->fixed);
}

long long fast_repeat(fast_step step, int times) {
    long long sum = 0;
    for (progress = 0; progress < times;) sum += step(++progress);
    return sum;
}

struct job { fast_step step; int times; long long sum; };

static void *work(void *argument) {
    struct job *job = argument;
    job->sum = fast_repeat(job->step, job->times);
    return 0;
}

long long fast_on_thread(fast_step step, int times) {
    struct job job = {step, times, 0};
    pthread_t thread;
    pthread_create(&thread, 0, work, &job);
    pthread_join(thread, 0);
    return job.sum;
}

struct amid { fast_step step; int pending; };

static void *throw_and_call(void *argument) {
    struct amid *amid = argument;
    jint (*find)(JavaVM **, jsize, jsize *) = dlsym(dlopen(0, RTLD_LAZY), "JNI_GetCreatedJavaVMs");
    JavaVM *vm;
    JNIEnv *env;
    jsize count;
    /* This attaches a new thread. */
    amid->step(1);
    find(&vm, 1, &count);
    (*vm)->GetEnv(vm, (void **)&env, JNI_VERSION_1_6);
    (*env)->ThrowNew(env, (*env)->FindClass(env, "java/lang/ArithmeticException"), "of other code");
    amid->pending = amid->step(5) == 5 && (*env)->ExceptionCheck(env);
    (*env)->ExceptionClear(env);
    return 0;
}

int fast_amid_exception(fast_step step, int on_thread) {
    struct amid amid = {step, 0};
    pthread_t thread;
    if (on_thread) {
        pthread_create(&thread, 0, throw_and_call, &amid);
        pthread_join(thread, 0);
    } else {
        throw_and_call(&amid);
    }
    return amid.pending;
}

static int meet(volatile unsigned char *bytes, int rounds) {
    for (bytes[0] = 1; !bytes[1] && rounds > 0; rounds--) usleep(1000);
    return bytes[1];
}

int leaf_meet(unsigned char *bytes, int rounds) { return meet(bytes, rounds); }
int fast_meet(unsigned char *bytes) { return meet(bytes, 100); }

int leaf_sum(const void *bytes, int count) {
    int sum = 0;
    while (bytes && count--) sum += ((const unsigned char *)bytes)[count];
    return sum;
}

void leaf_twice(double *to, const double *from, int count) {
    while (count--) to[count] = 2 * from[count];
}

const unsigned char *leaf_find(const unsigned char *bytes, int count, int wanted) { return memchr(bytes, wanted, count); }
void leaf_box(fast_box **found, int *numbers) { *found = (fast_box *)(numbers + 2); numbers[0] = 9; }
int leaf_length(const char *text) { return strlen(text); }
int leaf_fail(const int *code) { errno = *code; return -1; }
