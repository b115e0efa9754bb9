package dev.nativeports.goal;

import dev.nativeports.format.version.LibraryVersions;
import dev.nativeports.lock.LockFile;
import dev.nativeports.lock.LockPlatform;
import dev.nativeports.lock.LockedResolution;
import dev.nativeports.lock.OnDemandPorts;
import dev.nativeports.lock.ProjectPorts;
import dev.nativeports.lock.ProjectReader;
import dev.nativeports.port.PortGraph;
import dev.nativeports.port.Request;
import dev.nativeports.port.ResolvedPort;
import dev.nativeports.port.manifest.Version;
import dev.nativeports.port.portfile.SourceKind;
import dev.nativeports.resolve.Resolver;
import dev.nativeports.select.Decision;
import dev.nativeports.select.LibraryCopy;
import dev.nativeports.select.Place;
import dev.nativeports.select.Selector;
import dev.nativeports.source.conda.CondaSource;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The {@code outdated} goal: for each port and its library, the version that is used, locked and available.
 *
 * @param open the same project with no bounds on versions, which {@code openSelector} looks for
 */
public record OutdatedGoal(
        ProjectReader project,
        LockedResolution resolution,
        Selector selector,
        ProjectReader open,
        Selector openSelector) {
    private static final String NONE = "-";

    /** A version of a library, and its source. */
    private record Found(String version, SourceKind source) {
        @Override
        public String toString() {
            return version + " (" + source + ")";
        }
    }

    public List<String> lines() {
        LockFile lock = project.lockFile().orElse(LockFile.EMPTY);
        ProjectPorts today = open.catalog();
        today.registries().refreshOnFirstUse(null);
        List<List<String>> rows = new ArrayList<>(List.of(List.of("Port", "", "Used", "Locked", "Available", "")));
        for (Decision used :
                selector.select(resolution.resolve(), Selector.Reach.EVERY_PORT).decisions()) {
            String name = used.port().name();
            Optional<Request> derived = open.spec().requests().stream()
                    .filter(request -> request.name().equals(name) && request.from() != null)
                    .findFirst();
            Optional<Found> library =
                    used.source().flatMap(source -> used.version().map(version -> new Found(version, source)));
            Optional<Found> newest;
            String pinned = used.port().pin() == null ? NONE : used.port().pin().version();
            if (derived.isPresent()) {
                OnDemandPorts.Pins pins = open.onDemand()
                        .get()
                        .pin(derived.get(), null, List.of(used.port().id().triplet()));
                newest = pins.sources() == null ? library : Optional.of(new Found(pins.version(), CondaSource.KIND));
                pinned = locked(lock, name)
                        .filter(port -> port.sources() != null)
                        .map(LockFile.LockedPort::version)
                        .orElse(pinned);
            } else {
                Decision latest = latest(today, used.port());
                Version version = used.port().port().version();
                Version baseline = latest.port().port().version();
                String lockedPort = locked(lock, name)
                        .map(port -> port.selected().toString())
                        .orElse(NONE);
                boolean newer =
                        !baseline.equals(version) && LibraryVersions.compare(baseline.text(), version.text()) >= 0;
                rows.add(List.of(
                        name, "port", version.toString(), lockedPort, baseline.toString(), newer ? "newer" : ""));
                newest = versions(latest).max(Comparator.comparing(Found::version, LibraryVersions::compare));
            }
            boolean newer = library.isPresent()
                    && newest.isPresent()
                    && !LibraryVersions.atLeast(
                            library.get().version(), newest.get().version());
            rows.add(List.of(
                    derived.isPresent() ? name : "",
                    "library",
                    library.map(Found::toString).orElse(used.absence().isPresent() ? "none" : "unknown"),
                    pinned,
                    newest.map(Found::toString).orElse(NONE),
                    newer ? "newer" : ""));
        }
        return aligned(rows);
    }

    private static Optional<LockFile.LockedPort> locked(LockFile lock, String name) {
        return lock.ports().stream().filter(port -> port.name().equals(name)).findFirst();
    }

    /** The port at its registry's baseline, with every copy of its library. The minimum makes apt state its version. */
    private Decision latest(ProjectPorts today, ResolvedPort port) {
        LockPlatform platform =
                new LockPlatform(port.id().triplet(), open.spec().platform().host());
        Request request = new Request(port.name(), port.port().features(), "0", true, List.of(), null, null);
        PortGraph graph =
                today.resolver(platform, Resolver.WhenUnsupported.MARK).resolve(List.of(request));
        return openSelector.select(graph, Selector.Reach.EVERY_COPY).of(port.id());
    }

    /** A fallback counts although something on this machine stands in its way, such as a licence that is not accepted. */
    private static Stream<Found> versions(Decision decision) {
        return Stream.ofNullable(decision.shortlist())
                .flatMap(copies -> copies.copies().stream())
                .flatMap(copy -> {
                    if (copy instanceof LibraryCopy.Present present) {
                        return Stream.ofNullable(present.library().version())
                                .map(version -> new Found(version, present.source()));
                    }
                    return copy.place() instanceof Place.Fallback fallback
                            ? Stream.ofNullable(fallback.offer().version())
                                    .map(version ->
                                            new Found(version, fallback.offer().source()))
                            : Stream.empty();
                });
    }

    private static List<String> aligned(List<List<String>> rows) {
        String format = IntStream.range(0, rows.get(0).size())
                .mapToObj(column -> "%-"
                        + (rows.stream()
                                        .mapToInt(row -> row.get(column).length())
                                        .max()
                                        .orElse(0)
                                + 2) + "s")
                .collect(Collectors.joining());
        return rows.stream()
                .map(row -> String.format(Locale.ROOT, format, row.toArray()).stripTrailing())
                .toList();
    }
}
