package dev.nativeports.derive.input;

import dev.nativeports.format.json.JsonValue;
import dev.nativeports.library.InstalledPort;
import dev.nativeports.platform.Triplet;
import dev.nativeports.port.manifest.Dependency;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that a port is derived from.
 *
 * @param importedManifest a {@code vcpkg.json} to start from
 * @param dependencies those that are known before the library is read, beyond the imported manifest's
 * @param installed all the ports that it depends on, with theirs
 */
public record DerivationInput(
        String name,
        Triplet triplet,
        ExplicitSettings explicit,
        LibraryOrigin origin,
        @Nullable JsonValue importedManifest,
        List<Dependency> dependencies,
        List<InstalledPort> installed) {

    /** For a library that is somewhere on the machine. */
    public static DerivationInput of(String name, Triplet triplet, ExplicitSettings explicit) {
        return new DerivationInput(name, triplet, explicit, LibraryOrigin.ON_THE_MACHINE, null, List.of(), List.of());
    }

    public DerivationInput with(ExplicitSettings other) {
        return new DerivationInput(name, triplet, other, origin, importedManifest, dependencies, installed);
    }

    public DerivationInput with(LibraryOrigin other) {
        return new DerivationInput(name, triplet, explicit, other, importedManifest, dependencies, installed);
    }
}
