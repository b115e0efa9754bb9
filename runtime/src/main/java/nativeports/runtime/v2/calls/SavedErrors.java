package nativeports.runtime.v2.calls;

/** The error codes that the JNI libraries save for each thread. Programs ask {@code Errno} instead. */
public final class SavedErrors {
    private static volatile boolean linked;

    private SavedErrors() {}

    /** The address of what a JNI library saves through, which errors.c describes. */
    public static long hooks() {
        synchronized (SavedErrors.class) {
            long hooks = start();
            if (hooks == 0) {
                throw new UnsatisfiedLinkError("the process has no thread-local storage left to save errno in");
            }
            linked = true;
            return hooks;
        }
    }

    public static int errno() {
        return linked ? saved(false) : 0;
    }

    public static int lastError() {
        return linked ? saved(true) : 0;
    }

    /** Says that code which does not use the hooks may leave an exception waiting while C goes on. */
    static native void expectExceptions();

    private static native long start();

    private static native int saved(boolean last);
}
