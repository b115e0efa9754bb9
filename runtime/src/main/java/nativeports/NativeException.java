package nativeports;

/** A C function has failed, or has given a value that its enum lacks. The methods of a port's {@code Api} class throw it. */
public class NativeException extends RuntimeException {
    // Any jar's copy of this class may come first on a class path, so its members must never change.
    private static final long serialVersionUID = 1L;

    private final String function;
    private final int code;
    private final String codeName;

    /** {@code message} is the whole of what {@link #getMessage} gives. */
    public NativeException(String function, int code, String codeName, String message) {
        super(message);
        this.function = function;
        this.code = code;
        this.codeName = codeName;
    }

    /** The C name of the function. */
    public String function() {
        return function;
    }

    /** The library's error code, or 0 if it has none for this failure. */
    public int code() {
        return code;
    }

    /** The name of the code's constant, such as {@code "SQLITE_BUSY"}, or the code's digits if it has none. */
    public String codeName() {
        return codeName;
    }
}
