package dev.nativeports.maven;

import dev.nativeports.diagnostic.ErrorKind;
import dev.nativeports.diagnostic.Log;
import dev.nativeports.diagnostic.PortException;
import dev.nativeports.format.version.LibraryVersions;
import org.apache.maven.model.Dependency;
import org.apache.maven.project.MavenProject;
import org.jspecify.annotations.Nullable;

/** The JavaCPP dependency that bindings need. */
public final class JavaCppDependency {
    private static final String GROUP = "org.bytedeco";
    private static final String ARTIFACT = "javacpp";

    /** The release that generates the JNI. A test keeps it equal to the plugin's own dependency. */
    static final String VERSION = "1.5.14";

    private JavaCppDependency() {}

    static Dependency dependency() {
        Dependency dependency = new Dependency();
        dependency.setGroupId(GROUP);
        dependency.setArtifactId(ARTIFACT);
        dependency.setVersion(VERSION);
        dependency.setScope("compile");
        return dependency;
    }

    static boolean isDeclaredBy(MavenProject project) {
        return project.getDependencies().stream()
                .anyMatch(dependency ->
                        matches(dependency.getGroupId(), dependency.getArtifactId(), dependency.getClassifier()));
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
        if (!LibraryVersions.atLeast(version, VERSION)) {
            log.warn("the project has JavaCPP " + version + ", but the bindings are made for " + VERSION
                    + " and may not load: declare " + GROUP + ":" + ARTIFACT + ":" + VERSION);
        }
    }

    private static boolean matches(String group, String artifact, @Nullable String classifier) {
        return group.equals(GROUP) && artifact.equals(ARTIFACT) && (classifier == null || classifier.isEmpty());
    }
}
