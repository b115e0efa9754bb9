package dev.nativeports.author;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.PortException;
import dev.nativeports.library.InstalledPort;
import dev.nativeports.port.Port;
import dev.nativeports.port.PortGraph;
import dev.nativeports.port.Request;
import dev.nativeports.port.ResolvedPort;
import dev.nativeports.port.manifest.Dependency;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** The ports that the port being written could depend on. */
public final class AvailablePorts {

    private final Function<Request, PortGraph> resolver;
    private final Function<List<Request>, List<InstalledPort>> installer;

    public AvailablePorts(
            Function<Request, PortGraph> resolver, Function<List<Request>, List<InstalledPort>> installer) {
        this.resolver = resolver;
        this.installer = installer;
    }

    /** Resolves one dependency, or throws the error that a build would get. */
    PortGraph resolve(Dependency dependency) {
        return resolver.apply(request(dependency));
    }

    /** The ports that these dependencies bring, those below them too. */
    List<Port> closure(List<Dependency> dependencies) {
        return dependencies.stream()
                .filter(dependency -> !dependency.host())
                .flatMap(dependency -> resolve(dependency).ports().stream())
                .map(ResolvedPort::port)
                .toList();
    }

    /** Why a dependency cannot be resolved. */
    Optional<PortException> obstacle(Dependency dependency) {
        try {
            resolve(dependency);
            return Optional.empty();
        } catch (PortException e) {
            return e.kind() == ErrorKind.UNSUPPORTED ? Optional.empty() : Optional.of(e);
        }
    }

    /** Installs those of the dependencies that can be had, with their dependencies. */
    List<InstalledPort> install(List<Dependency> dependencies) {
        return dependencies.isEmpty()
                ? List.of()
                : installer.apply(
                        dependencies.stream().map(AvailablePorts::request).toList());
    }

    /** The request is optional, so that a port of another platform is no error. */
    private static Request request(Dependency dependency) {
        return new Request(dependency.name(), dependency.featureNames(), null, true, List.of(), null, null);
    }
}
