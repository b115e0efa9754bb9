package dev.nativeports.mojo;

import dev.nativeports.api.Application;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.model.License;
import org.apache.maven.project.MavenProject;
import org.jspecify.annotations.Nullable;

/** Reads what packages and bills of materials say about a project from its POM. */
final class ProjectFacts {
    private ProjectFacts() {}

    /** What the project has packaged, in this run or an earlier one. */
    static @Nullable Path archive(MavenProject project) {
        Artifact artifact = project.getArtifact();
        Path built = artifact.getFile() == null
                ? Path.of(
                        project.getBuild().getDirectory(),
                        project.getBuild().getFinalName() + "."
                                + artifact.getArtifactHandler().getExtension())
                : artifact.getFile().toPath();
        return Files.isRegularFile(built) && built.toString().matches(".*[.][jwear]ar") ? built : null;
    }

    static Application of(
            MavenProject project, @Nullable Path archive, List<Path> dependencies, @Nullable String mainClass) {
        return new Application(
                project.getGroupId(),
                project.getArtifactId(),
                project.getVersion(),
                project.getDescription(),
                project.getUrl(),
                project.getLicenses().stream()
                        .map(License::getName)
                        .filter(Objects::nonNull)
                        .toList(),
                archive,
                dependencies,
                mainClass,
                project.getBasedir().toPath().resolve("src/main/debian"));
    }
}
