package dev.nativeports.probe;

/** Ends the judging of one candidate. The message is the reason that the user reads. */
final class Unusable extends Exception {
    private static final long serialVersionUID = 1L;

    Unusable(String reason) {
        super(reason, null, false, false);
    }

    String reason() {
        return String.valueOf(getMessage());
    }
}
