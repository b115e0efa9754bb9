/*
 * Keeps a library from taking the JVM's handlers of faults, on which null checks and safepoints depend.
 *
 * A handler that gets only the signal's number cannot pass a fault on, so it is not installed. One with SA_SIGINFO is, since
 * runtimes that need faults themselves pass on those that are not theirs.
 */

#if defined(__linux__) && defined(__LP64__)
typedef void (*handler)(int);

/* By number, the JVM's own. Empty with the JDK's libjsig, which then shows the library's handlers and chains them itself. */
static handler faultHandlers[SIGNALS];
static handler (*sysvSignal)(int, handler);

/* A handler may set itself again, so what follows must not ask the linker anything. */
static void noteFaultHandlers(JNIEnv *env) {
    static const int faults[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL};
    if (sysvSignal) return;
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++) {
        struct sigaction now;
        if (sigaction(faults[i], NULL, &now) == 0 && isTheJvms(env, (void *)now.sa_handler)) faultHandlers[faults[i]] = now.sa_handler;
    }
    sysvSignal = (handler (*)(int, handler))dlsym(RTLD_DEFAULT, "__sysv_signal");
}

static int isGuarded(int number) {
    struct sigaction now;
    return number > 0 && number < SIGNALS && faultHandlers[number] && sigaction(number, NULL, &now) == 0
        && now.sa_handler == faultHandlers[number];
}

static handler watchedSignal(int number, handler next) {
    return isGuarded(number) ? SIG_DFL : signal(number, next);
}

static handler watchedSysvSignal(int number, handler next) {
    return isGuarded(number) ? SIG_DFL : sysvSignal(number, next);
}

static int watchedSigaction(int number, const struct sigaction *next, struct sigaction *before) {
    return sigaction(number, next && !(next->sa_flags & SA_SIGINFO) && isGuarded(number) ? NULL : next, before);
}
#endif
