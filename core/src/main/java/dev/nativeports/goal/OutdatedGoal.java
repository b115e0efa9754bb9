package dev.nativeports.goal;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.Hint;
import dev.nativeports.api.Log;
import dev.nativeports.api.Message;
import dev.nativeports.api.PortException;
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
import dev.nativeports.port.manifest.SchemedVersion;
import dev.nativeports.port.manifest.Version;
import dev.nativeports.port.portfile.SourceKind;
import dev.nativeports.registry.RegistrySpec;
import dev.nativeports.registry.RegistryUpdates;
import dev.nativeports.resolve.Resolver;
import dev.nativeports.select.CopyLocation;
import dev.nativeports.select.Decision;
import dev.nativeports.select.LibraryCopy;
import dev.nativeports.select.Selector;
import dev.nativeports.select.Shortlist;
import dev.nativeports.select.TargetGraph;
import dev.nativeports.source.apt.AptSource;
import dev.nativeports.source.conda.CondaSource;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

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

    /** A line of the table. {@code of} is {@code port} or {@code library}. */
    record Row(
            String name,
            String triplet,
            String of,
            String used,
            @Nullable String locked,
            @Nullable String available,
            boolean newer) {}

    private final List<Row> shown = new ArrayList<>();
    private final TargetResolution targets;
    private final TargetResolution unbounded;
    private final RegistryUpdates updates;
    private final Log log;

    /** For each registry in use that has a newer version, the changes to the project's ports. */
    private final Map<RegistrySpec, Set<String>> changes = new LinkedHashMap<>();

    /** What a missing client has kept out of the tables, by its first line. */
    private final Map<String, Message> gaps = new LinkedHashMap<>();

    /** {@code unbounded} is the same project with no bounds on versions, whose registries {@code updates} opens. */
    OutdatedGoal(TargetResolution targets, TargetResolution unbounded, RegistryUpdates updates, Log log) {
        this.targets = targets;
        this.unbounded = unbounded;
        this.updates = updates;
        this.log = log;
    }

    public List<String> lines() {
        List<String> lines = new ArrayList<>(tables());
        gaps.values().forEach(gap -> {
            lines.add("");
            lines.addAll(log.spell(gap).lines().toList());
        });
        changes.forEach((registry, ports) -> {
            String newer = updates.newerThan(registry).orElseThrow();
            lines.add("");
            lines.add("The registry " + registry.coordinates() + " has a newer version, " + newer
                    + (ports.isEmpty() ? ", with the same versions of this project's ports." : ", which has:"));
            ports.forEach(line -> lines.add("  " + line));
            lines.add(log.spell(
                    "To move up, set its coordinates to " + newer + ", and run ",
                    Hint.goal("lock"),
                    " if there is a lock file."));
        });
        return lines;
    }

    private List<String> tables() {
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

    private List<String> table(TargetGraph target, TargetResolution.OnTarget unbounded) {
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
                newest = newest(open.ports(lock), derived.get(), used, library);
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
                Version version = used.port().port().version();
                String lockedPort = locked(lock, name)
                        .map(port -> port.selected().toString())
                        .orElse(NONE);
                changesFor(today, used.port())
                        .ifPresent(lines -> today.registries()
                                .withdrawal(name, version)
                                .ifPresent(reason -> lines.add(name + " " + version + " withdrawn: " + reason)));
                Decision latest;
                try {
                    latest = latest(today, used.port(), unbounded.selector());
                } catch (PortException e) {
                    // A newer registry may have dropped the port, a feature or a dependency.
                    changesFor(today, used.port())
                            .orElseThrow(() -> e)
                            .add(log.spell("no usable " + name + ": ", e.summary()));
                    rows.add(List.of(name, "port", version.toString(), lockedPort, NONE, ""));
                    continue;
                }
                Version baseline = available(today, latest.port());
                boolean newer =
                        !baseline.equals(version) && LibraryVersions.compare(baseline.text(), version.text()) >= 0;
                rows.add(List.of(
                        name, "port", version.toString(), lockedPort, baseline.toString(), newer ? "newer" : ""));
                changesFor(today, used.port())
                        .filter(lines -> !baseline.equals(version))
                        .ifPresent(lines -> lines.add(name + " " + baseline + " in place of " + version));
                newest = newest(latest);
            }
            Optional.ofNullable(used.shortlist())
                    .flatMap(Shortlist::missingClient)
                    .ifPresent(client -> noteGap(client.failure()));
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
        String name = "";
        for (List<String> row : rows.subList(1, rows.size())) {
            name = row.get(0).isEmpty() ? name : row.get(0);
            shown.add(new Row(
                    name,
                    target.triplet().name(),
                    row.get(1),
                    row.get(2),
                    known(row.get(3)),
                    known(row.get(4)),
                    row.get(5).equals("newer")));
        }
        return aligned(rows);
    }

    private static @Nullable String known(String cell) {
        return cell.equals(NONE) ? null : cell;
    }

    /** What the tables showed. */
    List<Row> rows() {
        return shown;
    }

    /** The newest library of a derived port. Only conda has another than the one in use, and only a client can ask it. */
    private Optional<Found> newest(ProjectPorts ports, Request request, Decision used, Optional<Found> library) {
        try {
            OnDemandPorts.Pins pins = ports.newestPins(request, used.port().id().triplet());
            return pins.sources() == null ? library : Optional.of(new Found(pins.version(), CondaSource.KIND));
        } catch (PortException e) {
            if (e.kind() != ErrorKind.TOOL_MISSING) {
                throw e;
            }
            noteGap(e);
            return Optional.empty();
        }
    }

    private void noteGap(PortException missing) {
        gaps.putIfAbsent(missing.what(), missing.message());
    }

    /** An override decides what is resolved, and must not hide the version that its registry has moved on to. */
    private static Version available(ProjectPorts today, ResolvedPort resolved) {
        Version version = resolved.port().version();
        if (resolved.origin().overlay()) {
            return version;
        }
        try {
            SchemedVersion current = today.registries().current(resolved.name()).portVersion();
            boolean ahead = today.registries()
                    .load(resolved.name(), version)
                    .manifest()
                    .portVersion()
                    .isBelow(current);
            return ahead
                            && today.registries()
                                    .withdrawal(resolved.name(), current.version())
                                    .isEmpty()
                    ? current.version()
                    : version;
        } catch (PortException e) {
            if (e.kind() != ErrorKind.NOT_IN_BASELINE) {
                throw e;
            }
            return version;
        }
    }

    /** Empty unless the port's registry has a newer version. */
    private Optional<Set<String>> changesFor(ProjectPorts today, ResolvedPort port) {
        if (port.origin().overlay()) {
            return Optional.empty();
        }
        RegistrySpec registry = today.registries().specFor(port.name());
        // Opening it is what looks for a newer one.
        today.registries().registry(registry);
        return updates.newerThan(registry).map(newer -> changes.computeIfAbsent(registry, key -> new TreeSet<>()));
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
