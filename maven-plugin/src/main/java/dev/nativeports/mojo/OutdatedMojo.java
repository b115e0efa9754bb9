package dev.nativeports.mojo;

import dev.nativeports.api.Engine;
import org.apache.maven.plugins.annotations.Mojo;

/** Shows, for each port and its library, the version that is used, locked and available. It changes no file. */
@Mojo(name = "outdated", requiresProject = false, threadSafe = true)
public final class OutdatedMojo extends ProjectMojo {
    @Override
    protected void run(Engine engine) {
        engine.outdated();
    }
}
