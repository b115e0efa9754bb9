package nativeports;

import nativeports.runtime.internal.calls.ErrorCodes;

/**
 * The error codes that this thread's last call of a C function left, whichever port it was to. They are set to 0 before
 * each call and saved straight after it, so nothing that the JVM does changes them.
 *
 * <p>They belong to the system's thread. On a virtual thread, read them before anything that may block or yield, such as
 * I/O, a lock or a sleep.
 */
public final class Errno {
    private Errno() {}

    /** C's {@code errno}, or 0 if the call did not set it. */
    public static int get() {
        return ErrorCodes.errno();
    }

    /** What {@code GetLastError} gave on Windows, and 0 elsewhere. */
    public static int lastError() {
        return ErrorCodes.lastError();
    }
}
