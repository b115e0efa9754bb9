package dev.nativeports.goal;

import dev.nativeports.api.Log;
import dev.nativeports.diagnostic.Io;
import dev.nativeports.library.Installation;
import dev.nativeports.library.InstalledPort;
import dev.nativeports.library.LibraryFile;
import dev.nativeports.library.LibraryNeed;
import dev.nativeports.lock.LockFile;
import dev.nativeports.lock.LockPlatform;
import dev.nativeports.lock.ProjectReader;
import dev.nativeports.platform.PackageRecords;
import dev.nativeports.platform.Triplet;
import dev.nativeports.port.PortGraph;
import dev.nativeports.port.ResolvedPort;
import dev.nativeports.port.portfile.SourceKind;
import dev.nativeports.resolve.Resolver;
import dev.nativeports.select.CommonVersions;
import dev.nativeports.select.Decision;
import dev.nativeports.select.Plan;
import dev.nativeports.select.PlanRunner;
import dev.nativeports.select.TargetGraph;
import dev.nativeports.source.Fetcher;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Chooses and installs the libraries that {@code lock} records, for each of this build's targets. */
public final class LibraryLocker {

    private final List<OnTarget> targets;
    private final CommonVersions versions;
    private final PackageRecords records;
    private final Log log;

    public LibraryLocker(List<OnTarget> targets, CommonVersions versions, PackageRecords records, Log log) {
        this.targets = targets;
        this.versions = versions;
        this.records = records;
        this.log = log;
    }

    /** The project as one of its targets sees it. */
    record OnTarget(ProjectReader reader, Supplier<PlanRunner> runner) {
        /** The graph of one lock file's ports, with the libraries of another. */
        TargetGraph resolve(LockFile ports, LockFile libraries) {
            LockPlatform platform = reader.spec().platform();
            PortGraph graph = reader.ports(ports).resolve(platform, Resolver.WhenUnsupported.FAIL);
            return runner.get().targetGraph(platform.target(), libraries.pin(graph, false));
        }
    }

    /**
     * Fails unless the project gets a library for each of these ports, which state none that meets its bounds. Only the
     * machine or its distribution can then have one.
     */
    void requireWithinBounds(LockFile lock, Set<String> ports) {
        for (OnTarget target : ports.isEmpty() ? List.<OnTarget>of() : targets) {
            PortGraph graph = target.reader()
                    .ports(lock)
                    .resolve(target.reader().spec().platform(), Resolver.WhenUnsupported.MARK);
            Set<String> needed = below(graph, ports);
            Plan plan = target.runner()
                    .get()
                    .run(
                            new PortGraph(
                                    graph.ports().stream()
                                            .filter(port -> needed.contains(port.name()))
                                            .toList(),
                                    List.of()),
                            step -> {});
            plan.failed().flatMap(Decision::failure).ifPresent(failure -> {
                throw failure;
            });
            for (Decision decision : plan.decisions()) {
                if (ports.contains(decision.port().name()) && decision.shortlist() != null) {
                    log.warn("no port pins a library that meets "
                            + decision.shortlist().need().label() + ", so the lock file fixes only the port "
                            + decision.port().port().version() + ". "
                            + decision.source()
                                    .map(source -> "Here the library is "
                                            + decision.version().orElse("") + " from " + source)
                                    .orElse("Here it is disabled")
                            + ".");
                }
            }
        }
    }

    /** These ports and all that they depend on. */
    private static Set<String> below(PortGraph graph, Set<String> ports) {
        Set<String> found = new HashSet<>(ports);
        for (int i = graph.ports().size() - 1; i >= 0; i--) {
            ResolvedPort port = graph.ports().get(i);
            if (found.contains(port.name())) {
                port.port().dependencies().forEach(dependency -> found.add(dependency.name()));
            }
        }
        return found;
    }

    /** Whether one of two ports depends on the other, so that their libraries must go together. */
    private static boolean areRelated(PortGraph graph, String one, String other) {
        return below(graph, Set.of(one)).contains(other)
                || below(graph, Set.of(other)).contains(one);
    }

    /**
     * The libraries of a lock file's ports. Those of other platforms stay as they were, while the port and the requests allow them.
     *
     * @param only the one port whose library may change, with those that it cannot go with
     */
    List<LockFile.LockedLibrary> choose(LockFile ports, LockFile before, @Nullable String only) {
        List<LockFile.LockedLibrary> old = before.pinnedLibraries();
        Map<String, LockFile.LockedLibrary> chosen = new HashMap<>();
        Set<String> names =
                ports.ports().stream().map(LockFile.LockedPort::name).collect(Collectors.toSet());
        old.stream()
                .filter(library -> names.contains(library.name()))
                .forEach(library -> chosen.put(library.key(), library));
        LockFile kept = ports.withLibraries(old.stream()
                .filter(library -> only != null && !library.name().equals(only))
                .toList());
        List<TargetGraph> graphs = versions.align(
                targets.stream().map(target -> target.resolve(ports, kept)).toList());
        Map<Triplet, Plan> plans = new LinkedHashMap<>();
        for (int i = 0; i < targets.size(); i++) {
            OnTarget target = targets.get(i);
            TargetGraph graph = graphs.get(i);
            Plan plan = target.runner().get().preferring(graph.commonVersions()).run(graph.graph(), step -> {});
            plans.put(graph.triplet(), plan);
            plan.failed().flatMap(Decision::failure).ifPresent(failure -> {
                throw failure;
            });

            plan.warnings().forEach(warning -> log.warn(log.spell(warning)));
            for (Decision decision : plan.decisions()) {
                if (decision.shortlist() != null) {
                    LibraryNeed need = decision.shortlist().need();
                    chosen.values().removeIf(then -> then.name().equals(need.name()) && !isAllowed(then, need));
                }
                decision.installed()
                        .map(this::entry)
                        .ifPresent(now -> chosen.merge(now.key(), now, (then, any) -> {
                            boolean stays = only != null
                                    && decision.port().pin() != null
                                    && keys(before, now.name()).equals(keys(ports, now.name()))
                                    && (Objects.equals(then.version(), now.version())
                                            || !areRelated(graph.graph(), only, now.name()));
                            return stays ? then : now;
                        }));
            }
        }

        CommonVersions.warnings(plans).forEach(warning -> log.warn(log.spell(warning)));
        return List.copyOf(chosen.values());
    }

    private static boolean isAllowed(LockFile.LockedLibrary library, LibraryNeed need) {
        return need.range().contains(library.version()) && need.portfile().allows(new SourceKind(library.source()));
    }

    private static List<String> keys(LockFile lock, String port) {
        return lock.ports().stream()
                .filter(entry -> entry.name().equals(port))
                .map(LockFile.LockedPort::key)
                .toList();
    }

    private LockFile.LockedLibrary entry(InstalledPort port) {
        Installation installation = port.installation();
        if (installation != null && installation.doubt() != null) {
            throw Fetcher.notFinal("locked", installation.doubt());
        }
        Stream<LockFile.LockedPackage> packages = installation != null
                ? installation.downloads().stream().map(file -> new LockFile.LockedPackage(file.purl(), file.hash()))
                : Stream.concat(
                                Stream.of(port.library().header()),
                                port.library().realLibraries().stream().map(LibraryFile::code))
                        .flatMap(file -> records.packageUrl(Io.get("read " + file, file::toRealPath)).stream())
                        .map(purl -> new LockFile.LockedPackage(purl, null));
        return new LockFile.LockedLibrary(
                port.name(),
                port.need().triplet().name(),
                port.library().version(),
                port.origin().id(),
                packages.distinct()
                        .sorted(Comparator.comparing(LockFile.LockedPackage::purl))
                        .toList());
    }
}
