package dev.nativeports.format.c;

/** A declaration that the parser does not understand. The parser notes it and goes on with the next. */
final class SyntaxException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final TranslationUnit.Fault fault;

    SyntaxException(String message) {
        this(TranslationUnit.Fault.MALFORMED, message);
    }

    SyntaxException(TranslationUnit.Fault fault, String message) {
        super(message, null, false, false);
        this.fault = fault;
    }

    /** {@code feature} is valid C, which no binding could be true to. */
    static SyntaxException unsupported(String feature) {
        return new SyntaxException(
                TranslationUnit.Fault.UNSUPPORTED, "it uses " + feature + ", which Java cannot honour");
    }

    TranslationUnit.Fault fault() {
        return fault;
    }
}
