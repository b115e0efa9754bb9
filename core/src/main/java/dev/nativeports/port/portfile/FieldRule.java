package dev.nativeports.port.portfile;

import dev.nativeports.format.json.Findings;
import dev.nativeports.format.json.JsonPaths;
import dev.nativeports.format.json.JsonValue;
import java.util.List;

/**
 * A rule for the strings at some places of a portfile. {@code lint}, the installer and the schema all read these.
 *
 * @param paths keys with dots between them, and {@code *} for every item of an array or value of an object
 * @param required whether a build refuses a value that breaks it. A released port must keep working, so a rule that is
 *     added later is never required.
 */
public record FieldRule(TextRule text, List<String> paths, boolean required) {

    public void check(JsonValue from, Findings findings) {
        paths.forEach(path -> JsonPaths.strings(from, path).forEach(value -> text.check(value, findings)));
    }

    /** The same rule, seen from further up. */
    public FieldRule below(String path) {
        return new FieldRule(text, paths.stream().map(own -> path + "." + own).toList(), required);
    }
}
