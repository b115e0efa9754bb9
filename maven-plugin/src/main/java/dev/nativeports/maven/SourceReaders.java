package dev.nativeports.maven;

import java.util.regex.Pattern;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.project.MavenProject;

/** The plugins that read a project's source roots to make a sources jar or Javadoc. */
public final class SourceReaders {
    private static final Pattern PLUGIN =
            Pattern.compile("org[.]apache[.]maven[.]plugins:maven-(source|javadoc)-plugin");
    private static final Pattern GOAL = Pattern.compile("(source|javadoc|" + PLUGIN.pattern() + "):.*");

    private SourceReaders() {}

    /** Whether the command line names one, or the POM or an active profile gives one an execution. */
    public static boolean mayRun(MavenSession session, MavenProject project) {
        return session.getGoals().stream().anyMatch(GOAL.asMatchPredicate())
                || project.getBuildPlugins().stream()
                        .anyMatch(plugin -> PLUGIN.matcher(plugin.getKey()).matches()
                                && !plugin.getExecutions().isEmpty());
    }
}
