package dev.nativeports.lock;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.PortException;
import dev.nativeports.format.json.Json;
import dev.nativeports.format.json.JsonPaths;
import dev.nativeports.format.version.LibraryVersions;
import dev.nativeports.format.version.VersionRange;
import dev.nativeports.port.PortFolder;
import dev.nativeports.port.PortVersionBounds;
import dev.nativeports.port.manifest.Version;
import dev.nativeports.port.portfile.Portfile;
import dev.nativeports.process.Machine;
import dev.nativeports.registry.Registries;
import dev.nativeports.registry.VersionEntry;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Chooses among the versions of one port that its registry lists, by the project's bounds on the library. It looks only
 * at the registry, so that every machine chooses alike.
 */
final class VersionChoice {
    private final Registries registries;
    private final Machine machine;
    private final String name;
    private final List<VersionRange> bounds;

    VersionChoice(Registries registries, Machine machine, String name, List<VersionRange> bounds) {
        this.machine = machine;
        this.registries = registries;
        this.name = name;
        this.bounds = bounds;
    }

    /** Whether that version of the port states a library that meets the bounds: by its own number, or in a fallback. */
    boolean offers(Version version) {
        return isNumberedWithin(version)
                || offers(version, registries.load(name, version).folder());
    }

    boolean offers(Version version, PortFolder folder) {
        if (!meetsPortVersions(version)) {
            return false;
        }
        if (contains(version.text())) {
            return true;
        }
        Path portfile = folder.path().resolve(Portfile.FILE_NAME);
        return Files.isRegularFile(machine.watch(portfile))
                && JsonPaths.texts(Json.tree(portfile), "sources.*.*.version").stream()
                        .anyMatch(this::contains);
    }

    /**
     * The baseline, or the listed version nearest to it, that meets the bounds and is not withdrawn. Empty if none meets
     * them, which leaves them to the machine's copy or the distribution's.
     */
    Optional<Version> near(Version baseline) {
        if (!isWithdrawn(baseline) && offers(baseline)) {
            return Optional.of(baseline);
        }
        if (isWantedNewer() && registries.refresh(name)) {
            return near(baseline);
        }
        Optional<Version> found = nearest(baseline, version -> !isWithdrawn(version) && isNumberedWithin(version))
                .or(() -> nearest(baseline, version -> !isWithdrawn(version) && offers(version)))
                .or(() -> nearest(baseline, this::isNumberedWithin));
        if (found.isEmpty() && bounds.stream().anyMatch(VersionRange::namesPortVersion)) {
            throw unmet("its registry lists no such version")
                    .evidence("it lists "
                            + registries.listed(name).stream()
                                    .map(entry -> entry.version().toString())
                                    .collect(Collectors.joining(", ")))
                    .hint("use a version of the registry that has it");
        }
        return found;
    }

    /** Whether the port is what the bounds with a port-version ask for. */
    boolean meetsPortVersions(Version version) {
        return bounds.stream().allMatch(bound -> PortVersionBounds.meets(version, bound));
    }

    PortException unmet(String why) {
        return new PortException(
                        ErrorKind.NO_VERSION_ENTRY,
                        "no port meets "
                                + bounds.stream()
                                        .filter(bound -> !bound.isAny())
                                        .map(bound -> name + bound)
                                        .distinct()
                                        .collect(Collectors.joining(" and ")))
                .evidence(why);
    }

    private Optional<Version> nearest(Version to, Predicate<Version> fits) {
        return VersionEntry.nearest(registries.listed(name), to, entry -> fits.test(entry.version()))
                .map(VersionEntry::version);
    }

    /** Whether the bounds ask for a later version than any that the registry is known to list. */
    private boolean isWantedNewer() {
        return bounds.stream()
                .flatMap(bound -> Stream.concat(Stream.ofNullable(bound.minimum()), Stream.ofNullable(bound.version())))
                .map(VersionRange::from)
                .anyMatch(least -> registries.listed(name).stream()
                        .noneMatch(entry -> least.contains(entry.version().text())
                                && PortVersionBounds.meets(entry.version(), least)));
    }

    private boolean isWithdrawn(Version version) {
        return registries.withdrawal(name, version).isPresent();
    }

    private boolean isNumberedWithin(Version version) {
        return meetsPortVersions(version) && contains(version.text());
    }

    private boolean contains(String version) {
        return bounds.stream()
                .allMatch(bound -> bound.contains(version)
                        && (bound.version() == null || LibraryVersions.compareStages(version, bound.version()) == 0));
    }
}
