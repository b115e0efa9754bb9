package dev.nativeports.mojo;

import dev.nativeports.api.Engine;
import org.apache.maven.plugins.annotations.Mojo;

/**
 * Copies everything that the lock file needs into the Maven repository that <code>mirror</code> names. A build with the
 * same setting then needs no other network and no package manager.
 */
@Mojo(name = "mirror", requiresProject = false, threadSafe = true)
public final class MirrorMojo extends ProjectMojo {
    @Override
    protected void run(Engine engine) {
        engine.mirror();
    }
}
