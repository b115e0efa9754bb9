package dev.nativeports.maven;

import dev.nativeports.port.JavaNames;
import dev.nativeports.project.JavaSide;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.maven.RepositoryUtils;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.project.MavenProject;
import org.eclipse.aether.RepositorySystem;
import org.eclipse.aether.resolution.ArtifactRequest;
import org.eclipse.aether.resolution.ArtifactResolutionException;
import org.jspecify.annotations.Nullable;

/**
 * Finds the ports among a project's dependencies. Maven would refuse to run a goal that demands their files while a module
 * of the reactor is not compiled yet, so they are resolved here, and one that cannot be had is passed over.
 */
public record CompileClassPath(MavenSession session, MavenProject project, RepositorySystem system) {
    private static final String RUNTIME = "dev.nativeports:nativeports-runtime";

    public JavaSide javaSide(JavaNames names) {
        List<Path> withPorts = new ArrayList<>();
        boolean hasRuntime = false;
        for (Artifact artifact : project.getArtifacts()) {
            String name = artifact.getGroupId() + ":" + artifact.getArtifactId();
            hasRuntime |= name.equals(RUNTIME);
            if (artifact.getArtifactHandler().isAddedToClasspath()
                    && !name.equals(RUNTIME)
                    && !artifact.getGroupId().equals("org.bytedeco")) {
                Path file = file(artifact);
                if (file != null && JavaSide.hasPorts(file)) {
                    withPorts.add(file);
                }
            }
        }
        return new JavaSide(names, withPorts, hasRuntime);
    }

    private @Nullable Path file(Artifact artifact) {
        if (artifact.getFile() != null) {
            return artifact.getFile().toPath();
        }
        for (MavenProject module : session.getProjects()) {
            if (module.getGroupId().equals(artifact.getGroupId())
                    && module.getArtifactId().equals(artifact.getArtifactId())
                    && module.getVersion().equals(artifact.getBaseVersion())) {
                return Path.of(module.getBuild().getOutputDirectory());
            }
        }
        ArtifactRequest request =
                new ArtifactRequest(RepositoryUtils.toArtifact(artifact), project.getRemoteProjectRepositories(), null);
        try {
            return system.resolveArtifact(session.getRepositorySession(), request)
                    .getArtifact()
                    .getFile()
                    .toPath();
        } catch (ArtifactResolutionException e) {
            // The compiler's plugin reports it.
            return null;
        }
    }
}
