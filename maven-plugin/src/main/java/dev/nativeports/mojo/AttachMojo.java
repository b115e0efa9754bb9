package dev.nativeports.mojo;

import dev.nativeports.api.Engine;
import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.PortException;
import dev.nativeports.maven.JavaCppDependency;
import java.io.File;
import java.nio.file.Path;
import javax.inject.Inject;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.project.MavenProjectHelper;

/**
 * Prepares what Maven installs and deploys: a POM that names the JavaCPP dependency, and any jars of native files. With
 * <code>extensions</code> it needs no execution.
 */
@Mojo(name = "attach", defaultPhase = LifecyclePhase.PACKAGE, threadSafe = true)
public final class AttachMojo extends PortsMojo {
    /**
     * Whether each target's native files go into an attached jar, with the target as its classifier. The main jar then
     * has classes alone.
     */
    @Parameter(property = "nativeports.classifiers", defaultValue = "false")
    private boolean classifiers;

    @Inject
    private MavenProjectHelper helper;

    @Override
    protected void run(Engine engine) {
        if (role().isParent()) {
            return;
        }
        // Not in target/nativeports, which users copy and archive as the plugin's output.
        Path work = buildDirectory().resolve("nativeports-attach");
        JavaCppDependency.publish(project(), work.resolve("pom.xml"));
        File jar = project().getArtifact().getFile();
        if (jar == null || !jar.getName().endsWith(".jar")) {
            // A module with no ports may only have inherited the setting.
            if (classifiers && (engine.namesPorts() || role().needsPorts())) {
                throw new PortException(
                                ErrorKind.INVALID_REQUEST,
                                "classifiers needs a jar to split, and "
                                        + project().getArtifactId() + " has none")
                        .evidence(jar == null ? "nothing has been packaged yet" : "its artifact is " + jar)
                        .hint("run mvn package, and set classifiers only in modules whose packaging is jar");
            }
            return;
        }
        Path split = work.resolve("split");
        if (classifiers) {
            engine.splitByTarget(jar.toPath(), split).forEach((target, file) -> {
                helper.attachArtifact(project(), "jar", target, file.toFile());
                getLog().info("attached " + file.getFileName());
            });
        } else {
            engine.unsplit(jar.toPath(), split);
        }
    }
}
