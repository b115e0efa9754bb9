package dev.nativeports.process;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.Hint;
import dev.nativeports.api.PortException;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Windows gives a program one line, which it parts into arguments again. Java makes that line, but by default only puts
 * quotes around the arguments that have a space.
 */
final class WindowsCommandLine {
    private static final int LONGEST = 32_766;

    /** A batch file's line goes through cmd.exe. */
    private static final int LONGEST_FOR_BATCH = 8_191;

    private static final Pattern BATCH = Pattern.compile("(?is).*[.](bat|cmd)");
    private static final Pattern READ_BY_CMD = Pattern.compile("[&|<>^(),;=]");
    private static final Pattern QUOTE = Pattern.compile("(\\\\*)\"");

    private WindowsCommandLine() {}

    /** What to hand to Java so that the program, which is the first word, gets the others as they are. */
    static List<String> escaped(List<String> words, boolean javaEscapes) {
        boolean batch = BATCH.matcher(words.get(0)).matches();
        List<String> escaped = javaEscapes
                ? words
                : Stream.concat(
                                words.stream().limit(1),
                                words.stream().skip(1).map(word -> batch ? forBatch(word) : forProgram(word)))
                        .toList();
        int length = escaped.stream()
                        .mapToInt(word -> word.length() + (word.contains(" ") ? 3 : 1))
                        .sum()
                - 1;
        int longest = batch ? LONGEST_FOR_BATCH : LONGEST;
        if (length > longest) {
            throw new PortException(ErrorKind.TOOL_FAILED, "the command line of " + words.get(0) + " is too long")
                    .evidence("it has " + length + " characters, and Windows allows " + longest)
                    .hint("move the project, and with ", Hint.option("cache"), " the cache, to shorter paths");
        }
        return escaped;
    }

    /** Backslashes count as escapes only before a quote. */
    private static String forProgram(String word) {
        return QUOTE.matcher(word).replaceAll("$1$1\\\\\"");
    }

    /** Outside quotes, cmd.exe takes {@code zlib>=1.2} for a redirection. */
    private static String forBatch(String word) {
        return READ_BY_CMD.matcher(word).find() || word.contains("\"") ? '"' + word.replace("\"", "\"\"") + '"' : word;
    }
}
