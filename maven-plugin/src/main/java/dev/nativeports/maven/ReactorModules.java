package dev.nativeports.maven;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.model.Build;
import org.apache.maven.project.MavenProject;

/** The modules of a reactor, those that {@code -pl} leaves out too. */
public final class ReactorModules {
    private ReactorModules() {}

    /** Those that depend on a project, directly or through other modules, in any scope. */
    public static List<MavenProject> dependingOn(MavenProject project, MavenSession session) {
        // An IDE's session has no such list.
        List<MavenProject> all = session.getAllProjects() == null ? List.of() : session.getAllProjects();
        List<MavenProject> found = new ArrayList<>(List.of(project));
        for (int i = 0; i < found.size(); i++) {
            for (MavenProject module : all) {
                if (dependsOn(module, found.get(i)) && !found.contains(module)) {
                    found.add(module);
                }
            }
        }
        return found.subList(1, found.size());
    }

    /** The module that makes an artifact. */
    static Optional<MavenProject> making(Artifact artifact, List<MavenProject> modules) {
        return modules.stream()
                .filter(module -> module.getGroupId().equals(artifact.getGroupId())
                        && module.getArtifactId().equals(artifact.getArtifactId())
                        && module.getVersion().equals(artifact.getBaseVersion()))
                .findFirst();
    }

    public static Recompilation.Output output(MavenProject module) {
        Path base = module.getBasedir().toPath().toAbsolutePath();
        Build build = module.getBuild();
        return new Recompilation.Output(
                base.resolve(build.getDirectory()).normalize(),
                base.resolve(build.getOutputDirectory()).normalize(),
                base.resolve(build.getTestOutputDirectory()).normalize());
    }

    /** The version is not compared, since it may be a range. */
    private static boolean dependsOn(MavenProject module, MavenProject other) {
        return module.getDependencies().stream()
                .anyMatch(dependency -> dependency.getArtifactId().equals(other.getArtifactId())
                        && dependency.getGroupId().equals(other.getGroupId()));
    }
}
