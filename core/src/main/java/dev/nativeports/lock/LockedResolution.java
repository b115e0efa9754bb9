package dev.nativeports.lock;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.Hint;
import dev.nativeports.api.Log;
import dev.nativeports.api.Message;
import dev.nativeports.api.PortException;
import dev.nativeports.lock.LockFile.LockedPort;
import dev.nativeports.net.Mirror;
import dev.nativeports.port.PortGraph;
import dev.nativeports.port.ResolvedPort;
import dev.nativeports.port.manifest.Version;
import dev.nativeports.registry.Registries;
import dev.nativeports.resolve.Resolver;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Resolves the project's requests to a port graph, within what the lock file allows. */
public final class LockedResolution {
    private static final Message UPDATE = Message.of("run ", Hint.run("lock"), ", and commit the result");

    private final ProjectReader reader;
    private final Log log;
    private final List<String> warnings = new ArrayList<>();
    private @Nullable Registries registries;

    public LockedResolution(ProjectReader reader, Log log) {
        this.reader = reader;
        this.log = log;
    }

    public PortGraph resolve() {
        return resolve(failure -> {
            throw failure;
        });
    }

    /** For a goal that only shows the project, and so helps to move on from a withdrawn version. */
    public PortGraph survey() {
        return resolve(failure -> warn(log.spell(failure.summary())));
    }

    /** Why a version of a port that {@link #resolve} gave is withdrawn, if it is. */
    public Optional<String> withdrawal(ResolvedPort port, Version version) {
        return port.origin().overlay()
                ? Optional.empty()
                : Objects.requireNonNull(registries).withdrawal(port.name(), version);
    }

    private PortGraph resolve(Consumer<PortException> onWithdrawn) {
        Optional<LockFile> lock = reader.spec().locked() ? Optional.of(requiredLock()) : reader.lockFile();
        ProjectPorts project = reader.ports(lock.orElse(LockFile.EMPTY));
        PortGraph graph = project.resolve(reader.spec().platform(), Resolver.WhenUnsupported.FAIL);
        registries = project.registries();
        project.audit(graph).withdrawn(lock.orElse(LockFile.EMPTY)).forEach(each -> onWithdrawn.accept(each.failure()));
        project.warnings().forEach(this::warn);
        project.versionWarnings(graph, log.syntax()).forEach(this::warn);
        // A provisional port may lack dependencies that the lock file rightly has.
        if (lock.isPresent()
                && reader.spec().locked()
                && graph.ports().stream().noneMatch(port -> port.origin().provisional())) {
            requireNoDrift(project, lock.get(), List.of(graph));
        } else if (lock.isPresent()) {
            compare(project, lock.get(), graph);
        }
        return lock.map(file -> file.pin(graph, reader.spec().locked())).orElse(graph);
    }

    /** What {@link #resolve} warned of, which a build that skips resolution should repeat. */
    public List<String> warnings() {
        return List.copyOf(warnings);
    }

    /**
     * Copies the lock file's git and Maven registries into a mirror.
     *
     * @return the graph of each locked platform; a port that cannot exist there is marked {@code unsupported}
     */
    public List<PortGraph> mirrorRegistries(Mirror mirror) {
        LockFile lock = requiredLock();
        ProjectPorts project = reader.ports(lock);
        List<PortGraph> graphs = requireNoDrift(project, lock, List.of());
        graphs.stream()
                .flatMap(graph -> graph.ports().stream())
                .flatMap(port -> project.registryOf(port).stream())
                .distinct()
                .forEach(spec -> project.registries().registry(spec).copyTo(mirror));
        return graphs.stream().map(graph -> lock.pin(graph, false)).toList();
    }

    private LockFile requiredLock() {
        return reader.lockFile()
                .orElseThrow(() -> new PortException(
                                ErrorKind.LOCK_DRIFT,
                                "there is no " + LockFile.FILE_NAME + " in "
                                        + reader.spec().baseDir())
                        .hint(UPDATE));
    }

    /** Locks again, for every platform, and wants the same file. A platform that it lacks may add nothing. */
    private List<PortGraph> requireNoDrift(ProjectPorts project, LockFile lock, List<PortGraph> more) {
        List<PortGraph> graphs = new ArrayList<>();
        for (String platform : lock.platforms()) {
            graphs.add(project.resolve(LockPlatform.parse(platform), Resolver.WhenUnsupported.MARK));
        }
        graphs.addAll(more);
        List<String> changes =
                LockChanges.between(lock, project.lock(lock.platforms(), graphs).withLibraries(lock.pinnedLibraries()));
        if (!changes.isEmpty()) {
            throw new PortException(ErrorKind.LOCK_DRIFT, "the project no longer matches " + LockFile.FILE_NAME)
                    .evidence(changes)
                    .hint(UPDATE);
        }
        return graphs;
    }

    /** The project may move on from its lock, but a registry may not change a version that it has published. */
    private void compare(ProjectPorts project, LockFile lock, PortGraph graph) {
        Map<String, LockedPort> locked = new HashMap<>();
        lock.ports().forEach(port -> locked.put(port.key(), port));
        Set<String> stale = new TreeSet<>();
        if (!Set.copyOf(lock.requests()).equals(Set.copyOf(project.requests()))) {
            stale.add("the requests have changed");
        }
        for (ResolvedPort port : graph.ports()) {
            LockedPort now = project.entry(port, List.of());
            LockedPort then = locked.get(now.key());
            if (then == null || !then.registry().equals(now.registry())) {
                stale.add(now.key() + (then == null ? " is not in it" : " has another registry"));
            } else if (!then.contentHash().equals(now.contentHash())) {
                if (!port.origin().overlay()) {
                    throw new PortException(
                                    ErrorKind.LOCK_DRIFT,
                                    "the files of " + now.key() + " in " + port.origin() + " are not the locked ones")
                            .evidence(LockFile.FILE_NAME + " has " + then.contentHash() + ", the registry has "
                                    + now.contentHash())
                            .hint("if you trust the change, run ", Hint.run("lock", Hint.option("port", port.name())));
                }
                stale.add("the files of " + now.key() + " have changed");
            }
        }
        if (!stale.isEmpty()) {
            warn(log.spell(
                    LockFile.FILE_NAME + " is out of date: "
                            + stale.stream().limit(5).collect(Collectors.joining("; "))
                            + (stale.size() > 5 ? "; and more" : "")
                            + ". Run ",
                    Hint.run("lock"),
                    "."));
        }
    }

    private void warn(String line) {
        warnings.add(line);
        log.warn(line);
    }
}
