package dev.nativeports.mojo;

import dev.nativeports.workflow.Context;
import dev.nativeports.workflow.PortTree;
import org.apache.maven.plugins.annotations.Mojo;

/** Draws the port graph with versions, features and origins. It installs nothing. */
@Mojo(name = "tree", requiresProject = false, threadSafe = true)
public final class TreeMojo extends PortsMojo {
    @Override
    protected void run(Context context) {
        new PortTree(context).lines().forEach(context.log()::info);
    }
}
