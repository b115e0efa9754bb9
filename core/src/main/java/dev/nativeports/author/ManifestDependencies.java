package dev.nativeports.author;

import dev.nativeports.diagnostic.ErrorKind;
import dev.nativeports.diagnostic.PortException;
import dev.nativeports.format.json.JsonValue;
import dev.nativeports.port.Request;
import java.util.List;
import java.util.Optional;

/** Reads the items of a valid manifest's {@code dependencies}. */
final class ManifestDependencies {
    private ManifestDependencies() {}

    /** The item as an optional request, so that a port of another platform is no error. */
    static Request request(JsonValue item) {
        List<String> features = item.isObject()
                ? item.itemsOf("features").stream()
                        .map(ManifestDependencies::name)
                        .toList()
                : List.of();
        return new Request(name(item), features, null, true, List.of(), null, null);
    }

    static boolean isHost(JsonValue item) {
        return item.isObject() && item.find("host").map(JsonValue::bool).orElse(false);
    }

    /** Why the request cannot be resolved. */
    static Optional<PortException> obstacle(Request request, AvailablePorts neighbours) {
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
