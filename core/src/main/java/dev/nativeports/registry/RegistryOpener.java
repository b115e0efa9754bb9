package dev.nativeports.registry;

import dev.nativeports.api.Log;
import dev.nativeports.net.GitClone;
import dev.nativeports.net.Mirror;
import dev.nativeports.net.Transport;
import dev.nativeports.process.Commands;
import dev.nativeports.process.Machine;
import dev.nativeports.store.Store;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Opens a registry of any kind. */
public final class RegistryOpener {

    private final Machine machine;
    private final Commands commands;
    private final Store store;
    private final Transport transport;
    private final Log log;
    private final @Nullable Mirror mirror;
    private final boolean locked;
    private final @Nullable RegistryUpdates updates;

    /**
     * @param mirror stands in for the origins of Maven registries and of locked git ones
     * @param locked whether a registry must stay at the revision that the lock file names
     * @param updates when present, a Maven registry is opened at its newest version
     */
    public RegistryOpener(
            Machine machine,
            Commands commands,
            Store store,
            Transport transport,
            Log log,
            @Nullable Mirror mirror,
            boolean locked,
            @Nullable RegistryUpdates updates) {
        this.machine = machine;
        this.commands = commands;
        this.store = store;
        this.transport = transport;
        this.log = log;
        this.mirror = mirror;
        this.locked = locked;
        this.updates = updates;
    }

    Overlays overlays(List<Path> folders) {
        return new Overlays(folders, machine);
    }

    /** {@code revision} is what a lock file says of the registry. */
    Registry open(RegistrySpec spec, @Nullable String revision) {
        return switch (spec.kind()) {
            case BUILTIN -> BuiltinRegistry.ofPlugin();
            case FILESYSTEM ->
                new FolderRegistry(
                        Path.of(spec.location()),
                        spec.baseline(),
                        "the registry in " + spec.location(),
                        machine::watch);
            case GIT ->
                new GitRegistry(
                        spec,
                        revision,
                        GitClone.of(spec.location(), commands, store, log),
                        new OriginChecks(machine, store, log),
                        store,
                        mirror,
                        transport.offline(),
                        locked);
            case MAVEN ->
                updates == null
                        ? MavenRegistry.open(spec, revision, transport, mirror, machine)
                        : updates.open(spec, newest -> MavenRegistry.open(newest, null, transport, mirror, machine));
        };
    }
}
