package dev.nativeports.authoring;

import dev.nativeports.json.JsonValue;
import dev.nativeports.model.ErrorKind;
import dev.nativeports.model.PortException;
import dev.nativeports.model.Request;
import java.util.List;
import java.util.Optional;

/** Reads the items of a valid manifest's {@code dependencies}. */
final class Dependencies {
    private Dependencies() {}

    /** The item as an optional request, so that a port of another platform is no error. */
    static Request request(JsonValue item) {
        List<String> features = item.isObject()
                ? item.itemsOf("features").stream().map(Dependencies::name).toList()
                : List.of();
        return new Request(name(item), features, null, true, List.of(), null, null);
    }

    static boolean isHost(JsonValue item) {
        return item.isObject() && item.find("host").map(JsonValue::bool).orElse(false);
    }

    /** Why the request cannot be resolved. */
    static Optional<PortException> obstacle(Request request, Neighbours neighbours) {
        try {
            neighbours.resolve(request);
            return Optional.empty();
        } catch (PortException e) {
            return e.kind() == ErrorKind.UNSUPPORTED ? Optional.empty() : Optional.of(e);
        }
    }

    private static String name(JsonValue item) {
        return (item.isObject() ? item.require("name") : item).string();
    }
}
