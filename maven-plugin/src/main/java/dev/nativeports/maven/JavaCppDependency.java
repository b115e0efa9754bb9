package dev.nativeports.maven;

import dev.nativeports.api.Engine;
import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.Log;
import dev.nativeports.api.PortException;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.artifact.versioning.ComparableVersion;
import org.apache.maven.model.Dependency;
import org.apache.maven.model.DependencyManagement;
import org.apache.maven.project.MavenProject;
import org.jspecify.annotations.Nullable;

/** The JavaCPP dependency that bindings need. */
public final class JavaCppDependency {
    private static final String GROUP = "org.bytedeco";
    private static final String ARTIFACT = "javacpp";
    private static final String ADDED = "nativeports.addedJavaCpp";

    private static final String VERSION = Engine.JAVACPP_VERSION;

    private JavaCppDependency() {}

    /** Adds it unless the project declares it. The project's {@code dependencyManagement} decides the version. */
    static void addTo(MavenProject project) {
        if (project.getDependencies().stream().anyMatch(JavaCppDependency::matches)) {
            return;
        }
        DependencyManagement management = project.getDependencyManagement();
        String version = Stream.ofNullable(management)
                .flatMap(managed -> managed.getDependencies().stream())
                .filter(managed -> matches(managed) && managed.getVersion() != null)
                .map(Dependency::getVersion)
                .findFirst()
                .orElse(VERSION);
        Dependency dependency = new Dependency();
        dependency.setGroupId(GROUP);
        dependency.setArtifactId(ARTIFACT);
        dependency.setVersion(version);
        dependency.setScope("compile");
        project.getModel().addDependency(dependency);
        project.setContextValue(ADDED, version);
    }

    /** If the dependency was added, has Maven install and deploy {@code copy}, a POM that names it. */
    public static void publish(MavenProject project, Path copy) {
        // The shade plugin has seen the dependency, and leaves it out of its POM when the jar holds it.
        if (project.getContextValue(ADDED) instanceof String version
                && !project.getFile().getName().equals("dependency-reduced-pom.xml")) {
            PublishedPom pom = new PublishedPom(GROUP, ARTIFACT, version);
            pom.write(project.getFile().toPath(), copy);
            project.setPomFile(copy.toFile());
            // Maven 4 publishes a temporary file that it derives from the user's POM, and derives again only if that
            // changes.
            for (Artifact attached : project.getAttachedArtifacts()) {
                if ("consumer".equals(attached.getClassifier())
                        && attached.getType().equals("pom")) {
                    pom.write(attached.getFile().toPath(), attached.getFile().toPath());
                }
            }
        }
    }

    /** Fails unless the project compiles against JavaCPP, and warns of an older release. */
    public static void check(MavenProject project, Log log) {
        String version = project.getArtifacts().stream()
                .filter(artifact -> matches(artifact.getGroupId(), artifact.getArtifactId(), artifact.getClassifier()))
                .map(artifact -> artifact.getBaseVersion())
                .findFirst()
                .orElseThrow(() -> new PortException(
                                ErrorKind.INVALID_REQUEST,
                                "the bindings need JavaCPP, which is not a compile dependency of "
                                        + project.getArtifactId())
                        .hint("add this to <dependencies>:\n  <dependency>\n    <groupId>" + GROUP
                                + "</groupId>\n    <artifactId>" + ARTIFACT + "</artifactId>\n    <version>" + VERSION
                                + "</version>\n  </dependency>")
                        .hint("or give the plugin <extensions>true</extensions>, which adds it for you"));
        if (!version.equals(VERSION)
                && new ComparableVersion(version.replace("-SNAPSHOT", "")).compareTo(new ComparableVersion(VERSION))
                        < 0) {
            log.warn("the project has JavaCPP " + version + ", but the bindings are made for " + VERSION
                    + " and may not load: declare " + GROUP + ":" + ARTIFACT + ":" + VERSION);
        }
    }

    private static boolean matches(Dependency dependency) {
        return dependency.getType().equals("jar")
                && matches(dependency.getGroupId(), dependency.getArtifactId(), dependency.getClassifier());
    }

    private static boolean matches(String group, String artifact, @Nullable String classifier) {
        return group.equals(GROUP) && artifact.equals(ARTIFACT) && (classifier == null || classifier.isEmpty());
    }
}
