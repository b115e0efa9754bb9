package dev.nativeports.mojo;

import dev.nativeports.api.Engine;
import org.apache.maven.plugins.annotations.Mojo;

/** Surveys the machine and says what would be used and why. It installs only what a derived port is made from. */
@Mojo(name = "plan", requiresProject = false, threadSafe = true)
public final class PlanMojo extends ReportingMojo {
    @Override
    protected void run(Engine engine) {
        engine.plan();
    }
}
