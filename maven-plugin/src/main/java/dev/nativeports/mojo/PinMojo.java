package dev.nativeports.mojo;

import dev.nativeports.api.Engine;
import org.apache.maven.plugins.annotations.Mojo;

/** Solves the conda entries of ports again, fetches and checks their files, and writes the pins into the portfiles. */
@Mojo(name = "pin", requiresProject = false, aggregator = true, threadSafe = true)
public final class PinMojo extends ChosenPortsMojo {
    @Override
    protected void run(Engine engine) {
        engine.pin(chosen());
    }
}
