package dev.nativeports.format.template;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.Nearest;
import dev.nativeports.api.PortException;
import dev.nativeports.diagnostic.Io;
import dev.nativeports.store.CodeLocation;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Text with placeholders such as <code>{{version}}</code>. A backslash before one keeps it as text. Double braces leave
 * the dollar sign to CMake, the shell and Debian, whose variables appear in the same files.
 *
 * @param source names the file in messages
 */
public record Template(String source, String text) {

    /** A placeholder that names no variable, with the variable that it may stand for. */
    public record Unknown(
            String source, int line, String name, @Nullable String nearest) {
        @Override
        public String toString() {
            return source + ":" + line + ": {{" + name + "}} is not a variable"
                    + (nearest == null ? "" : "; did you mean {{" + nearest + "}}?");
        }
    }

    /** Reads a UTF-8 file with any line ending, and with or without a byte-order mark. */
    public static Template read(String source, Path file) {
        byte[] bytes = Io.get("read " + source, () -> Files.readAllBytes(file));
        String text = new String(bytes, StandardCharsets.UTF_8);
        return new Template(source, text.replaceFirst("^\uFEFF", "").replace("\r\n", "\n"));
    }

    /** A file of the plugin's own, which lies beside a class. */
    public static Template resource(Class<?> owner, String name) {
        return new Template(name, new String(CodeLocation.resource(owner, name), StandardCharsets.UTF_8));
    }

    public List<Unknown> unknown(Collection<String> variables) {
        return PlaceholderSyntax.TEXT
                .in(text)
                .filter(found -> !isEscaped(found) && !variables.contains(found.name()))
                .map(found -> new Unknown(
                        source,
                        before(found).split("\n", -1).length,
                        found.name(),
                        Nearest.to(found.name(), variables).orElse(null)))
                .toList();
    }

    public String render(Map<String, String> values) {
        return render(values, (before, value) -> value);
    }

    /**
     * Fills the placeholders in.
     *
     * @param quote given the template's text before a placeholder and its value, returns what to write
     */
    public String render(Map<String, String> values, BinaryOperator<String> quote) {
        List<Unknown> unknown = unknown(values.keySet());
        if (!unknown.isEmpty()) {
            throw new PortException(ErrorKind.INVALID_MANIFEST, source + " has an unknown placeholder")
                    .evidence(unknown.stream().limit(20).map(Unknown::toString).toList())
                    .hint("the variables are " + String.join(", ", new TreeSet<>(values.keySet())))
                    .hint("put a backslash before the braces to keep them as text");
        }
        return PlaceholderSyntax.TEXT.fill(
                text,
                found -> isEscaped(found)
                        ? found.written().substring(1)
                        : quote.apply(before(found), values.getOrDefault(found.name(), "")));
    }

    private String before(PlaceholderSyntax.Found found) {
        return text.substring(0, found.start());
    }

    private static boolean isEscaped(PlaceholderSyntax.Found found) {
        return found.written().startsWith("\\");
    }
}
