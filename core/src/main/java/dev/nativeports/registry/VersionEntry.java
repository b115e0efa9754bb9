package dev.nativeports.registry;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.PortException;
import dev.nativeports.port.manifest.Manifest;
import dev.nativeports.port.manifest.SchemedVersion;
import dev.nativeports.port.manifest.Version;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A line of a port's version file. It has either a tree or a path.
 *
 * @param gitTree git's hash of the port's folder
 * @param path the port's folder, relative to the registry
 * @param withdrawn why the version should no longer be used
 */
public record VersionEntry(
        SchemedVersion schemed,
        @Nullable String gitTree,
        @Nullable String path,
        @Nullable String withdrawn) {
    public VersionEntry(SchemedVersion schemed, @Nullable String gitTree, @Nullable String path) {
        this(schemed, gitTree, path, null);
    }

    public VersionEntry withdrawnFor(@Nullable String reason) {
        return new VersionEntry(schemed, gitTree, path, reason);
    }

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

    /**
     * The entry that fits and is nearest to a version: the next newer release, or else the newest of the others. Of one
     * release, the last port-version counts.
     */
    public static Optional<VersionEntry> nearest(List<VersionEntry> entries, Version to, Predicate<VersionEntry> fits) {
        Optional<VersionEntry> from = find(entries, to);
        List<VersionEntry> fitting = entries.stream().filter(fits).toList();
        Optional<String> next = fitting.stream()
                .filter(entry -> from.isPresent() && from.get().schemed.isBelow(entry.schemed))
                .reduce((one, other) -> other.schemed.isBelow(one.schemed) ? other : one)
                .map(entry -> entry.version().text());
        return fitting.stream()
                .filter(entry -> next.map(entry.version().text()::equals).orElse(true))
                .reduce((one, other) -> one.schemed.isBelow(other.schemed) ? other : one);
    }

    /** That version, or if it is withdrawn the nearest that is not. */
    public static Optional<Version> usable(List<VersionEntry> entries, Version version) {
        return find(entries, version).map(VersionEntry::withdrawn).isEmpty()
                ? Optional.of(version)
                : nearest(entries, version, entry -> entry.withdrawn == null).map(VersionEntry::version);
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
