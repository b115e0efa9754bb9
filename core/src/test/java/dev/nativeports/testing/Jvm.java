package dev.nativeports.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;

/** Other JVMs on the tests' class path, and waiting for what they do. */
public final class Jvm {
    private Jvm() {}

    /** Starts a class, with both output streams on one pipe. */
    public static Process start(Class<?> main, Object... arguments) throws IOException {
        return new ProcessBuilder(command(main, arguments))
                .redirectErrorStream(true)
                .start();
    }

    public static List<String> command(Class<?> main, Object... arguments) {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-cp",
                System.getProperty("java.class.path"),
                main.getName()));
        Stream.of(arguments).map(String::valueOf).forEach(command::add);
        return command;
    }

    /** Waits, for a minute at most, until the condition holds. */
    public static void await(String what, Callable<Boolean> condition) throws Exception {
        for (int polls = 0; !condition.call(); polls++) {
            assertThat(polls).as("polls while waiting until " + what).isLessThan(3000);
            Thread.sleep(20);
        }
    }
}
