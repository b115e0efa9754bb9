package dev.nativeports.derive;

import dev.nativeports.library.InstalledPort;
import dev.nativeports.platform.Triplet;
import java.util.List;
import java.util.Map;

/**
 * All that a port is derived from.
 *
 * @param manifest members of a {@code vcpkg.json} to start from
 * @param dependencies the ports that {@code manifest} depends on, with theirs
 */
public record Clues(
        String name,
        Triplet triplet,
        Given given,
        Delivery delivery,
        Map<String, Object> manifest,
        List<InstalledPort> dependencies) {

    /** For a library that is somewhere on the machine. */
    public static Clues of(String name, Triplet triplet, Given given) {
        return new Clues(name, triplet, given, Delivery.ON_THE_MACHINE, Map.of(), List.of());
    }

    public Clues with(Given other) {
        return new Clues(name, triplet, other, delivery, manifest, dependencies);
    }

    public Clues with(Delivery other) {
        return new Clues(name, triplet, given, other, manifest, dependencies);
    }
}
