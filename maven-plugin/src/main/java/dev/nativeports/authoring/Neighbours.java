package dev.nativeports.authoring;

import dev.nativeports.model.InstalledPort;
import dev.nativeports.model.PortGraph;
import dev.nativeports.model.Request;
import java.util.List;

/** The ports that a port under work could depend on. */
public interface Neighbours {
    /** Resolves one request, or throws the error that a build would get. */
    PortGraph resolve(Request request);

    /** Installs those of the requests that can be had, with their dependencies. */
    List<InstalledPort> install(List<Request> requests);
}
