package dev.nativeports.mojo;

import dev.nativeports.api.Engine;
import org.apache.maven.plugins.annotations.Mojo;

/** Checks ports without installing them, and reports every fault with its file, line and field. */
@Mojo(name = "lint", requiresProject = false, aggregator = true, threadSafe = true)
public final class LintMojo extends ChosenPortsMojo {
    @Override
    protected void run(Engine engine) {
        engine.lint(chosen());
    }
}
