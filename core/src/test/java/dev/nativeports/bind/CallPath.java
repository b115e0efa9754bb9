package dev.nativeports.bind;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.nativeports.process.Command;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The ways in which bindings reach members and are called back. */
enum CallPath {
    JNI(false, "never"),
    UNSAFE(false, "always"),
    FOREIGN(true, "always"),
    /** As a user's program goes: through JNI at first. */
    JNI_THEN_UNSAFE(false, ""),
    JNI_THEN_FOREIGN(true, "");

    static final String JAVA =
            Path.of(System.getProperty("java.home"), "bin", "java").toString();

    private final boolean newest;
    private final String choice;

    CallPath(boolean newest, String choice) {
        this.newest = newest;
        this.choice = choice;
    }

    /** Those on which every program runs. The quick tier needs no second JDK. */
    static List<CallPath> forEveryProgram() {
        return System.getProperty("tests.whole") == null ? List.of(JNI_THEN_UNSAFE) : List.of(JNI, UNSAFE, FOREIGN);
    }

    /** The command, with the JVM that it starts set to this path. */
    Command of(Command command) {
        List<String> arguments = new ArrayList<>(command.arguments());
        int java = arguments.indexOf(JAVA);
        if (newest) {
            String home = System.getenv("JAVA25_HOME");
            assumeTrue(home != null, "JAVA25_HOME names no JDK 25");
            arguments.set(java, Path.of(home, "bin", "java").toString());
        }
        arguments.add(java + 1, "-Dnativeports.fastPath=" + choice);
        return new Command(arguments, command.directory(), command.environment(), command.limit(), command.log());
    }
}
