package dev.nativeports.mojo;

import dev.nativeports.goal.Context;
import dev.nativeports.goal.TreeGoal;
import org.apache.maven.plugins.annotations.Mojo;

/** Draws the port graph with versions, features and origins. It installs nothing. */
@Mojo(name = "tree", requiresProject = false, threadSafe = true)
public final class TreeMojo extends PortsMojo {
    @Override
    protected void run(Context context) {
        new TreeGoal(context).lines().forEach(context.log()::info);
    }
}
