package dev.nativeports.process;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.Log;
import dev.nativeports.api.PortException;
import dev.nativeports.diagnostic.Io;
import dev.nativeports.secret.SecretVariables;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Runs child processes. Each has a time limit, and none outlives the build. */
public final class Commands {
    /** How much of the end of a log is read back. */
    static final int LOG_TAIL_BYTES = 256 << 10;

    static final int MAX_OUTPUT_BYTES = 64 << 20;
    private static final long LONGEST_PAUSE_MILLIS = 16;

    private final Machine machine;
    private final Log log;

    public Commands(Machine machine, Log log) {
        this.machine = machine;
        this.log = log;
    }

    /** The machine whose variables and programs the commands get. */
    public Machine machine() {
        return machine;
    }

    public Log log() {
        return log;
    }

    /** How a command ended. For a logged command, {@code err} is the end of what it logged. */
    public record Result(int exitCode, String out, String err) {
        public boolean ok() {
            return exitCode == 0;
        }

        public List<String> lastLines(int count) {
            List<String> lines = (err.isBlank() ? out : err).lines().toList();
            return lines.subList(Math.max(0, lines.size() - count), lines.size());
        }
    }

    /** Runs a command that must succeed. {@code purpose} completes "could not …". */
    public Result check(Command command, String purpose) {
        Result result = run(command);
        if (!result.ok()) {
            PortException failure = new PortException(ErrorKind.TOOL_FAILED, "could not " + purpose)
                    .evidence(command + " exited with " + result.exitCode())
                    .evidence(result.lastLines(20));
            throw command.log() == null ? failure : failure.hint("the whole log is in " + command.log());
        }
        return result;
    }

    /** Runs a command to its end. It throws only when the command cannot start or goes beyond a limit. */
    public Result run(Command command) {
        log.debug("running " + command);
        Path logFile = command.log();
        long logged = logFile == null ? 0 : logFile.toFile().length();
        Watchdog watchdog = machine.session().resource(Watchdog.class, Watchdog::new);
        Process process = start(command, watchdog);
        try (InputStream outPipe = process.getInputStream();
                InputStream errPipe = process.getErrorStream()) {
            process.getOutputStream().close();
            ByteArrayOutputStream out = new ByteArrayOutputStream();
            ByteArrayOutputStream err = new ByteArrayOutputStream();
            Duration limit = command.limit();
            long started = System.nanoTime();
            // Reading only what is there never blocks, even when a grandchild keeps the pipes open.
            boolean ended = false;
            for (long pause = 0; !ended; ) {
                ended = process.waitFor(pause, TimeUnit.MILLISECONDS);
                boolean busy = drain(outPipe, out) + drain(errPipe, err) > 0;
                pause = busy ? 0 : Math.min(LONGEST_PAUSE_MILLIS, 2 * pause + 1);
                if (out.size() + err.size() > MAX_OUTPUT_BYTES) {
                    throw stopped(command, "wrote more than the limit of " + (MAX_OUTPUT_BYTES >> 20) + " MiB");
                } else if (!ended && System.nanoTime() - started > limit.toNanos()) {
                    throw stopped(command, "did not end within " + limit.toSeconds() + " s")
                            .evidence(quotable(command, result(-1, out, err, logFile, logged))
                                    .lastLines(10))
                            .hint("run it by hand to see what it waits for");
                }
            }
            Result result = result(process.exitValue(), out, err, logFile, logged);
            return result.ok() ? result : quotable(command, result);
        } catch (IOException e) {
            throw PortException.io("read the output of " + command, e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new PortException(ErrorKind.TOOL_FAILED, command + " was interrupted", e);
        } finally {
            watchdog.end(process);
        }
    }

    /** Errors quote what a failed command wrote. */
    private static Result quotable(Command command, Result result) {
        return new Result(
                result.exitCode(), command.withoutSecrets(result.out()), command.withoutSecrets(result.err()));
    }

    private static PortException stopped(Command command, String why) {
        return new PortException(ErrorKind.TOOL_FAILED, command + " " + why);
    }

    private Process start(Command command, Watchdog watchdog) {
        ProcessBuilder builder = new ProcessBuilder(new ArrayList<>(command.arguments()));
        Map<String, String> environment = builder.environment();
        environment.keySet().retainAll(machine.environment().keySet());
        machine.environment().forEach((name, value) -> {
            // An inherited value keeps its bytes, which the JVM's encoding may be unable to write back.
            if (!Machine.isInherited(name, value)) {
                environment.put(name, value);
            }
        });
        SecretVariables.ALL.forEach(environment::remove);
        command.environment().forEach((name, value) -> EnvironmentSyntax.HOST.set(environment, name, value));
        Path directory = Objects.requireNonNullElse(command.directory(), machine.workingDirectory());
        // The process's own is inherited, for the same reason.
        if (!directory.equals(Path.of("").toAbsolutePath())) {
            builder.directory(directory.toFile());
        }
        Path logFile = command.log();
        if (logFile != null) {
            Io.run("write the log " + logFile, () -> {
                Files.createDirectories(logFile.toAbsolutePath().resolveSibling(""));
                Files.write(logFile, new byte[0], StandardOpenOption.CREATE, StandardOpenOption.APPEND);
            });
            builder.redirectErrorStream(true).redirectOutput(ProcessBuilder.Redirect.appendTo(logFile.toFile()));
        }
        try {
            return watchdog.start(builder, machine.environment().get("PATH"));
        } catch (IOException e) {
            String program = command.arguments().get(0);
            throw new PortException(ErrorKind.TOOL_MISSING, "could not start " + program, e)
                    .evidence(String.valueOf(e.getMessage()))
                    .hint("install it, or put it on the PATH");
        }
    }

    private static int drain(InputStream pipe, ByteArrayOutputStream sink) throws IOException {
        // On Windows standard error is a FileInputStream, whose readNBytes(int) asks a pipe for its position.
        byte[] ready = new byte[pipe.available()];
        int count = pipe.readNBytes(ready, 0, ready.length);
        sink.write(ready, 0, count);
        return count;
    }

    private static Result result(
            int exitCode, ByteArrayOutputStream out, ByteArrayOutputStream err, @Nullable Path logFile, long from)
            throws IOException {
        if (logFile == null) {
            return new Result(exitCode, ToolOutput.text(out.toByteArray()), ToolOutput.text(err.toByteArray()));
        }
        try (InputStream in = Files.newInputStream(logFile)) {
            long size = Files.size(logFile);
            in.skipNBytes(Math.max(Math.min(from, size), size - LOG_TAIL_BYTES));
            return new Result(exitCode, "", ToolOutput.text(in.readNBytes(LOG_TAIL_BYTES)));
        }
    }
}
