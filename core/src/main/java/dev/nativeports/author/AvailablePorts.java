package dev.nativeports.author;

import dev.nativeports.library.InstalledPort;
import dev.nativeports.port.PortGraph;
import dev.nativeports.port.Request;
import java.util.List;

/** The ports that a port under work could depend on. */
public interface AvailablePorts {
    /** Resolves one request, or throws the error that a build would get. */
    PortGraph resolve(Request request);

    /** Installs those of the requests that can be had, with their dependencies. */
    List<InstalledPort> install(List<Request> requests);
}
