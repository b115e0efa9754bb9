package dev.nativeports.registry;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.PortException;
import dev.nativeports.port.PortRevision;
import dev.nativeports.port.manifest.Version;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds a port to copy. A team's registry may claim a built-in port's name before it has the port. */
public final class ListedPort {
    private static final List<ErrorKind> LACKING =
            List.of(ErrorKind.NOT_IN_BASELINE, ErrorKind.NO_VERSION_ENTRY, ErrorKind.NO_REGISTRY);

    private ListedPort() {}

    /** From the registry that serves the name, or else the built-in one. With no version, it is the baseline's. */
    public static PortRevision find(Registries registries, String name, @Nullable Version version) {
        try {
            return registries.load(name, version == null ? registries.baseline(name) : version);
        } catch (PortException e) {
            if (!LACKING.contains(e.kind())) {
                throw e;
            }
            Registry builtin = BuiltinRegistry.ofPlugin();
            return Optional.ofNullable(version)
                    .or(() -> builtin.baseline(name))
                    .flatMap(wanted -> VersionEntry.find(builtin.entries(name), wanted))
                    .map(entry -> builtin.load(name, entry))
                    .orElseThrow(() -> e);
        }
    }
}
