package nativeports.runtime.internal;

/** One copy of a library cannot be used. The message says why. */
final class UnusableLibraryException extends Exception {
    private static final long serialVersionUID = 1L;

    UnusableLibraryException(String reason) {
        super(reason);
    }
}
