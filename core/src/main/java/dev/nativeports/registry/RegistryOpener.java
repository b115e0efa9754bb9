package dev.nativeports.registry;

import dev.nativeports.diagnostic.Log;
import dev.nativeports.net.Mirror;
import dev.nativeports.net.Transport;
import dev.nativeports.process.Commands;
import dev.nativeports.process.Machine;
import dev.nativeports.store.Store;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Opens a registry of any kind.
 *
 * @param mirror stands in for the origins of Maven registries and of locked git ones
 * @param locked whether a registry must stay at the revision that the lock file names
 */
public record RegistryOpener(
        Machine machine,
        Commands commands,
        Store store,
        Transport transport,
        Log log,
        @Nullable Mirror mirror,
        boolean locked) {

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
            case GIT -> new GitRegistry(spec, revision, this);
            case MAVEN -> MavenRegistry.open(spec, revision, this);
        };
    }
}
