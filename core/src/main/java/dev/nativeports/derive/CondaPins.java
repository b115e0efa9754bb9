package dev.nativeports.derive;

import dev.nativeports.diagnostic.ErrorKind;
import dev.nativeports.diagnostic.Log;
import dev.nativeports.diagnostic.PortException;
import dev.nativeports.format.json.Json;
import dev.nativeports.format.json.JsonValue;
import dev.nativeports.format.version.LibraryVersions;
import dev.nativeports.format.version.VersionRange;
import dev.nativeports.lock.LockFile;
import dev.nativeports.lock.OnDemandPorts;
import dev.nativeports.net.Download;
import dev.nativeports.platform.SystemRuntime;
import dev.nativeports.platform.Triplet;
import dev.nativeports.source.conda.CondaChannel;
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
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Turns a conda package's name into entries of a portfile, by solving where the lock file has none.
 *
 * @param first the platform whose version the others get too, where they have it
 * @param frozen whether only the lock file's pins may be used
 */
public record CondaPins(
        CondaSolver solver,
        SystemRuntime runtime,
        Triplet first,
        boolean frozen,
        boolean offline,
        Store store,
        Log log) {
    private static final Bucket BUCKET = new Bucket("conda-solutions", 1);
    private static final String FILE = "entry.json";
    private static final String KEY = CondaSource.KIND.id();

    /** A {@code sources} section that serves the target. What is solved for it stays until it is pruned from the cache. */
    Map<String, ?> forBuild(String name, VersionRange range, @Nullable JsonValue locked, Triplet target) {
        List<CondaEntry> entries = frozen ? read(locked, VersionRange.ANY) : read(locked, range);
        if (entryFor(target, entries).isEmpty()) {
            if (frozen) {
                throw new PortException(ErrorKind.LOCK_DRIFT, LockFile.FILE_NAME + " pins no packages for " + target)
                        .hint("run mvn nativeports:lock, and commit the result");
            }
            List<CondaEntry> models = !entries.isEmpty() || target.equals(first)
                    ? entries
                    : attempt(() -> cached(name, range, first, List.of())).stream()
                            .toList();
            entries.add(cached(name, range, target, models));
        }
        return section(entries);
    }

    /** Solves anew for each platform that {@code kept} lacks, and leaves out those that conda-forge does not serve. */
    OnDemandPorts.Pins forLock(String name, VersionRange range, @Nullable JsonValue kept, List<Triplet> platforms) {
        List<CondaEntry> entries = read(kept, platforms.isEmpty() ? VersionRange.ANY : range);
        Set<String> tried = new HashSet<>();
        for (Triplet platform : platforms) {
            if (!platform.isMusl() && entryFor(platform, entries).isEmpty() && tried.add(platform.jarPlatform())) {
                attempt(() -> solve(name, range, platform, entries))
                        .ifPresentOrElse(
                                entries::add,
                                () -> log.warn(
                                        "conda-forge has no " + name + " for " + platform + ", so none is pinned"));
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
        JsonValue sources = Json.treeOf(section(entries), "the pins of " + name);
        return new OnDemandPorts.Pins(
                entries.stream()
                        .map(CondaPins::version)
                        .max(LibraryVersions::compare)
                        .orElseThrow(),
                downloads,
                sources);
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
                        .hint("run mvn nativeports:lock");
            }
            if (range.contains(version(entry))) {
                entries.add(entry);
            }
        }
        return entries;
    }

    private static Map<String, ?> section(List<CondaEntry> entries) {
        return Map.of(
                KEY,
                entries.stream()
                        .sorted(Comparator.comparing(CondaEntry::platform))
                        .map(CondaEntry::stated)
                        .toList());
    }

    private CondaEntry cached(String name, VersionRange range, Triplet target, List<CondaEntry> models) {
        CacheKey key = CacheKey.of(name)
                .with("range", range.toString())
                .with("platform", target.jarPlatform())
                .with("version elsewhere", models.isEmpty() ? "" : version(models.get(0)))
                .withLocal("channel", solver.client().channelName());
        Path entry = store.obtain(
                BUCKET, key, stage -> Trees.write(stage.resolve(FILE), Json.text(solve(name, range, target, models))));
        return Json.read(entry.resolve(FILE), CondaEntry.class);
    }

    private CondaEntry solve(String name, VersionRange range, Triplet target, List<CondaEntry> models) {
        CondaChannel channel = solver.client().channel();
        if (offline && (channel == null || !channel.isLocal())) {
            throw new PortException(
                            ErrorKind.OFFLINE, "the packages for " + target + " are not pinned, and Maven is offline")
                    .hint("run once without -o, or commit the result of mvn nativeports:lock");
        }
        try {
            return models.stream()
                    .limit(1)
                    .map(model -> new CondaQuery(List.of(name + "==" + version(model)), List.of(), target, null))
                    .flatMap(same -> attempt(() -> loadable(same)).stream())
                    .findFirst()
                    .orElseGet(() -> loadable(CondaQuery.of(name, range, target)));
        } catch (PortException e) {
            throw e.kind() == ErrorKind.TOOL_MISSING
                    ? e.hint(
                            "or run nativeports:lock on a machine that has one, and set condaChannel or mirror on this one")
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

    private static String version(CondaEntry entry) {
        return CondaPackage.versionIn(entry.packages().get(0).spec()).orElseThrow();
    }
}
