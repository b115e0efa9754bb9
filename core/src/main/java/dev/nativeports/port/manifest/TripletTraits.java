package dev.nativeports.port.manifest;

import dev.nativeports.platform.Linkage;
import dev.nativeports.platform.Triplet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A triplet with the identifiers that are true on it, {@code native} aside. */
public record TripletTraits(Triplet triplet, Map<String, Boolean> forced) {
    /** Every identifier to which vcpkg gives a meaning. */
    public static final Set<String> IDENTIFIERS = Stream.concat(
                    Triplet.SYSTEMS.stream(),
                    Stream.of(
                            "x86",
                            "x64",
                            "arm",
                            "arm32",
                            "arm64",
                            "arm64ec",
                            "wasm32",
                            "mips64",
                            "bsd",
                            "static",
                            "staticcrt",
                            "native"))
            .collect(Collectors.toUnmodifiableSet());

    public static TripletTraits of(Triplet triplet) {
        return new TripletTraits(triplet, Map.of());
    }

    public boolean knows(String identifier) {
        return IDENTIFIERS.contains(identifier) || forced.containsKey(identifier);
    }

    public boolean isTrue(String identifier, Triplet host) {
        Boolean fixed = forced.get(identifier);
        if (fixed != null) {
            return fixed;
        }
        String architecture = triplet.architecture();
        String system = triplet.system();
        return switch (identifier) {
            case "arm" -> architecture.equals("arm") || architecture.equals("arm64");
            case "arm32" -> architecture.equals("arm");
            case "windows" -> triplet.isWindows();
            case "bsd" -> List.of("freebsd", "openbsd", "netbsd").contains(system);
            case "static" -> triplet.linkage() == Linkage.STATIC;
            case "staticcrt" -> triplet.hasStaticRuntime();
            case "native" -> triplet.name().equals(host.name());
            default ->
                IDENTIFIERS.contains(identifier) && (identifier.equals(architecture) || identifier.equals(system));
        };
    }
}
