package dev.nativeports.derive.input;

import dev.nativeports.format.json.Json;
import dev.nativeports.format.json.JsonValue;
import dev.nativeports.port.portfile.SourceKind;
import dev.nativeports.source.SourceEntry;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;

/** The {@code sources} section of a derived port, whose entries are all for one source. */
public record SourceEntries(SourceKind kind, List<? extends SourceEntry> entries) {

    public static SourceEntries of(SourceKind kind, SourceEntry only) {
        return new SourceEntries(kind, List.of(only));
    }

    /** The entries, or none if they are of another type. */
    public <E extends SourceEntry> List<E> ofType(Class<E> type) {
        return entries.stream().filter(type::isInstance).map(type::cast).toList();
    }

    /** The section as a portfile or a lock file has it. */
    public String text() {
        return Json.textWithoutDefaults(Map.of(kind.id(), entries));
    }

    /** {@code origin} stands for the file's name in errors. */
    public JsonValue json(String origin) {
        return Json.tree(text().getBytes(StandardCharsets.UTF_8), origin);
    }
}
