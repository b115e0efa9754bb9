package dev.nativeports.process;

import dev.nativeports.model.ErrorKind;
import dev.nativeports.model.Log;
import dev.nativeports.model.PortException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Runs child processes. Each has a time limit, and none outlives Maven. */
public final class Commands {
    private final Machine machine;
    private final Log log;

    public Commands(Machine machine, Log log) {
        this.machine = machine;
        this.log = log;
    }

    /** How a command ended. For a logged command, {@code err} is the log. */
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

    /** Runs a command to its end. It throws only when the command cannot start or outlasts its limit. */
    public Result run(Command command) {
        log.debug("running " + command);
        ProcessBuilder builder = new ProcessBuilder(command.arguments());
        builder.environment().keySet().retainAll(machine.environment().keySet());
        builder.environment().putAll(machine.environment());
        command.environment()
                .forEach(
                        (name, value) -> builder.environment().compute(name, (k, v) -> value.isEmpty() ? null : value));
        if (command.directory() != null) {
            builder.directory(command.directory().toFile());
        }
        Path logFile = command.log();
        if (logFile != null) {
            builder.redirectErrorStream(true).redirectOutput(ProcessBuilder.Redirect.appendTo(logFile.toFile()));
        }
        Process process;
        try {
            process = builder.start();
        } catch (IOException e) {
            throw new PortException(
                            ErrorKind.TOOL_MISSING,
                            "could not start " + command.arguments().get(0),
                            e)
                    .evidence(String.valueOf(e.getMessage()))
                    .hint("install it, or put it on the PATH");
        }
        Thread reaper = new Thread(() -> kill(process));
        Runtime.getRuntime().addShutdownHook(reaper);
        try {
            process.getOutputStream().close();
            CompletableFuture<String> out = drain(process.getInputStream());
            CompletableFuture<String> err = drain(process.getErrorStream());
            if (!process.waitFor(command.limit().toMillis(), TimeUnit.MILLISECONDS)) {
                throw new PortException(
                                ErrorKind.TOOL_FAILED,
                                command + " did not end within "
                                        + command.limit().toSeconds() + " s")
                        .hint("run it by hand to see what it waits for");
            }
            return new Result(
                    process.exitValue(),
                    out.join(),
                    logFile == null ? err.join() : new String(Files.readAllBytes(logFile), StandardCharsets.UTF_8));
        } catch (IOException e) {
            throw PortException.io("read the output of " + command, e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new PortException(ErrorKind.TOOL_FAILED, command + " was interrupted", e);
        } finally {
            kill(process);
            Runtime.getRuntime().removeShutdownHook(reaper);
        }
    }

    private static void kill(Process process) {
        if (process.isAlive()) {
            process.descendants().forEach(ProcessHandle::destroyForcibly);
            process.destroyForcibly();
        }
    }

    private static CompletableFuture<String> drain(InputStream stream) {
        return CompletableFuture.supplyAsync(
                () -> {
                    try (stream) {
                        return new String(stream.readAllBytes(), StandardCharsets.UTF_8);
                    } catch (IOException e) {
                        return "";
                    }
                },
                task -> {
                    Thread reader = new Thread(task, "nativeports-output");
                    reader.setDaemon(true);
                    reader.start();
                });
    }
}
