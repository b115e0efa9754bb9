package dev.nativeports.registry;

import dev.nativeports.model.vcpkg.SchemedVersion;
import dev.nativeports.model.vcpkg.Version;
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

    /** The first entry for a version, which is the one that counts. */
    public static Optional<VersionEntry> find(List<VersionEntry> entries, Version version) {
        for (VersionEntry entry : entries) {
            if (entry.version().text().equals(version.text())
                    && entry.version().portVersion() == version.portVersion()) {
                return Optional.of(entry);
            }
        }
        return Optional.empty();
    }
}
