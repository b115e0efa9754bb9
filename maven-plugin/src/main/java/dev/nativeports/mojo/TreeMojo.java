package dev.nativeports.mojo;

import dev.nativeports.api.Engine;
import org.apache.maven.plugins.annotations.Mojo;

/** Draws the port graph with versions, features and origins. It installs only what a derived port is made from. */
@Mojo(name = "tree", requiresProject = false, threadSafe = true)
public final class TreeMojo extends ProjectMojo {
    @Override
    protected void run(Engine engine) {
        engine.tree();
    }
}
