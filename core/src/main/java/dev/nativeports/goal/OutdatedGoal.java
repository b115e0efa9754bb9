package dev.nativeports.goal;

import dev.nativeports.derive.start.CondaPins;
import dev.nativeports.format.version.LibraryVersions;
import dev.nativeports.lock.LockFile;
import dev.nativeports.lock.LockPlatform;
import dev.nativeports.lock.OnDemandPorts;
import dev.nativeports.lock.ProjectPorts;
import dev.nativeports.lock.ProjectReader;
import dev.nativeports.platform.Target;
import dev.nativeports.port.PortGraph;
import dev.nativeports.port.Request;
import dev.nativeports.port.ResolvedPort;
import dev.nativeports.port.manifest.Version;
import dev.nativeports.port.portfile.SourceKind;
import dev.nativeports.resolve.Resolver;
import dev.nativeports.select.CopyLocation;
import dev.nativeports.select.Decision;
import dev.nativeports.select.LibraryCopy;
import dev.nativeports.select.Selector;
import dev.nativeports.select.TargetGraph;
import dev.nativeports.source.apt.AptSource;
import dev.nativeports.source.conda.CondaSource;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The {@code outdated} goal: for each port and its library, the version that is used, locked and available. */
public final class OutdatedGoal {
    private static final String NONE = "-";

    /** A version of a library, and its source. */
    private record Found(String version, SourceKind source) {
        @Override
        public String toString() {
            return version + " (" + source + ")";
        }
    }

    private final TargetResolution targets;
    private final TargetResolution unbounded;

    /** {@code unbounded} is the same project with no bounds on versions. */
    OutdatedGoal(TargetResolution targets, TargetResolution unbounded) {
        this.targets = targets;
        this.unbounded = unbounded;
    }

    public List<String> lines() {
        return targets.lines(target -> {
            List<String> table = table(
                    target,
                    unbounded.targets().stream()
                            .filter(open -> open.triplet().equals(target.triplet()))
                            .findFirst()
                            .orElseThrow());
            return targets.targets().size() == 1
                    ? table
                    : Stream.concat(
                                    Stream.of(Target.of(target.triplet()).id()),
                                    table.stream().map(line -> "  " + line))
                            .toList();
        });
    }

    private static List<String> table(TargetGraph target, TargetResolution.OnTarget unbounded) {
        ProjectReader open = unbounded.reader();
        LockFile lock = open.lockFile().orElse(LockFile.EMPTY);
        ProjectPorts today = open.catalog();
        today.registries().refreshOnFirstUse(null);
        List<List<String>> rows = new ArrayList<>(List.of(List.of("Port", "", "Used", "Locked", "Available", "")));
        for (Decision used : target.select(Selector.Reach.EVERY_PORT).decisions()) {
            String name = used.port().name();
            Optional<Request> derived = open.spec().requests().stream()
                    .filter(request -> request.name().equals(name) && request.from() != null)
                    .findFirst();
            Optional<Found> library =
                    used.source().flatMap(source -> used.version().map(version -> new Found(version, source)));
            Optional<Found> newest;
            String pinned = used.port().pin() == null ? NONE : used.port().pin().version();
            if (derived.isPresent()) {
                OnDemandPorts.Pins pins = open.ports(lock)
                        .newestPins(derived.get(), used.port().id().triplet());
                newest = pins.sources() == null ? library : Optional.of(new Found(pins.version(), CondaSource.KIND));
                pinned = locked(lock, name)
                        .flatMap(port -> CondaPins.versionFor(used.port().id().triplet(), port.sources()))
                        .orElse(pinned);
                if (newest.isEmpty()
                        && used.offer()
                                .filter(offer -> offer.source().equals(AptSource.KIND))
                                .isPresent()) {
                    newest = newest(latest(today, used.port(), unbounded.selector()));
                }
            } else {
                Decision latest = latest(today, used.port(), unbounded.selector());
                Version version = used.port().port().version();
                Version baseline = latest.port().port().version();
                String lockedPort = locked(lock, name)
                        .map(port -> port.selected().toString())
                        .orElse(NONE);
                boolean newer =
                        !baseline.equals(version) && LibraryVersions.compare(baseline.text(), version.text()) >= 0;
                rows.add(List.of(
                        name, "port", version.toString(), lockedPort, baseline.toString(), newer ? "newer" : ""));
                newest = newest(latest);
            }
            boolean provisional = used.port().origin().provisional();
            boolean newer = library.isPresent()
                    && newest.isPresent()
                    && !LibraryVersions.atLeast(
                            library.get().version(), newest.get().version());
            rows.add(List.of(
                    derived.isPresent() ? name : "",
                    "library",
                    library.map(Found::toString)
                            .orElse(used.absence().isPresent() && !provisional ? "none" : "unknown"),
                    pinned,
                    newest.map(Found::toString).orElse(NONE),
                    newer ? "newer" : provisional ? "not installed yet" : ""));
        }
        return aligned(rows);
    }

    private static Optional<LockFile.LockedPort> locked(LockFile lock, String name) {
        return lock.ports().stream().filter(port -> port.name().equals(name)).findFirst();
    }

    /** The port at its registry's baseline, with every copy of its library. The minimum makes apt state its version. */
    private static Decision latest(ProjectPorts today, ResolvedPort port, Selector selector) {
        LockPlatform platform =
                new LockPlatform(port.id().triplet(), today.spec().platform().host());
        Request request = new Request(port.name(), port.port().features(), "0", true, List.of(), null, null);
        PortGraph graph =
                today.resolver(platform, Resolver.WhenUnsupported.MARK).resolve(List.of(request));
        return selector.select(graph, Selector.Reach.EVERY_COPY).of(port.id());
    }

    private static Optional<Found> newest(Decision decision) {
        return versions(decision).max(Comparator.comparing(Found::version, LibraryVersions::compare));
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
                    return copy.place() instanceof CopyLocation.Fallback fallback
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
