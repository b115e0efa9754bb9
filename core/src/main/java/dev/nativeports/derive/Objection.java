package dev.nativeports.derive;

import dev.nativeports.process.Machine;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One error of a trial compilation.
 *
 * @param header which of the included headers led to it
 * @param text the compiler's line
 */
record Objection(String header, String file, int line, String message, String text) {
    private static final Pattern PLACED =
            Pattern.compile("(.+?)[:(]([0-9]{1,9})(?::[0-9]+|[)]) ?: (?:fatal )?error(?: C[0-9]+)?: (.*)");

    static Optional<Objection> parse(String header, String text) {
        Matcher parts = PLACED.matcher(text);
        return parts.matches()
                ? Optional.of(
                        new Objection(header, parts.group(1), Integer.parseInt(parts.group(2)), parts.group(3), text))
                : Optional.empty();
    }

    /** The file's lines as far as the one at fault. */
    List<String> source(Machine machine) {
        return HeaderGraph.locate(file, List.of(Path.of(""))).stream()
                .flatMap(path -> machine.text(path).lines())
                .limit(line)
                .toList();
    }

    String sourceLine(Machine machine) {
        List<String> lines = source(machine);
        return lines.isEmpty() ? "" : lines.get(lines.size() - 1).strip();
    }

    /** Whether the header itself refuses, with {@code #error}. */
    boolean isDemand(Machine machine) {
        return sourceLine(machine).matches("#\\s*error\\b.*");
    }
}
