package nativeports.runtime.v2;

/** One copy of a library cannot be used. The message says why. */
final class Rejected extends Exception {
    private static final long serialVersionUID = 1L;

    Rejected(String reason) {
        super(reason);
    }
}
