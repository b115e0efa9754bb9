package dev.nativeports.registry;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.Log;
import dev.nativeports.api.PortException;
import dev.nativeports.net.Mirror;
import dev.nativeports.net.Transport;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Puts the newest published version of a Maven registry in the place of the one that a project names. */
public final class RegistryUpdates {
    private static final int MOST_TRIED = 5;

    private final Transport transport;
    private final @Nullable Mirror mirror;
    private final Log log;
    private final Map<RegistrySpec, Optional<RegistrySpec>> newest = new LinkedHashMap<>();

    public RegistryUpdates(Transport transport, @Nullable Mirror mirror, Log log) {
        this.transport = transport;
        this.mirror = mirror;
        this.log = log;
    }

    /** The coordinates that were put in a registry's place, if it has been opened and there are newer ones. */
    public Optional<String> newerThan(RegistrySpec spec) {
        return newest.getOrDefault(spec, Optional.empty()).map(RegistrySpec::coordinates);
    }

    Registry open(RegistrySpec spec, Function<RegistrySpec, Registry> opener) {
        return opener.apply(
                newest.computeIfAbsent(spec, used -> find(used, opener)).orElse(spec));
    }

    /** A version that a build would refuse, such as one with no trusted signature, is not one to move to. */
    private Optional<RegistrySpec> find(RegistrySpec spec, Function<RegistrySpec, Registry> opener) {
        RegistryArtifact used = RegistryArtifact.parse(spec.coordinates());
        List<RegistryArtifact> newer = new ArrayList<>(published(spec, used));
        Collections.reverse(newer);
        for (RegistryArtifact candidate : newer.subList(0, Math.min(MOST_TRIED, newer.size()))) {
            try {
                opener.apply(spec.at(candidate)).ports();
                return Optional.of(spec.at(candidate));
            } catch (PortException e) {
                log.warn(log.spell(candidate + " is published, but cannot be used: ", e.message()));
            }
        }
        return Optional.empty();
    }

    private List<RegistryArtifact> published(RegistrySpec spec, RegistryArtifact used) {
        String repository = mirror == null ? spec.location() : mirror.repository();
        try {
            return transport.laterVersions(repository, used.file("pom")).stream()
                    .map(version -> new RegistryArtifact(used.groupId(), used.artifactId(), version))
                    .filter(each -> used.isSnapshot() || !each.isSnapshot())
                    .toList();
        } catch (PortException e) {
            if (e.kind() != ErrorKind.OFFLINE
                    && e.kind() != ErrorKind.DOWNLOAD_FAILED
                    && e.kind() != ErrorKind.HASH_MISMATCH) {
                throw e;
            }
            log.warn(log.spell("there may be a newer registry than " + used + ": ", e.message()));
            return List.of();
        }
    }
}
