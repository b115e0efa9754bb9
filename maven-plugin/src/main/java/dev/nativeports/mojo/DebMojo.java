package dev.nativeports.mojo;

import dev.nativeports.api.Engine;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;

/**
 * Writes Debian packages to <code>target</code>: a runtime and a -dev package for each port that came from a fallback,
 * and a package of the project's jar with its JNI libraries unpacked.
 */
@Mojo(name = "deb", defaultPhase = LifecyclePhase.PACKAGE, requiresProject = false, threadSafe = true)
public final class DebMojo extends PackageMojo {
    @Override
    protected void run(Engine engine) {
        engine.deb(packageOptions(), application("deb"));
    }
}
