package dev.nativeports.registry;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.PortException;
import dev.nativeports.net.Mirror;
import dev.nativeports.net.Transport;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The files of a published registry, by way of the local Maven repository. Each is asked for once, since a snapshot may
 * change between a check and a use.
 */
final class RegistryDownloads {
    private final RegistrySpec spec;
    private final RegistryArtifact artifact;
    private final Transport transport;
    private final @Nullable Mirror mirror;
    private final Map<String, Path> local = new HashMap<>();

    RegistryDownloads(RegistrySpec spec, RegistryArtifact artifact, Transport transport, @Nullable Mirror mirror) {
        this.spec = spec;
        this.artifact = artifact;
        this.transport = transport;
        this.mirror = mirror;
    }

    Path file(String type) {
        return local.computeIfAbsent(artifact.file(type), this::fetch);
    }

    private Path fetch(String coordinates) {
        if (mirror != null) {
            return mirror.get(coordinates, "the registry " + artifact);
        }
        if (spec.location().isEmpty()) {
            return transport.artifact(coordinates);
        }
        return transport
                .find(spec.location(), coordinates)
                .orElseThrow(
                        () -> new PortException(ErrorKind.NO_REGISTRY, spec.publicLocation() + " has no " + artifact)
                                .hint("check the registry's coordinates and repository"));
    }

    Optional<Path> signature(String type) {
        return Optional.ofNullable(local.computeIfAbsent(
                artifact.signature(type),
                coordinates -> (mirror == null
                                ? transport.findOptional(spec.location(), coordinates)
                                : mirror.find(coordinates))
                        .orElse(null)));
    }

    /** For a project that may demand no key. Some servers refuse a request for a file that they lack. */
    Optional<Path> signatureIfAny(String type) {
        try {
            return signature(type);
        } catch (PortException e) {
            if (e.kind() != ErrorKind.DOWNLOAD_FAILED && e.kind() != ErrorKind.OFFLINE) {
                throw e;
            }
            return Optional.empty();
        }
    }

    boolean isMirrored() {
        return mirror != null;
    }

    /** Deletes the local copies, unless they could not be fetched again. Says whether it did. */
    boolean dropLocalCopies() {
        String repository = mirror == null ? spec.location() : mirror.repository();
        if (transport.offline() && !repository.contains("::file:")) {
            return false;
        }
        local.values().forEach(file -> file.toFile().delete());
        local.clear();
        return true;
    }
}
