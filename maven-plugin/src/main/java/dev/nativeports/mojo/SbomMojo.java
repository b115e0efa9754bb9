package dev.nativeports.mojo;

import dev.nativeports.api.BillOfMaterials;
import dev.nativeports.api.Engine;
import dev.nativeports.api.Options;
import dev.nativeports.maven.CompileClassPath;
import dev.nativeports.maven.DependencyFiles;
import javax.inject.Inject;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.project.MavenProjectHelper;

/**
 * Writes <code>target/nativeports-sbom.cdx.json</code>, a CycloneDX list of the native libraries of the module and its
 * dependencies, and attaches it for <code>install</code> and <code>deploy</code>.
 */
@Mojo(name = "sbom", defaultPhase = LifecyclePhase.PACKAGE, requiresProject = false, threadSafe = true)
public final class SbomMojo extends ShippingMojo {
    private static final String CLASSIFIER = "nativeports-sbom";

    @Inject
    private MavenProjectHelper helper;

    @Override
    protected void prepare(Options.Builder options) {
        if (hasPom() && !role().isPom()) {
            new CompileClassPath(session(), project(), repositorySystem())
                    .addTo(options, dependencies().compiled());
        }
    }

    @Override
    protected void run(Engine engine) {
        if (!hasPom()) {
            engine.sbom(null);
            return;
        }
        BillOfMaterials bill = engine.sbom(ProjectFacts.of(
                project(), ProjectFacts.archive(project()), dependencies().audited(), null));
        DependencyFiles.offerStandIn(project(), bill.standIn());
        if (project().getAttachedArtifacts().stream()
                .noneMatch(attached -> CLASSIFIER.equals(attached.getClassifier()))) {
            helper.attachArtifact(
                    project(), "cdx.json", CLASSIFIER, bill.document().toFile());
        }
    }
}
