package dev.nativeports.bind.cpp.plan;

/**
 * The signature of a generated function, for which there is one native method.
 *
 * @param isQuiet whether an exception of Java's must not unwind to it
 */
public record Shape(int words, int arrays, boolean givesBytes, boolean isQuiet) {
    /** The two that the runtime calls. */
    public static final Shape SERVICE = new Shape(3, 0, false, true);

    public static final Shape QUESTION = new Shape(1, 0, true, false);

    /** The runtime tells by its start whether it is quiet. */
    public String name() {
        return (isQuiet ? "quiet" : "call") + words + (givesBytes ? "b" : "j") + arrays;
    }
}
