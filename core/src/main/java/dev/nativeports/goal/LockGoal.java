package dev.nativeports.goal;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.Hint;
import dev.nativeports.api.LockOptions;
import dev.nativeports.api.Log;
import dev.nativeports.api.Message;
import dev.nativeports.api.Nearest;
import dev.nativeports.api.PortException;
import dev.nativeports.format.json.Findings;
import dev.nativeports.format.json.Json;
import dev.nativeports.format.json.JsonValue;
import dev.nativeports.lock.LockChanges;
import dev.nativeports.lock.LockFile;
import dev.nativeports.lock.LockFile.LockedPort;
import dev.nativeports.lock.LockFile.LockedRegistry;
import dev.nativeports.lock.LockPlatform;
import dev.nativeports.lock.ProjectPorts;
import dev.nativeports.lock.ProjectReader;
import dev.nativeports.lock.VersionAudit;
import dev.nativeports.port.PortGraph;
import dev.nativeports.port.Requests;
import dev.nativeports.port.ResolvedPort;
import dev.nativeports.resolve.Resolver;
import dev.nativeports.store.Trees;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The {@code lock} goal. */
public final class LockGoal {

    private final ProjectReader reader;
    private final LibraryLocker libraries;
    private final Log log;

    public LockGoal(ProjectReader reader, LibraryLocker libraries, Log log) {
        this.reader = reader;
        this.libraries = libraries;
        this.log = log;
    }

    /**
     * Writes the lock file and logs what changed.
     *
     * @param only the one port that may move to its baseline; all may when it is absent
     * @param platforms replaces the file's platforms, unless it is empty
     * @param pinLibraries whether to record the libraries too; when absent, whether the file does so now
     * @param checkOnly fails instead of making a change
     */
    public void update(
            @Nullable String only, List<String> platforms, @Nullable Boolean pinLibraries, boolean checkOnly) {
        update(new LockOptions(only, false, platforms, pinLibraries, checkOnly));
    }

    void update(LockOptions options) {
        String only =
                options.port() == null ? null : Requests.parse(options.port()).name();
        List<String> platforms = options.platforms();
        LockFile old = readToReplace(only == null);
        ProjectPorts project = reader.ports(only == null ? LockFile.EMPTY : without(old, only));

        // Without this, a git registry stays at the commit that the cache last saw.
        if (!options.portIsElsewhere()) {
            project.registries().refreshOnFirstUse(only);
        }
        List<String> wanted = platforms.isEmpty() ? old.platforms() : platforms;
        project.pin(Stream.concat(
                        reader.spec().platforms().stream(),
                        (wanted.isEmpty() ? LockPlatform.USUAL : wanted)
                                .stream().map(LockPlatform::parse))
                .toList());
        Map<String, PortGraph> graphs = resolveAll(project, wanted, platforms.isEmpty());
        LockFile now = project.lock(List.copyOf(graphs.keySet()), graphs.values());
        if (only != null && !options.portIsElsewhere()) {
            requireUsed(only, now, old);
        }
        if (only != null) {
            requireSameFiles(old, now, only);
        }
        audit(project, graphs.values(), old, only);
        libraries.requireWithinBounds(
                now,
                graphs.values().stream()
                        .flatMap(graph -> graph.ports().stream())
                        .filter(port -> !port.origin().isDerived() && !project.statesLibraryWithinBounds(port))
                        .map(ResolvedPort::name)
                        .collect(Collectors.toSet()));
        if (Objects.requireNonNullElse(options.pinLibraries(), old.libraries() != null)) {
            now = now.withLibraries(libraries.choose(now, old, only));
        }
        List<String> changes = LockChanges.between(old, now);
        if (options.checkOnly() && !changes.isEmpty()) {
            throw new PortException(
                            ErrorKind.LOCK_DRIFT,
                            Message.of(LockFile.FILE_NAME + " would change, but ", Hint.parameter("locked"), " is set"))
                    .evidence(changes)
                    .hint("run the goal without it");
        }
        Trees.save(reader.lockPath(), Json.text(now));
        changes.forEach(log::info);
        log.info(changes.isEmpty() ? LockFile.FILE_NAME + " is up to date" : "wrote " + reader.lockPath());
    }

    /** A withdrawn version is never locked anew, but one that another port's update leaves alone may stay for now. */
    private void audit(ProjectPorts project, Collection<PortGraph> graphs, LockFile old, @Nullable String only) {
        Set<String> warnings = new LinkedHashSet<>();
        for (PortGraph graph : graphs) {
            for (VersionAudit.Withdrawn each : project.audit(graph).withdrawn(LockFile.EMPTY)) {
                if (only == null
                        || each.port().equals(only)
                        || old.ports().stream().noneMatch(port -> port.name().equals(each.port()))) {
                    throw each.failure();
                }
                warnings.add(log.spell(
                        each.failure().summary(),
                        ". Builds fail until you run ",
                        Hint.run("lock", Hint.option("port", each.port()))));
            }
            warnings.addAll(project.versionWarnings(graph, log.syntax()));
        }
        warnings.forEach(log::warn);
    }

    /** Updating one port must not bless another's files, which its registry has changed under the same version. */
    private static void requireSameFiles(LockFile old, LockFile now, String only) {
        for (LockedPort then : old.ports()) {
            for (LockedPort port : now.ports()) {
                if (port.key().equals(then.key())
                        && !port.name().equals(only)
                        && port.registry().equals(then.registry())
                        && port.isFromRegistry()
                        && !port.contentHash().equals(then.contentHash())) {
                    throw new PortException(
                                    ErrorKind.LOCK_DRIFT, "the files of " + port.key() + " are not the locked ones")
                            .evidence(LockFile.FILE_NAME + " has " + then.contentHash() + ", the registry has "
                                    + port.contentHash())
                            .hint(
                                    "if you trust the change, run ",
                                    Hint.run("lock", Hint.option("port", port.name())),
                                    " first");
                }
            }
        }
    }

    private Map<String, PortGraph> resolveAll(ProjectPorts project, List<String> wanted, boolean withThisBuild) {
        Map<String, PortGraph> graphs = new TreeMap<>();
        for (LockPlatform platform : withThisBuild ? reader.spec().platforms() : List.<LockPlatform>of()) {
            graphs.put(platform.toString(), project.resolve(platform, Resolver.WhenUnsupported.MARK));
        }
        for (String name : wanted.isEmpty() ? LockPlatform.USUAL : wanted) {
            LockPlatform platform = LockPlatform.parse(name);
            try {
                graphs.computeIfAbsent(
                        platform.toString(), key -> project.resolve(platform, Resolver.WhenUnsupported.MARK));
            } catch (PortException e) {
                if (!wanted.isEmpty()) {
                    throw e.evidence("on " + platform).hint(Hint.option("platforms"), " chooses the platforms to lock");
                }
                log.warn(log.spell("the lock file leaves out " + platform + ": ", e.summary()));
            }
        }
        return graphs;
    }

    /** Whether the project has that port now, or had it when it was locked. */
    public boolean concerns(String port) {
        LockFile lock = reader.lockFile().orElse(LockFile.EMPTY);
        return lock.ports().stream().anyMatch(entry -> entry.name().equals(port))
                || reader.ports(lock).resolve(reader.spec().platform(), Resolver.WhenUnsupported.MARK).ports().stream()
                        .anyMatch(each -> each.name().equals(port));
    }

    /** Locking everything anew needs nothing of the old file, so it also mends one with a merge conflict in it. */
    private LockFile readToReplace(boolean everything) {
        try {
            return reader.lockFile().orElse(LockFile.EMPTY);
        } catch (PortException e) {
            if (!everything || e.kind() != ErrorKind.INVALID_MANIFEST || isInAnotherFormat()) {
                throw e;
            }
            log.warn("replacing a lock file that cannot be read: " + e.what());
            return LockFile.EMPTY;
        }
    }

    /** A newer plugin's file is not ours to replace. */
    private boolean isInAnotherFormat() {
        JsonValue top;
        try {
            top = Json.tree(reader.lockPath());
        } catch (PortException e) {
            return false;
        }
        return top.isObject() && !new Findings().passes(() -> Json.requireKnownFormat(top, LockFile.class));
    }

    /** What stays when one port moves. */
    private LockFile without(LockFile lock, String port) {
        ProjectPorts today = reader.catalog();
        List<LockedPort> kept = new ArrayList<>();
        List<LockedRegistry> registries = new ArrayList<>(lock.registries());
        for (LockedPort entry : lock.ports()) {
            if (entry.name().equals(port)) {

                registries.removeIf(registry -> registry.id().equals(entry.registry()));
            } else {
                today.carriedOver(entry).ifPresent(kept::add);
            }
        }
        return new LockFile(lock.formatVersion(), lock.requests(), lock.platforms(), registries, kept, null);
    }

    private static void requireUsed(String port, LockFile now, LockFile old) {
        List<String> names = Stream.concat(now.ports().stream(), old.ports().stream())
                .map(LockedPort::name)
                .toList();
        if (!names.contains(port)) {
            throw new PortException(ErrorKind.INVALID_REQUEST, "the project does not use " + port)
                    .hint(Nearest.hint(port, names)
                            .map(Message::of)
                            .orElse(Message.of(Hint.goal("tree"), " shows the ports that it uses")));
        }
    }
}
