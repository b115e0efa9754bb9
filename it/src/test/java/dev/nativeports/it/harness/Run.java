package dev.nativeports.it.harness;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** A child process, with both of its output streams in one log. */
public final class Run {
    private static final Duration LIMIT = Duration.ofMinutes(9);

    private final List<String> command;
    private final Process process;
    private final Path log;

    /** Starts the command. An empty value in {@code environment} unsets the variable. */
    public Run(Path folder, Map<String, String> environment, List<String> command) throws IOException {
        this.command = command;
        log = Files.createTempFile(Files.createDirectories(Checkout.ROOT.resolve("it/target/logs")), "run", ".log");
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        environment.forEach(
                (name, value) -> builder.environment().compute(name, (k, v) -> value.isEmpty() ? null : value));
        process = builder.start();
        process.getOutputStream().close();
    }

    public static Run of(Path folder, String... command) throws IOException {
        return new Run(folder, Map.of(), List.of(command));
    }

    public Process process() {
        return process;
    }

    /** The output so far, without the lines that only a slow step brings. */
    public String output() throws IOException {
        return timedOutput().replaceAll("(?m)^\\[INFO] still working after .*\\R", "");
    }

    public String timedOutput() throws IOException {
        return new String(Files.readAllBytes(log), StandardCharsets.UTF_8);
    }

    public int exitCode() throws IOException, InterruptedException {
        if (!process.waitFor(LIMIT.toSeconds(), TimeUnit.SECONDS)) {
            process.descendants().forEach(ProcessHandle::destroyForcibly);
            process.destroyForcibly();
            throw new AssertionError(command + " did not end:\n" + output());
        }
        return process.exitValue();
    }

    /** Waits for success and returns the output. */
    public String succeeds() throws IOException, InterruptedException {
        if (exitCode() != 0) {
            throw new AssertionError(command + " failed:\n" + output());
        }
        return output();
    }

    /** Waits for a failure with no stack trace, and returns the output. */
    public String fails() throws IOException, InterruptedException {
        assertThat(exitCode()).as("exit code of %s:%n%s", command, output()).isNotZero();
        assertThat(output()).doesNotContain("\tat dev.nativeports", "    at dev.nativeports");
        return output();
    }
}
