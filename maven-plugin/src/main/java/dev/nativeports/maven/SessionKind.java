package dev.nativeports.maven;

import java.util.List;
import java.util.regex.Pattern;
import org.apache.maven.execution.MavenSession;

/** Who runs Maven, and so who compiles the project and copies its resources. */
public enum SessionKind {
    /** Maven does, also when an IDE hands its build over. */
    BUILD,

    /** Eclipse compiles, and m2e runs the goals after it. */
    ECLIPSE,

    /** The model is read for a tool that builds by itself and runs no goal for it, as IntelliJ IDEA does. */
    IMPORT;

    private static final Pattern HELP =
            Pattern.compile("(help|org[.]apache[.]maven[.]plugins:maven-help-plugin)(:.+)?:(effective-pom|evaluate)");
    private static final List<String> EARLY_PHASES = List.of("clean", "validate", "initialize", "generate-sources");

    public static SessionKind of(MavenSession session) {
        if (session.getUserProperties().containsKey("m2e.version")) {
            return ECLIPSE;
        }
        // A build that IDEA starts has only idea.version.
        return session.getSystemProperties().containsKey("idea.maven.embedder.version")
                        || showsModel(session.getGoals())
                ? IMPORT
                : BUILD;
    }

    private static boolean showsModel(List<String> goals) {
        boolean shows = false;
        for (String goal : goals) {
            if (HELP.matcher(goal).matches()) {
                shows = true;
            } else if (!EARLY_PHASES.contains(goal)) {
                return false;
            }
        }
        return shows;
    }
}
