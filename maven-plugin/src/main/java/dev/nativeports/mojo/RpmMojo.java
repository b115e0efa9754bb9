package dev.nativeports.mojo;

import dev.nativeports.api.Engine;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;

/**
 * Writes RPM packages to <code>target</code>: a runtime and a -devel package for each port that came from a fallback,
 * and a package of the project's jar with its JNI libraries unpacked.
 */
@Mojo(name = "rpm", defaultPhase = LifecyclePhase.PACKAGE, requiresProject = false, threadSafe = true)
public final class RpmMojo extends PackageMojo {
    @Override
    protected void run(Engine engine) {
        engine.rpm(packageOptions(), application("rpm"));
    }
}
