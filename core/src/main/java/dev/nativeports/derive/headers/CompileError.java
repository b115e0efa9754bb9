package dev.nativeports.derive.headers;

import dev.nativeports.diagnostic.Io;
import dev.nativeports.format.scan.Directive;
import dev.nativeports.format.scan.HeaderFiles;
import dev.nativeports.format.scan.Include;
import dev.nativeports.process.Machine;
import dev.nativeports.store.Trees;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * One error of a trial compilation.
 *
 * @param header which of the included headers led to it
 * @param text the compiler's line
 */
public record CompileError(String header, String file, int line, String message, String text) {
    private static final Pattern PLACED =
            Pattern.compile("(.+?)[:(]([0-9]{1,9})(?::[0-9]+|[)]) ?: (?:fatal )?error(?: C[0-9]+)?: (.*)");

    static Optional<CompileError> parse(String header, String text) {
        Matcher parts = PLACED.matcher(text);
        return parts.matches()
                ? Optional.of(new CompileError(
                        header, parts.group(1), Integer.parseInt(parts.group(2)), parts.group(3), text))
                : Optional.empty();
    }

    /** What a compiler would say of a file that includes a missing one, for whichever header leads to it. */
    public static CompileError missing(String included, Path file, Machine machine) {
        int line = 1
                + (int) machine.text(file)
                        .lines()
                        .takeWhile(text ->
                                Include.in(text).noneMatch(found -> found.name().equals(included)))
                        .count();
        String message = included + ": no such file";
        return new CompileError("", file.toString(), line, message, file + ":" + line + ": error: " + message);
    }

    public CompileError ledToBy(String other) {
        return new CompileError(other, file, line, message, text);
    }

    /** Whether it is at an {@code #include}, whose file is then missing. */
    public boolean isAtInclude(Machine machine) {
        return Include.in(sourceLine(machine)).findAny().isPresent();
    }

    /** With the file in a folder of source code in place of its installed copy, unless the build changed or made it. */
    public CompileError inOriginal(Path folder) {
        return Io.get("read " + folder, () -> {
            for (Path copy : located().filter(Files::isRegularFile).toList()) {
                for (Path original : Trees.files(folder)) {
                    if (original.endsWith(copy.getFileName())
                            && Files.isRegularFile(original)
                            && Files.mismatch(original, copy) < 0) {
                        return new CompileError(
                                header, original.toString(), line, message, text.replace(file, original.toString()));
                    }
                }
            }
            return this;
        });
    }

    private Stream<Path> located() {
        return HeaderFiles.locate(file, List.of(Path.of(""))).stream();
    }

    /** The file's lines as far as the one at fault. */
    List<String> source(Machine machine) {
        return located().flatMap(path -> machine.text(path).lines()).limit(line).toList();
    }

    public String sourceLine(Machine machine) {
        List<String> lines = source(machine);
        return lines.isEmpty() ? "" : lines.get(lines.size() - 1).strip();
    }

    /** Whether the header itself refuses, with {@code #error}. */
    public boolean isErrorDirective(Machine machine) {
        return Directive.of(sourceLine(machine))
                .filter(found -> found.is("error"))
                .isPresent();
    }
}
