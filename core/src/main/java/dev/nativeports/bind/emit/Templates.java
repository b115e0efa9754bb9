package dev.nativeports.bind.emit;

import dev.nativeports.diagnostic.PortException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The fixed parts of generated files, which are resources with {@code @{name}} for what varies. */
final class Templates {
    private static final Pattern HOLE = Pattern.compile("@\\{(\\w+)}");

    private Templates() {}

    static String fill(String name, Map<String, String> values) {
        try (InputStream in = Objects.requireNonNull(Templates.class.getResourceAsStream(name), name)) {
            return HOLE.matcher(new String(in.readAllBytes(), StandardCharsets.UTF_8))
                    .replaceAll(hole ->
                            Matcher.quoteReplacement(Objects.requireNonNull(values.get(hole.group(1)), hole.group())));
        } catch (IOException e) {
            throw PortException.io("read the plugin's " + name, e);
        }
    }
}
