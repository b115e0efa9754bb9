package dev.nativeports.port.portfile;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.Hint;
import dev.nativeports.api.Message;
import dev.nativeports.api.PortException;
import dev.nativeports.format.json.Json;
import dev.nativeports.format.json.JsonExcerpts;
import dev.nativeports.format.json.JsonPaths;
import dev.nativeports.format.json.JsonValue;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Lays a project's partial portfiles over a port's own. Every value keeps its file and line, for errors. */
public final class PortfileMerge {
    private static final String HEADERS = "bindings.headers.*";
    private static final String CPP_HEADERS = "bindings.cppHeaders.*";

    private PortfileMerge() {}

    public static JsonValue of(Path own, List<Path> parts) {
        JsonValue all = Json.tree(own);
        for (Path file : parts) {
            if (!Files.isRegularFile(file)) {
                throw new PortException(
                                ErrorKind.INVALID_REQUEST,
                                Message.of("there is no file " + file + ", which ", Hint.field("portfile"), " names"))
                        .hint("a relative path starts at the project");
            }
            JsonValue part = Json.tree(file);
            if (!part.isObject()) {
                throw part.error("a portfile must be an object");
            }
            all = JsonExcerpts.merged(withImplied(all, part), part);
        }
        return all;
    }

    /** The same portfile, which also carries these packages. */
    public static JsonValue carrying(JsonValue portfile, List<String> packages) {
        String part = Json.text(Map.of("runtime", Map.of("carry", Map.of("packages", packages))));
        return packages.isEmpty()
                ? portfile
                : JsonExcerpts.merged(portfile, Json.tree(part.getBytes(StandardCharsets.UTF_8), "the request"));
    }

    /**
     * Spells out what added headers must not take away. Bindings that name no headers are of the probe's, and those that
     * name only C++ headers are of C++.
     */
    private static JsonValue withImplied(JsonValue own, JsonValue part) {
        if (!JsonPaths.has(own, "bindings") || JsonPaths.has(own, HEADERS)) {
            return own;
        }
        boolean addsC = JsonPaths.has(part, HEADERS);
        if (JsonPaths.has(own, CPP_HEADERS)) {
            return addsC ? withBindings(own, "cpp", Json.treeOf(true, "")) : own;
        }
        return addsC || JsonPaths.has(part, CPP_HEADERS)
                ? withBindings(own, "headers", JsonExcerpts.array("", JsonPaths.select(own, "probe.header")))
                : own;
    }

    private static JsonValue withBindings(JsonValue portfile, String key, JsonValue value) {
        return JsonExcerpts.merged(
                portfile, JsonExcerpts.object("", Map.of("bindings", JsonExcerpts.object("", Map.of(key, value)))));
    }
}
