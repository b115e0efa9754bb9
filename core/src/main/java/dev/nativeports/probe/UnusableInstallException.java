package dev.nativeports.probe;

import dev.nativeports.diagnostic.Reason;

/** Ends the evaluation of a candidate, with the reason why it is rejected. */
final class UnusableInstallException extends Exception {
    private static final long serialVersionUID = 1L;

    private final transient Reason reason;

    UnusableInstallException(Reason reason) {
        super(null, null, false, false);
        this.reason = reason;
    }

    Reason reason() {
        return reason;
    }
}
