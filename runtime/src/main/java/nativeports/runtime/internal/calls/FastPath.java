package nativeports.runtime.internal.calls;

/**
 * When the JDK's own ways into native memory and back from C take over from JNI. They are several times as fast, but take
 * tens of milliseconds to set up, so by default they wait until a program has shown that it needs them.
 */
final class FastPath {
    private static final String CHOICE = System.getProperty("nativeports.fastPath", "");

    /** The JDK's feature release. Java 8 calls itself 1.8, and so counts as 1. */
    private static final int JDK = (int) Double.parseDouble(System.getProperty("java.specification.version", "1.8"));

    /** From here on {@code System.load} needs the same consent as {@code java.lang.foreign}, which so adds no warning. */
    static final boolean HAS_FOREIGN = JDK >= 24;

    /**
     * Whether a leaf function gets the array itself. Before JDK 25 that holds the collector off, and a thread that needs it
     * gives up with an OutOfMemoryError after a few tries.
     */
    static final boolean PINS_ARRAYS =
            Boolean.parseBoolean(System.getProperty("nativeports.pinArrays", String.valueOf(JDK >= 25)));

    private FastPath() {}

    /** How many uses go through JNI first, or a negative number if all are to. */
    static int after(int uses) {
        return CHOICE.equals("never") ? -1 : CHOICE.equals("always") ? 0 : uses;
    }

    /** These classes are compiled for Java 8, which has no such package. */
    static Class<?> foreign(String name) throws ClassNotFoundException {
        return Class.forName("java.lang.foreign." + name);
    }
}
