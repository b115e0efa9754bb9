package nativeports.runtime.internal.calls;

/** The JVM's signal handlers. It needs them for its null checks and its safepoints, and some libraries put their own. */
final class Signals {
    private Signals() {}

    /** Notes the handlers that are the JVM's, for one call of {@link #restore}. */
    static native long save();

    static native void restore(long saved);
}
