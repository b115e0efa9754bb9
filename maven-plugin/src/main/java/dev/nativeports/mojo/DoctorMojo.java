package dev.nativeports.mojo;

import dev.nativeports.api.Engine;
import org.apache.maven.plugins.annotations.Mojo;

/**
 * Shows the toolchain, the package clients, and every candidate of each port with its verdict. With no ports requested
 * it covers all that the registries have. It installs nothing.
 */
@Mojo(name = "doctor", requiresProject = false, threadSafe = true)
public final class DoctorMojo extends ProjectMojo {
    @Override
    protected void run(Engine engine) {
        engine.doctor();
    }
}
