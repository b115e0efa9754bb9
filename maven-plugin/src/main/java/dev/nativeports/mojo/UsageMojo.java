package dev.nativeports.mojo;

import dev.nativeports.goal.Wiring;
import dev.nativeports.port.Request;
import dev.nativeports.port.Requests;
import java.nio.file.Files;
import java.util.List;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/** Prints how to use the ports from Java, CMake and pkg-config. A fallback is installed if need be. */
@Mojo(name = "usage", requiresProject = false, threadSafe = true)
public final class UsageMojo extends ProjectMojo {
    /** The one port to show. The default is each that the project names. */
    @Parameter(property = "nativeports.port")
    private @Nullable String port;

    @Override
    protected List<Request> defaultRequests() {
        return port == null || isInReactor() || Files.exists(path("vcpkg.json"))
                ? List.of()
                : List.of(Requests.parse(port));
    }

    @Override
    protected boolean concerns(Wiring wiring) {
        return super.concerns(wiring)
                && (port == null
                        || wiring.parts().libraries().resolve().ports().stream()
                                .anyMatch(each -> each.name().equals(portName(port))));
    }

    @Override
    protected void run(Wiring wiring) {
        wiring.usage().run(portName(port));
    }
}
