package dev.nativeports.mojo;

import dev.nativeports.api.Engine;
import org.apache.maven.plugins.annotations.Mojo;

/** Selects port versions and features. It looks at no library but those of derived ports, so it works on any vcpkg registry. */
@Mojo(name = "resolve", requiresProject = false, threadSafe = true)
public final class ResolveMojo extends ReportingMojo {
    @Override
    protected void run(Engine engine) {
        engine.resolve();
    }
}
