package dev.nativeports.registry;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.PortException;
import dev.nativeports.port.manifest.Manifest;
import dev.nativeports.port.manifest.SchemedVersion;
import dev.nativeports.port.manifest.Version;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A line of a port's version file. It has either a tree or a path.
 *
 * @param gitTree git's hash of the port's folder
 * @param path the port's folder, relative to the registry
 */
public record VersionEntry(
        SchemedVersion schemed,
        @Nullable String gitTree,
        @Nullable String path) {
    public Version version() {
        return schemed.version();
    }

    /** Refuses a manifest that is not of the port and version which {@code lister} says. */
    public void check(String name, Manifest manifest, String lister) {
        if (!manifest.name().equals(name) || !isOf(manifest)) {
            throw new PortException(
                            ErrorKind.INVALID_MANIFEST,
                            lister + " lists " + name + " " + version() + ", but the manifest there is of "
                                    + manifest.name() + " " + manifest.portVersion())
                    .hint("correct the registry's version file for " + name);
        }
    }

    boolean isOf(Manifest manifest) {
        return version().equals(manifest.portVersion().version());
    }

    /** The first entry for a version, which is the one that counts. */
    public static Optional<VersionEntry> find(List<VersionEntry> entries, Version version) {
        for (VersionEntry entry : entries) {
            if (entry.version().equals(version)) {
                return Optional.of(entry);
            }
        }
        return Optional.empty();
    }
}
