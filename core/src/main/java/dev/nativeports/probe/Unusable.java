package dev.nativeports.probe;

import dev.nativeports.diagnostic.Reason;

/** Ends the judging of one candidate. */
final class Unusable extends Exception {
    private static final long serialVersionUID = 1L;

    private final transient Reason reason;

    Unusable(Reason reason) {
        super(null, null, false, false);
        this.reason = reason;
    }

    Reason reason() {
        return reason;
    }
}
