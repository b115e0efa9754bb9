package dev.nativeports.goal;

import dev.nativeports.diagnostic.ErrorKind;
import dev.nativeports.diagnostic.Nearest;
import dev.nativeports.diagnostic.PortException;
import dev.nativeports.format.json.Json;
import dev.nativeports.library.LibraryNeed;
import dev.nativeports.lock.LockChanges;
import dev.nativeports.lock.LockFile;
import dev.nativeports.lock.LockFile.LockedPort;
import dev.nativeports.lock.LockFile.LockedRegistry;
import dev.nativeports.lock.LockPlatform;
import dev.nativeports.lock.ProjectPorts;
import dev.nativeports.net.Download;
import dev.nativeports.port.Port;
import dev.nativeports.port.PortGraph;
import dev.nativeports.port.portfile.Portfile;
import dev.nativeports.port.portfile.SourceKind;
import dev.nativeports.resolve.Resolver;
import dev.nativeports.select.Needs;
import dev.nativeports.source.Installer;
import dev.nativeports.store.Trees;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The {@code lock} goal. */
public final class LockGoal {
    private final Context context;

    public LockGoal(Context context) {
        this.context = context;
    }

    public static Optional<LockFile> read(Context context) {
        Path file = file(context);
        return context.machine().isFile(file) ? Optional.of(LockFile.read(file)) : Optional.empty();
    }

    /**
     * Writes the lock file and logs what changed.
     *
     * @param only the one port that may move to its baseline; all may when it is absent
     * @param platforms replaces the file's platforms, unless it is empty
     * @param checkOnly fails instead of making a change
     */
    public void update(@Nullable String only, List<String> platforms, boolean checkOnly) {
        LockFile old = readToReplace(only == null);
        ProjectPorts project = new ProjectPorts(context, only == null ? LockFile.EMPTY : without(old, only));

        // Without this, a git registry stays at the commit that the cache last saw.
        project.registries().refreshOnFirstUse(only);
        Map<String, PortGraph> graphs =
                resolveAll(project, platforms.isEmpty() ? old.platforms() : platforms, platforms.isEmpty());
        LockFile now = lockOf(project, List.copyOf(graphs.keySet()), graphs.values());
        if (only != null) {
            requireUsed(only, now, old);
        }
        List<String> changes = LockChanges.between(old, now);
        if (checkOnly && !changes.isEmpty()) {
            throw new PortException(
                            ErrorKind.LOCK_DRIFT, LockFile.FILE_NAME + " would change, but nativeports.locked is set")
                    .evidence(changes)
                    .hint("run the goal without it");
        }
        try {
            Trees.write(file(context), Json.text(now));
        } catch (IOException e) {
            throw PortException.io("write " + file(context), e);
        }
        changes.forEach(context.log()::info);
        context.log().info(changes.isEmpty() ? LockFile.FILE_NAME + " is up to date" : "wrote " + file(context));
    }

    /** The lock file that records these graphs. */
    public LockFile lockOf(ProjectPorts project, List<String> platforms, Collection<PortGraph> graphs) {
        Installer installer = new Installer(context.services(), context.transport(), context.settings());
        Map<String, LockedRegistry> registries = new TreeMap<>();
        Map<String, Port> ports = new TreeMap<>();
        Map<String, Set<Download>> downloads = new HashMap<>();
        for (PortGraph graph : graphs) {
            for (Port port : graph.ports()) {
                String key = project.entry(port, List.of()).key();
                ports.putIfAbsent(key, port);
                Set<Download> files =
                        downloads.computeIfAbsent(key, k -> new TreeSet<>(Comparator.comparing(Download::toString)));
                if (port.unsupported() == null && Needs.hasPortfile(port)) {
                    files.addAll(installer.pinned(anyUse(port)));
                }
                project.registryOf(port)
                        .ifPresent(spec -> registries.computeIfAbsent(
                                spec.id(),
                                id -> new LockedRegistry(
                                        id,
                                        project.registries()
                                                .registry(spec)
                                                .revision()
                                                .orElse(null))));
            }
        }
        List<LockedPort> entries = new ArrayList<>();
        ports.forEach((key, port) ->
                entries.add(project.entry(port, List.copyOf(downloads.getOrDefault(key, Set.of())))));
        return new LockFile(
                LockFile.FORMAT_VERSION, project.requests(), platforms, List.copyOf(registries.values()), entries);
    }

    /** The lock must not depend on the sources that this one build allows. */
    private static LibraryNeed anyUse(Port port) {
        Portfile portfile = Json.read(port.folder().path().resolve(Portfile.FILE_NAME), Portfile.class);
        return new LibraryNeed(port, portfile, null, List.of(SourceKind.values()), null, null);
    }

    private Map<String, PortGraph> resolveAll(ProjectPorts project, List<String> wanted, boolean withThisBuild) {
        Map<String, PortGraph> graphs = new TreeMap<>();
        if (withThisBuild) {
            graphs.put(project.platform().toString(), project.resolve(project.platform(), Resolver.Unsupported.MARK));
        }
        for (String name : wanted.isEmpty() ? LockPlatform.USUAL : wanted) {
            LockPlatform platform = LockPlatform.parse(name);
            try {
                graphs.computeIfAbsent(
                        platform.toString(), key -> project.resolve(platform, Resolver.Unsupported.MARK));
            } catch (PortException e) {
                if (!wanted.isEmpty()) {
                    throw e.evidence("on " + platform).hint("-Dnativeports.platforms chooses the platforms to lock");
                }
                context.log().warn("the lock file leaves out " + platform + ": " + e.what());
            }
        }
        return graphs;
    }

    /** Locking everything anew needs nothing of the old file, so it also mends one with a merge conflict in it. */
    private LockFile readToReplace(boolean everything) {
        try {
            return read(context).orElse(LockFile.EMPTY);
        } catch (PortException e) {
            if (!everything
                    || e.kind() != ErrorKind.INVALID_MANIFEST
                    || e.what().contains("formatVersion")) {
                throw e;
            }
            context.log().warn("replacing a lock file that cannot be read: " + e.what());
            return LockFile.EMPTY;
        }
    }

    private static LockFile without(LockFile lock, String port) {
        List<LockedPort> kept = new ArrayList<>(lock.ports());
        List<LockedRegistry> registries = new ArrayList<>(lock.registries());
        for (LockedPort entry : lock.ports()) {
            if (entry.name().equals(port)) {
                kept.remove(entry);
                registries.removeIf(registry -> registry.id().equals(entry.registry()));
            }
        }
        return new LockFile(lock.formatVersion(), lock.requests(), lock.platforms(), registries, kept);
    }

    private static void requireUsed(String port, LockFile now, LockFile old) {
        List<String> names = Stream.concat(now.ports().stream(), old.ports().stream())
                .map(LockedPort::name)
                .toList();
        if (!names.contains(port)) {
            throw new PortException(ErrorKind.INVALID_REQUEST, "the project does not use " + port)
                    .hint(Nearest.to(port, names)
                            .map(near -> "did you mean " + near + "?")
                            .orElse("nativeports:tree shows the ports that it uses"));
        }
    }

    private static Path file(Context context) {
        return context.settings().baseDir().resolve(LockFile.FILE_NAME);
    }
}
