package dev.nativeports.mojo;

import dev.nativeports.api.Engine;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;

/** Finds or installs each port's library, and writes the usage files. */
@Mojo(name = "install", defaultPhase = LifecyclePhase.GENERATE_SOURCES, requiresProject = false, threadSafe = true)
public final class InstallMojo extends ReportingMojo {
    @Override
    protected void run(Engine engine) {
        expose(engine.install());
    }
}
