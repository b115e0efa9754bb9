package dev.nativeports.maven;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.PortException;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.maven.RepositoryUtils;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.project.DefaultDependencyResolutionRequest;
import org.apache.maven.project.DependencyResolutionException;
import org.apache.maven.project.MavenProject;
import org.apache.maven.project.ProjectDependenciesResolver;
import org.eclipse.aether.RepositorySystem;
import org.eclipse.aether.graph.DependencyNode;
import org.eclipse.aether.resolution.ArtifactRequest;
import org.eclipse.aether.resolution.ArtifactResolutionException;
import org.jspecify.annotations.Nullable;

/**
 * The files that a module ships with its own. Maven resolves them only for the module that a goal starts in, and does
 * not see the jar that an earlier run left in another module, so they are resolved here.
 */
public final class DependencyFiles {
    private static final String STAND_IN = DependencyFiles.class.getName();
    private static final Set<String> SHIPPED = Set.of(Artifact.SCOPE_COMPILE, Artifact.SCOPE_RUNTIME);
    private static final Set<String> COMPILED =
            Set.of(Artifact.SCOPE_COMPILE, Artifact.SCOPE_PROVIDED, Artifact.SCOPE_SYSTEM);

    private final MavenSession session;
    private final MavenProject project;
    private final RepositorySystem system;
    private final ProjectDependenciesResolver resolver;
    private @Nullable Collection<Artifact> collected;

    public DependencyFiles(
            MavenSession session, MavenProject project, RepositorySystem system, ProjectDependenciesResolver resolver) {
        this.session = session;
        this.project = project;
        this.system = system;
        this.resolver = resolver;
    }

    /** Leaves what the modules after this one can {@link #audited audit} while it has no jar. */
    public static void offerStandIn(MavenProject module, Path folder) {
        module.setContextValue(STAND_IN, folder);
    }

    /** The jars of the run-time class path, in order. */
    public List<Path> classPath() {
        return shipped()
                .filter(artifact -> artifact.getArtifactHandler().isAddedToClasspath())
                .map(artifact -> built(artifact).orElseGet(() -> published(artifact)))
                .toList();
    }

    /** Every archive among the run-time dependencies, a war too. */
    public List<Path> audited() {
        return shipped()
                .filter(artifact -> artifact.getArtifactHandler().isAddedToClasspath()
                        || artifact.getArtifactHandler().getExtension().matches("[jwear]ar|zip"))
                .map(artifact -> built(artifact).or(() -> standIn(artifact)).orElseGet(() -> published(artifact)))
                .distinct()
                .toList();
    }

    /** The compile dependencies, with the files of those modules that are built. */
    public List<Artifact> compiled() {
        List<Artifact> artifacts = new ArrayList<>();
        for (Artifact artifact : collect()) {
            if (COMPILED.contains(artifact.getScope())) {
                built(artifact).ifPresent(file -> artifact.setFile(file.toFile()));
                artifacts.add(artifact);
            }
        }
        return artifacts;
    }

    private Stream<Artifact> shipped() {
        return collect().stream().filter(artifact -> SHIPPED.contains(artifact.getScope()));
    }

    private Collection<Artifact> collect() {
        if (collected == null) {
            DefaultDependencyResolutionRequest request =
                    new DefaultDependencyResolutionRequest(project, session.getRepositorySession());
            request.setResolutionFilter((node, parents) -> false);
            try {
                DependencyNode graph = resolver.resolve(request).getDependencyGraph();
                collected = new LinkedHashSet<>();
                RepositoryUtils.toArtifacts(collected, graph.getChildren(), List.of(project.getId()), null);
            } catch (DependencyResolutionException e) {
                throw new PortException(
                                ErrorKind.DOWNLOAD_FAILED,
                                "the dependencies of " + project.getArtifactId() + " cannot be resolved",
                                e)
                        .evidence(String.valueOf(e.getMessage()))
                        .hint("check the module's <dependencies> and <repositories>");
            }
        }
        return collected;
    }

    /** What a module of this build has packaged, in this run or an earlier one. */
    private Optional<Path> built(Artifact artifact) {
        String classifier = artifact.hasClassifier() ? "-" + artifact.getClassifier() : "";
        String ending = classifier + "." + artifact.getArtifactHandler().getExtension();
        return ReactorModules.making(artifact, session.getProjects())
                .flatMap(module -> Stream.concat(
                                Stream.concat(Stream.of(module.getArtifact()), module.getAttachedArtifacts().stream())
                                        .filter(made -> sameFile(made, artifact))
                                        .flatMap(made -> Stream.ofNullable(made.getFile()))
                                        .map(File::toPath),
                                Stream.of(Path.of(
                                        module.getBuild().getDirectory(),
                                        module.getBuild().getFinalName() + ending)))
                        .filter(Files::isRegularFile)
                        .findFirst());
    }

    private static boolean sameFile(Artifact one, Artifact other) {
        return one.getArtifactHandler()
                        .getExtension()
                        .equals(other.getArtifactHandler().getExtension())
                && (one.hasClassifier() ? one.getClassifier().equals(other.getClassifier()) : !other.hasClassifier());
    }

    private Optional<Path> standIn(Artifact artifact) {
        return ReactorModules.making(artifact, session.getProjects())
                .map(module -> (Path) module.getContextValue(STAND_IN));
    }

    private Path published(Artifact artifact) {
        try {
            Path file = resolve(artifact, session, project, system);
            if (Files.isRegularFile(file)) {
                return file;
            }
            throw missing(artifact).evidence("it is compiled, but not packaged");
        } catch (ArtifactResolutionException e) {
            throw missing(artifact).evidence(String.valueOf(e.getMessage()));
        }
    }

    private PortException missing(Artifact artifact) {
        return new PortException(
                        ErrorKind.NOT_FOUND,
                        project.getArtifactId() + " needs " + artifact.getId() + ", which has no file")
                .hint(
                        ReactorModules.making(artifact, session.getProjects()).isPresent()
                                ? "put package before the goal"
                                : "if it is a module of this build, run the goal at the root or add -am, or install that module first");
    }

    static Path resolve(Artifact artifact, MavenSession session, MavenProject project, RepositorySystem system)
            throws ArtifactResolutionException {
        ArtifactRequest request =
                new ArtifactRequest(RepositoryUtils.toArtifact(artifact), project.getRemoteProjectRepositories(), null);
        return system.resolveArtifact(session.getRepositorySession(), request)
                .getArtifact()
                .getFile()
                .toPath();
    }
}
