package nativeports;

/** C++ has thrown an exception. The message is its {@code what()}, and the class of the thrown object has a method {@code caught} that gives that. */
public class CppException extends RuntimeException {
    // Any jar's copy of this class may come first on a class path, so its members must never change.
    private static final long serialVersionUID = 1L;

    private final String cppType;

    /** What keeps the thrown object alive. Only generated code may use it. */
    public final transient Object thrown$;

    public CppException(String cppType, String message) {
        this(cppType, message, cppType);
    }

    /** Only generated code may use it. */
    public CppException(String cppType, String message, Object thrown) {
        super(message);
        this.cppType = cppType;
        this.thrown$ = thrown;
    }

    /** Its type, such as {@code "std::out_of_range"}. An instance of a template goes by its nearest base that is none. */
    public String cppType() {
        return cppType;
    }

    /** A stack trace shows this, which has the type too. */
    @Override
    public String getLocalizedMessage() {
        String message = getMessage();
        return message == null || message.isEmpty() ? cppType : cppType + ": " + message;
    }
}
