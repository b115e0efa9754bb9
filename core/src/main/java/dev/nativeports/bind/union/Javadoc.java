package dev.nativeports.bind.union;

/** Adds to the Javadoc that a header's comment gave. */
public final class Javadoc {
    private Javadoc() {}

    /** The Javadoc of a port's member, which may be empty, with one more paragraph. */
    public static String extended(String javadoc, String paragraph) {
        if (javadoc.isEmpty()) {
            return "    /** " + paragraph + " */\n";
        }
        String open = javadoc.substring(0, javadoc.lastIndexOf("*/")).stripTrailing();
        return open + "\n     * <p>" + paragraph + "\n     */\n";
    }
}
