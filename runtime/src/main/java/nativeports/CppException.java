package nativeports;

/** C++ has thrown an exception. The message is its {@code what()}. */
public class CppException extends RuntimeException {
    // Any jar's copy of this class may come first on a class path, so its members must never change.
    private static final long serialVersionUID = 1L;

    private final String cppType;

    public CppException(String cppType, String message) {
        super(message);
        this.cppType = cppType;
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
