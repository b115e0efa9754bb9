package dev.nativeports.cli;

import java.io.File;

/**
 * Windows gives {@code java.exe} one line, which it parts into arguments again, and in which it expands the wildcards
 * outside quotes. {@link ProcessBuilder} makes that line, but only puts quotes around the arguments that have a space.
 */
final class WindowsArguments {
    private WindowsArguments() {}

    /** Java escapes by itself if it is told to. */
    static boolean needEscaping() {
        return File.separatorChar == '\\'
                && !"false".equalsIgnoreCase(System.getProperty("jdk.lang.Process.allowAmbiguousCommands"));
    }

    /** What to hand to {@link ProcessBuilder} so that the JVM gets this word. Backslashes escape only before a quote. */
    static String escaped(String word) {
        String text = word.replaceAll("(\\\\*)\"", "$1$1\\\\\"");
        boolean wild = word.contains("*") || word.contains("?");
        boolean quotedByJava = word.contains(" ") || word.contains("\t");
        return wild && !quotedByJava ? '"' + text.replaceFirst("\\\\+\\z", "$0$0") + '"' : text;
    }
}
