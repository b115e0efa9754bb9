package dev.nativeports.author;

import dev.nativeports.library.InstalledPort;
import dev.nativeports.port.PortGraph;
import dev.nativeports.port.Request;
import java.util.List;
import java.util.function.Function;

/** The ports that a port under work could depend on. */
public record AvailablePorts(
        Function<Request, PortGraph> resolver, Function<List<Request>, List<InstalledPort>> installer) {

    /** Resolves one request, or throws the error that a build would get. */
    PortGraph resolve(Request request) {
        return resolver.apply(request);
    }

    /** Installs those of the requests that can be had, with their dependencies. */
    List<InstalledPort> install(List<Request> requests) {
        return installer.apply(requests);
    }
}
