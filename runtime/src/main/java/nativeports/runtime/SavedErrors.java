package nativeports.runtime;

/**
 * Where the ports of all plugin versions save their error codes, so that {@code Errno} sees one last call. Any jar's copy of
 * this class may come first on a class path, so its members must never change. The first runtime that needs it registers the
 * native methods. Programs use {@code Errno} instead.
 */
public final class SavedErrors {
    private static volatile boolean linked;

    private SavedErrors() {}

    public static boolean isLinked() {
        return linked;
    }

    /** The address of the structure through which a JNI library saves its codes. errors.c describes it. */
    public static synchronized long hooks() {
        long hooks = start();
        if (hooks == 0) {
            throw new UnsatisfiedLinkError("the process has no thread-local storage left to save errno in");
        }
        linked = true;
        return hooks;
    }

    public static int errno() {
        return linked ? saved(false) : 0;
    }

    public static int lastError() {
        return linked ? saved(true) : 0;
    }

    private static native long start();

    private static native int saved(boolean last);
}
