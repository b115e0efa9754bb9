/* The native methods of Signals. Windows keeps handlers in a chain, so nothing is lost there. */

#ifndef _WIN32
enum { SIGNALS = 32 };

struct handlers {
    struct sigaction actions[SIGNALS];
    char ours[SIGNALS];
};

/* The JVM's handlers are those that lie in the library that has the JNI's functions. */
static int isTheJvms(JNIEnv *env, void *handler) {
    Dl_info jvm, holder;
    return dladdr((void *)JNI(env)->GetVersion, &jvm) && dladdr(handler, &holder) && holder.dli_fbase == jvm.dli_fbase;
}

static struct handlers *saveHandlers(JNIEnv *env) {
    struct handlers *saved = (struct handlers *)calloc(1, sizeof *saved);
    for (int number = 1; saved && number < SIGNALS; number++) {
        struct sigaction *action = saved->actions + number;
        saved->ours[number] = sigaction(number, NULL, action) == 0 && action->sa_handler != SIG_DFL
            && action->sa_handler != SIG_IGN && isTheJvms(env, (void *)action->sa_handler);
    }
    return saved;
}

static void restoreHandlers(struct handlers *saved) {
    for (int number = 1; saved && number < SIGNALS; number++) {
        if (saved->ours[number]) sigaction(number, saved->actions + number, NULL);
    }
    free(saved);
}
#endif

CALLS(jlong, Signals, save)(JNIEnv *env, jclass type) {
#ifdef _WIN32
    return 0;
#else
    return (jlong)(intptr_t)saveHandlers(env);
#endif
}

CALLS(void, Signals, restore)(JNIEnv *env, jclass type, jlong saved) {
#ifndef _WIN32
    restoreHandlers((struct handlers *)(intptr_t)saved);
#endif
}
