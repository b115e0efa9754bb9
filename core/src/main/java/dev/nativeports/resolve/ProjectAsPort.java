package dev.nativeports.resolve;

import dev.nativeports.platform.Triplet;
import dev.nativeports.port.PortFolder;
import dev.nativeports.port.PortOrigin;
import dev.nativeports.port.PortRevision;
import dev.nativeports.port.manifest.Dependency;
import dev.nativeports.port.manifest.Manifest;
import dev.nativeports.port.manifest.Scheme;
import dev.nativeports.port.manifest.SchemedVersion;
import dev.nativeports.port.manifest.Version;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** The project's own manifest, which stands in for any port of its name, as in vcpkg. */
record ProjectAsPort(Manifest project) {

    /** The dependencies of the project and of its default features. A feature turns a sibling on by naming the project. */
    List<Dependency> roots(TargetAndHost platforms) {
        Triplet target = platforms.target();
        Deque<String> pending = new ArrayDeque<>(platforms.names(project.defaultFeatures(), target));
        pending.add(Manifest.CORE);
        Set<String> seen = new HashSet<>();
        List<Dependency> roots = new ArrayList<>();
        while (!pending.isEmpty()) {
            String name = pending.remove();
            Manifest.Feature feature = project.features().get(name);
            if (feature != null && seen.add(name)) {
                for (Dependency dependency : feature.dependencies()) {
                    if (platforms.holds(dependency.platform(), target)) {
                        roots.add(dependency);
                        if (dependency.name().equals(project.name())) {
                            pending.addAll(platforms.names(dependency.features(), target));
                        }
                    }
                }
            }
        }
        return roots;
    }

    /** The project, if that is its name. */
    Optional<PortRevision> named(String name) {
        if (!name.equals(project.name())) {
            return Optional.empty();
        }
        SchemedVersion version = Objects.requireNonNullElse(
                project.version(), new SchemedVersion(Scheme.STRING, new Version("(the project)", 0)));
        Manifest port =
                new Manifest(name, version, null, null, project.features(), project.defaultFeatures(), Map.of());
        return Optional.of(new PortRevision(port, new NoFolder(), PortOrigin.overlay("the project")));
    }

    /** The project is left out of the graph, so nothing asks for its files. */
    private static final class NoFolder implements PortFolder {
        @Override
        public Path path() {
            throw new IllegalStateException("the project is not a port");
        }

        @Override
        public String contentHash() {
            throw new IllegalStateException("the project is not a port");
        }
    }
}
