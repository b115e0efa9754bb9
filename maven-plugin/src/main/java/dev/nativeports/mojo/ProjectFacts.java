package dev.nativeports.mojo;

import dev.nativeports.api.Application;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.model.License;
import org.apache.maven.project.MavenProject;
import org.jspecify.annotations.Nullable;

/** Reads what packages and bills of materials say about a project from its POM. */
final class ProjectFacts {
    private ProjectFacts() {}

    static Application of(MavenProject project, @Nullable String mainClass) {
        Path built = project.getArtifact().getFile() == null
                ? Path.of(project.getBuild().getDirectory(), project.getBuild().getFinalName() + ".jar")
                : project.getArtifact().getFile().toPath();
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
                Files.isRegularFile(built) && built.toString().endsWith(".jar") ? built : null,
                project.getArtifacts().stream()
                        .filter(artifact -> artifact.getArtifactHandler().isAddedToClasspath())
                        .filter(artifact -> List.of(Artifact.SCOPE_COMPILE, Artifact.SCOPE_RUNTIME)
                                .contains(artifact.getScope()))
                        .flatMap(artifact -> Stream.ofNullable(artifact.getFile()))
                        .map(File::toPath)
                        .toList(),
                mainClass,
                project.getBasedir().toPath().resolve("src/main/debian"));
    }
}
