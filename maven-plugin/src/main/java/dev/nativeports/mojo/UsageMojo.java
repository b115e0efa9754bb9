package dev.nativeports.mojo;

import dev.nativeports.api.Engine;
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
    protected boolean concerns(Engine engine) {
        return super.concerns(engine) && (port == null || engine.uses(port));
    }

    @Override
    protected void run(Engine engine) {
        engine.usage(port);
    }
}
