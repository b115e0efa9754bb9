package dev.nativeports.derive.start;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.Hint;
import dev.nativeports.api.Log;
import dev.nativeports.api.Message;
import dev.nativeports.api.PortException;
import dev.nativeports.derive.input.SourceEntries;
import dev.nativeports.format.json.Json;
import dev.nativeports.format.json.JsonValue;
import dev.nativeports.format.version.LibraryVersions;
import dev.nativeports.format.version.VersionRange;
import dev.nativeports.lock.LockFile;
import dev.nativeports.lock.OnDemandPorts;
import dev.nativeports.net.Download;
import dev.nativeports.platform.SystemRuntime;
import dev.nativeports.platform.Triplet;
import dev.nativeports.source.conda.CondaClosure;
import dev.nativeports.source.conda.CondaEntry;
import dev.nativeports.source.conda.CondaPackage;
import dev.nativeports.source.conda.CondaQuery;
import dev.nativeports.source.conda.CondaSolver;
import dev.nativeports.source.conda.CondaSource;
import dev.nativeports.store.Bucket;
import dev.nativeports.store.CacheKey;
import dev.nativeports.store.Store;
import dev.nativeports.store.Trees;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns a conda package's name into entries of a portfile, by solving where the lock file has none. */
public final class CondaPins {
    private static final Bucket BUCKET = new Bucket("conda-solutions", 1);
    private static final String FILE = "entry.json";
    private static final String ALL_TARGETS = "entries.json";
    private static final String KEY = CondaSource.KIND.id();

    private final CondaSolver solver;
    private final SystemRuntime runtime;
    private final List<Triplet> targets;
    private final boolean frozen;
    private final boolean offline;
    private final Store store;
    private final Log log;
    private final HeaderPackages headerPackages;

    /**
     * @param targets the jar's, which get one version where conda has one for all
     * @param frozen whether only the lock file's pins may be used
     */
    public CondaPins(
            CondaSolver solver,
            SystemRuntime runtime,
            List<Triplet> targets,
            boolean frozen,
            boolean offline,
            Store store,
            Log log) {
        this.solver = solver;
        this.runtime = runtime;
        this.targets = targets;
        this.frozen = frozen;
        this.offline = offline;
        this.store = store;
        this.log = log;
        headerPackages = new HeaderPackages(store, solver.channelName());
    }

    /** A {@code sources} section that serves the target. What is solved for it stays until it is pruned from the cache. */
    public SourceEntries forBuild(CondaRequest asked, @Nullable JsonValue locked, Triplet target) {
        CondaRequest request = asked.and(headerPackages.of(asked.name()));
        List<CondaEntry> entries = frozen ? read(locked, VersionRange.ANY) : read(locked, request.range());
        entryFor(target, entries)
                .map(CondaPins::version)
                .filter(pinned -> !request.range().contains(pinned))
                .ifPresent(pinned -> {
                    throw new PortException(
                                    ErrorKind.LOCK_DRIFT,
                                    LockFile.FILE_NAME + " pins " + request.name() + " " + pinned
                                            + ", which does not meet " + request.range())
                            .hint("run ", Hint.run("lock"), ", and commit the result");
                });
        if (entryFor(target, entries).isEmpty()) {
            if (frozen) {
                throw new PortException(ErrorKind.LOCK_DRIFT, LockFile.FILE_NAME + " pins no packages for " + target)
                        .hint("run ", Hint.run("lock"), ", and commit the result");
            }
            List<CondaEntry> together = areAllOpen(entries) ? cachedTogether(request) : List.of();
            List<CondaEntry> models = together.isEmpty() ? targetsFirst(entries) : together;
            entries.add(entryFor(target, together).orElseGet(() -> cached(request, target, models)));
        }
        return section(entries);
    }

    /** Solves anew for each platform that {@code kept} lacks, and leaves out those that conda-forge does not serve. */
    public OnDemandPorts.Pins forLock(CondaRequest asked, @Nullable JsonValue kept, List<Triplet> platforms) {
        CondaRequest request = asked.and(headerPackages.of(asked.name()));
        List<CondaEntry> entries = read(kept, platforms.isEmpty() ? VersionRange.ANY : request.range());
        if (areAllOpen(entries) && platforms.containsAll(targets)) {
            entries.addAll(solveTogether(request));
        }
        Set<String> tried = new HashSet<>();
        for (Triplet platform : platforms) {
            if (!platform.isMusl() && entryFor(platform, entries).isEmpty() && tried.add(platform.jarPlatform())) {
                attempt(() -> solve(request, platform, targetsFirst(entries)))
                        .ifPresentOrElse(
                                entries::add,
                                () -> log.warn("conda-forge has no " + request.name() + " for " + platform
                                        + ", so none is pinned"));
            }
        }
        if (entries.isEmpty()) {
            return OnDemandPorts.Pins.NONE;
        }
        List<Download> downloads = entries.stream()
                .flatMap(entry -> entry.packages().stream())
                .map(CondaPackage::download)
                .distinct()
                .sorted(Comparator.comparing(Download::toString))
                .toList();
        JsonValue sources = section(entries).json("the pins of " + request.name());
        return new OnDemandPorts.Pins(
                entries.stream()
                        .map(CondaPins::version)
                        .max(LibraryVersions::compare)
                        .orElseThrow(),
                downloads,
                sources);
    }

    /** Has every later solution for a package include one that its headers need. Says whether that is new. */
    boolean alsoInstall(String name, String needed) {
        boolean added = !frozen && headerPackages.add(name, needed);
        if (added) {
            log.info("the headers of " + name + " also need the package " + needed);
        }
        return added;
    }

    /** Whether the channel has a package in a version. Any failure to ask counts as no. */
    boolean exists(String name, String version, Triplet target) {
        try {
            solve(CondaRequest.of(name, VersionRange.ANY).query(target, version));
            return true;
        } catch (PortException e) {
            return false;
        }
    }

    /** The version that a {@code sources} section pins for a target. */
    public static Optional<String> versionFor(Triplet target, @Nullable JsonValue section) {
        return entryFor(target, read(section, VersionRange.ANY)).map(CondaPins::version);
    }

    static Optional<CondaEntry> entryFor(Triplet target, List<CondaEntry> entries) {
        return entries.stream()
                .filter(entry -> target.fits(entry.platform()) && !target.isMusl())
                .findFirst();
    }

    /** The entries of a section, but for those outside the range. */
    static List<CondaEntry> read(@Nullable JsonValue section, VersionRange range) {
        List<CondaEntry> entries = new ArrayList<>();
        for (JsonValue stated : section == null
                ? List.<JsonValue>of()
                : section.allowOnly(List.of(KEY)).itemsOf(KEY)) {
            CondaEntry entry = Json.bind(stated, CondaEntry.class);
            if (entry.packages().isEmpty()
                    || !entry.packages().stream().allMatch(one -> CondaSource.SPEC.accepts(one.spec()))) {
                throw stated.error("this entry does not pin its packages as name=version=build")
                        .hint("run ", Hint.run("lock"));
            }
            if (range.contains(version(entry))) {
                entries.add(entry);
            }
        }
        return entries;
    }

    private static SourceEntries section(List<CondaEntry> entries) {
        return new SourceEntries(
                CondaSource.KIND,
                entries.stream()
                        .sorted(Comparator.comparing(CondaEntry::platform))
                        .toList());
    }

    /** Whether the jar has several targets, and none of them is pinned yet. */
    private boolean areAllOpen(List<CondaEntry> pinned) {
        return targets.size() > 1
                && targets.stream().allMatch(target -> entryFor(target, pinned).isEmpty());
    }

    /** A further platform follows the jar's own targets, and not whichever else the lock file has. */
    private List<CondaEntry> targetsFirst(List<CondaEntry> entries) {
        return Stream.concat(targets.stream().flatMap(target -> entryFor(target, entries).stream()), entries.stream())
                .toList();
    }

    private List<CondaEntry> cachedTogether(CondaRequest request) {
        CacheKey key = key(request, targets.stream().map(Triplet::jarPlatform).collect(Collectors.joining(" ")), "");
        Path entry = store.obtain(
                BUCKET,
                key,
                stage -> Trees.write(
                        stage.resolve(ALL_TARGETS),
                        section(solveTogether(request)).text()));
        return read(Json.tree(entry.resolve(ALL_TARGETS)), VersionRange.ANY);
    }

    private List<CondaEntry> solveTogether(CondaRequest request) {
        return new CommonCondaVersion(query -> attempt(() -> solve(query)))
                .solve(targets.stream()
                        .filter(target -> !target.isMusl())
                        .map(target -> request.query(target))
                        .toList());
    }

    private CondaEntry cached(CondaRequest request, Triplet target, List<CondaEntry> models) {
        CacheKey key = key(request, target.jarPlatform(), models.isEmpty() ? "" : version(models.get(0)));
        Path entry = store.obtain(
                BUCKET, key, stage -> Trees.write(stage.resolve(FILE), Json.text(solve(request, target, models))));
        return Json.read(entry.resolve(FILE), CondaEntry.class);
    }

    private CacheKey key(CondaRequest request, String platforms, String model) {
        return CacheKey.of(request.name())
                .with("range", request.range().toString())
                .with("packages", String.join(" ", request.more()))
                .with("GPU toolkit", request.gpuToolkit() == null ? "" : "any" + request.gpuToolkit())
                .with("platform", platforms)
                .with("version elsewhere", model)
                .withLocal("channel", solver.channelName());
    }

    private CondaEntry solve(CondaRequest request, Triplet target, List<CondaEntry> models) {
        return models.stream()
                .limit(1)
                .map(model -> request.query(target, version(model)))
                .flatMap(same -> attempt(() -> solve(same)).stream())
                .findFirst()
                .orElseGet(() -> solve(request.query(target)));
    }

    private CondaEntry solve(CondaQuery query) {
        if (offline && !solver.worksOffline()) {
            throw new PortException(
                            ErrorKind.OFFLINE,
                            Message.of(
                                    "the packages for " + query.target() + " are not pinned, and ",
                                    Hint.Term.TOOL,
                                    " is offline"))
                    .hint(
                            "run once without ",
                            Hint.Term.OFFLINE_SWITCH,
                            ", or commit the result of ",
                            Hint.run("lock"));
        }
        try {
            return loadable(query);
        } catch (PortException e) {
            throw e.kind() == ErrorKind.TOOL_MISSING
                    ? e.hint(
                            "or run ",
                            Hint.goal("lock"),
                            " and ",
                            Hint.goal("mirror"),
                            " on a machine that has a client, and set ",
                            Hint.parameter("mirror"),
                            " on this one")
                    : e;
        }
    }

    /** The newest packages, or those that this machine can load if they are for it. */
    private CondaEntry loadable(CondaQuery query) {
        CondaClosure closure = solver.solve(query);
        Optional<String> have =
                query.target().runsOn(Triplet.host()) ? runtime.glibc(query.target()) : Optional.empty();
        boolean tooNew = have.isPresent()
                && closure.glibc()
                        .filter(needed -> !LibraryVersions.atLeast(have.get(), needed))
                        .isPresent();
        return (tooNew ? solver.solve(query.forGlibc(have.orElseThrow())) : closure).entry();
    }

    private static Optional<CondaEntry> attempt(Supplier<CondaEntry> solving) {
        try {
            return Optional.of(solving.get());
        } catch (PortException e) {
            if (e.kind() != ErrorKind.NOT_FOUND && e.kind() != ErrorKind.UNSUPPORTED) {
                throw e;
            }
            return Optional.empty();
        }
    }

    static String version(CondaEntry entry) {
        return CondaPackage.versionIn(entry.packages().get(0).spec()).orElseThrow();
    }
}
