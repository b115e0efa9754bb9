package dev.nativeports.api;

import java.nio.file.Path;
import java.util.Map;

/** What the engine needs of the program that runs it. That may be a daemon, so nothing here is taken from the process. */
public interface Host {
    /** Where goals report, in the host's syntax. The engine removes the secrets of URLs first. */
    Log log();

    /** The variables of whoever started the build. Child processes get these. */
    Map<String, String> environment();

    /** The absolute folder in which the build was started. */
    Path workingDirectory();

    /** The JDK that the project is compiled and tested with. */
    Jdk jdk();

    /** The build that this goal is a part of. */
    BuildSession session();

    /** The way to servers and Maven repositories. What it has to say goes to {@code log}. */
    Network network(Log log);

    /**
     * Called before the first file of the bindings changes in the class folder, and again after a build that was
     * killed. Classes that were compiled against them are stale from then on, since constants are inlined.
     */
    default void bindingsWillChange() {}

    /** An installed JDK. */
    record Jdk(Path home, String version) {
        /** The one that runs this process. */
        public static Jdk running() {
            return new Jdk(
                    Path.of(System.getProperty("java.home")), Runtime.version().toString());
        }
    }
}
