package dev.nativeports.mojo;

import dev.nativeports.api.Engine;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;

/** Writes <code>target/nativeports-sbom.cdx.json</code>, a CycloneDX list of the native libraries that are really used. */
@Mojo(name = "sbom", defaultPhase = LifecyclePhase.PACKAGE, requiresProject = false, threadSafe = true)
public final class SbomMojo extends ProjectMojo {
    @Override
    protected void run(Engine engine) {
        engine.sbom(hasPom() ? ProjectFacts.of(project(), null) : null);
    }
}
