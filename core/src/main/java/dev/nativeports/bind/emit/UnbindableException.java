package dev.nativeports.bind.emit;

/** Says why one declaration has no binding. It is reported, and the others are bound. */
final class UnbindableException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    UnbindableException(String reason) {
        super(reason, null, false, false);
    }

    String reason() {
        return String.valueOf(getMessage());
    }
}
