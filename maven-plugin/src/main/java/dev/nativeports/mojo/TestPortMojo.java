package dev.nativeports.mojo;

import dev.nativeports.api.Engine;
import org.apache.maven.plugins.annotations.Mojo;

/** Installs a port from each source available, binds it, and compiles and runs its usage example. */
@Mojo(name = "test-port", requiresProject = false, aggregator = true, threadSafe = true)
public final class TestPortMojo extends ChosenPortsMojo {
    @Override
    protected void run(Engine engine) {
        engine.testPort(chosen());
    }
}
