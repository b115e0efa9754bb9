package dev.nativeports.process;

import dev.nativeports.api.BuildSession;
import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Ends child processes when their build or the JVM ends. A JVM that is killed runs no hook, so a shell outside it holds the list and acts
 * when its pipe closes. Where there is {@code setsid}, each child leads a process group and its descendants end too.
 */
final class Watchdog implements BuildSession.Resource {
    private static final String SCRIPT = """
            trap '' HUP INT TERM
            live=
            while read -r event pid; do
              if [ "$event" = start ]; then live="$live $pid"; continue; fi
              kill -s KILL -- "-$pid"
              rest=
              for other in $live; do [ "$other" = "$pid" ] || rest="$rest $other"; done
              live=$rest
            done
            for pid in $live; do kill -s KILL -- "-$pid"; kill -s KILL "$pid"; done
            """;

    private static final List<String> OWN_GROUP = Stream.of("/usr/bin/setsid", "/bin/setsid")
            .filter(file -> Files.isExecutable(Path.of(file)))
            .limit(1)
            .toList();

    private final Set<Process> running = ConcurrentHashMap.newKeySet();
    private final Thread hook = new Thread(() -> running.forEach(Watchdog::kill));
    private @Nullable Process shell;

    Watchdog() {
        try {
            Runtime.getRuntime().addShutdownHook(hook);
        } catch (IllegalStateException e) {
            // The JVM is already ending, and the shell sees to the rest.
        }
    }

    /** {@code path} is the build's PATH. With none, Java seeks the program as it always does. */
    Process start(ProcessBuilder builder, @Nullable String path) throws IOException {
        // A program that cannot start must fail here, and not as an exit code of setsid.
        if (locate(builder, path) && startShell()) {
            builder.command().addAll(0, OWN_GROUP);
        }
        if (EnvironmentSyntax.HOST.windows()) {
            EnvironmentSyntax.HOST.openPath(
                    builder.environment(), builder.command().get(0));
            builder.command(WindowsCommandLine.escaped(builder.command(), Machine.escapesArguments()));
        }
        Process process = builder.start();
        running.add(process);
        tell("start", process);
        return process;
    }

    /** Leaves a daemon with no process and no hook of this build. */
    @Override
    public synchronized void close() {
        running.forEach(Watchdog::kill);
        try {
            if (shell != null) {
                shell.getOutputStream().close();
            }
            Runtime.getRuntime().removeShutdownHook(hook);
        } catch (IOException | IllegalStateException e) {
            // The shell has ended already, or the JVM is ending.
        }
    }

    /** Ends the process, if it still runs, and whatever it left behind. */
    void end(Process process) {
        kill(process);
        tell("end", process);
        running.remove(process);
    }

    private static void kill(Process process) {
        if (process.isAlive()) {
            List<ProcessHandle> descendants = process.descendants().toList();
            process.destroyForcibly();
            descendants.forEach(ProcessHandle::destroyForcibly);
        }
    }

    /**
     * Gives the program its full path, and says whether it is there. Java would search the PATH of its own process,
     * which in a daemon is not the build's, and setsid that of the child.
     */
    private static boolean locate(ProcessBuilder builder, @Nullable String path) throws IOException {
        String name = builder.command().get(0);
        boolean bare = !name.contains("/") && !name.contains(File.separator);
        if (bare && path == null) {
            return false;
        }
        Stream<String> places = bare
                ? EnvironmentSyntax.HOST.items(String.valueOf(path)).stream()
                        .flatMap(folder -> EnvironmentSyntax.HOST.fileNames(name, Optional::empty).stream()
                                .map(file -> folder + File.separator + file))
                : Stream.of(name);
        Optional<File> program = places.map(
                        place -> new File(place).isAbsolute() ? new File(place) : new File(builder.directory(), place))
                .filter(file -> file.isFile() && file.canExecute())
                .findFirst();
        if (bare && program.isEmpty() && !Machine.isInherited("PATH", String.valueOf(path))) {
            throw new FileNotFoundException("there is no " + name + " on the PATH");
        }
        program.ifPresent(file -> builder.command().set(0, file.getAbsolutePath()));
        return program.isPresent();
    }

    private synchronized boolean startShell() {
        if (File.separatorChar == '/' && (shell == null || !shell.isAlive())) {
            try {
                ProcessBuilder builder = new ProcessBuilder("/bin/sh", "-c", SCRIPT, "nativeports-watchdog")
                        .directory(new File("/"))
                        .redirectErrorStream(true)
                        .redirectOutput(ProcessBuilder.Redirect.DISCARD);
                builder.command().addAll(0, OWN_GROUP);
                builder.environment().clear();
                shell = builder.start();
            } catch (IOException e) {
                shell = null;
            }
        }
        return shell != null;
    }

    private synchronized void tell(String event, Process process) {
        if (shell != null) {
            try {
                shell.getOutputStream().write((event + " " + process.pid() + "\n").getBytes(StandardCharsets.US_ASCII));
                shell.getOutputStream().flush();
            } catch (IOException e) {
                // The next command starts a new shell.
                shell = null;
            }
        }
    }
}
