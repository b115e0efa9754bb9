package dev.nativeports.mojo;

import dev.nativeports.diagnostic.PortException;
import dev.nativeports.goal.Context;
import dev.nativeports.packaging.Sbom;
import dev.nativeports.select.Pipeline;
import dev.nativeports.store.Trees;
import java.io.IOException;
import java.nio.file.Path;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;

/** Writes <code>target/nativeports-sbom.cdx.json</code>, a CycloneDX list of the native libraries that are really used. */
@Mojo(name = "sbom", defaultPhase = LifecyclePhase.PACKAGE, requiresProject = false, threadSafe = true)
public final class SbomMojo extends PortsMojo {
    @Override
    protected void run(Context context) {
        String text = Sbom.of(
                context.services(),
                new Pipeline(context).install().ports(),
                hasPom() ? ProjectFacts.of(project(), null) : null);
        Path file = context.settings().buildDir().resolve("nativeports-sbom.cdx.json");
        try {
            Trees.write(file, text);
        } catch (IOException e) {
            throw PortException.io("write " + file, e);
        }
        context.log().info("wrote " + file);
    }
}
