package dev.nativeports.maven;

import dev.nativeports.api.Options;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.project.MavenProject;
import org.eclipse.aether.RepositorySystem;
import org.eclipse.aether.resolution.ArtifactResolutionException;
import org.jspecify.annotations.Nullable;

/**
 * The files of a project's dependencies. Maven would refuse to run a goal that demands them while a module of the
 * reactor is not compiled yet, so they are resolved here, and one that cannot be had is passed over.
 */
public final class CompileClassPath {
    private static final String RUNTIME = "dev.nativeports:nativeports-runtime";

    private final MavenSession session;
    private final MavenProject project;
    private final RepositorySystem system;

    public CompileClassPath(MavenSession session, MavenProject project, RepositorySystem system) {
        this.session = session;
        this.project = project;
        this.system = system;
    }

    public void addTo(Options.Builder options, Collection<Artifact> dependencies) {
        options.classPath(files(dependencies));
        files(dependencies.stream()
                        .filter(artifact -> (artifact.getGroupId() + ":" + artifact.getArtifactId()).equals(RUNTIME))
                        .toList())
                .forEach(options::runtimeJar);
    }

    /** Those that may have ports. */
    public List<Path> files(Collection<Artifact> dependencies) {
        return dependencies.stream()
                .filter(artifact -> artifact.getArtifactHandler().isAddedToClasspath()
                        && !artifact.getGroupId().equals("org.bytedeco"))
                .flatMap(artifact -> Stream.ofNullable(file(artifact)))
                .toList();
    }

    private @Nullable Path file(Artifact artifact) {
        if (artifact.getFile() != null) {
            return artifact.getFile().toPath();
        }
        Optional<MavenProject> module = ReactorModules.making(artifact, session.getProjects());
        if (module.isPresent()) {
            return Path.of(module.get().getBuild().getOutputDirectory());
        }
        try {
            return DependencyFiles.resolve(artifact, session, project, system);
        } catch (ArtifactResolutionException e) {
            // The compiler's plugin reports it.
            return null;
        }
    }
}
