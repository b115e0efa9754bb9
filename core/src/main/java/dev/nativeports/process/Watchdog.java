package dev.nativeports.process;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Ends child processes when Maven ends. A JVM that is killed runs no hook, so a shell outside it holds the list and acts
 * when its pipe closes. Where there is {@code setsid}, each child leads a process group and its descendants end too.
 */
final class Watchdog {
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

    private static final Set<Process> RUNNING = ConcurrentHashMap.newKeySet();
    private static @Nullable Process shell;

    static {
        try {
            Runtime.getRuntime().addShutdownHook(new Thread(() -> RUNNING.forEach(Watchdog::kill)));
        } catch (IllegalStateException e) {
            // The JVM is already ending, and the shell sees to the rest.
        }
    }

    private Watchdog() {}

    static Process start(ProcessBuilder builder) throws IOException {
        // A program that cannot start must fail here, and not as an exit code of setsid.
        if (startShell() && canStart(builder)) {
            builder.command().addAll(0, OWN_GROUP);
        }
        Process process = builder.start();
        RUNNING.add(process);
        tell("start", process);
        return process;
    }

    /** Ends the process, if it still runs, and whatever it left behind. */
    static void end(Process process) {
        kill(process);
        tell("end", process);
        RUNNING.remove(process);
    }

    private static void kill(Process process) {
        if (process.isAlive()) {
            List<ProcessHandle> descendants = process.descendants().toList();
            process.destroyForcibly();
            descendants.forEach(ProcessHandle::destroyForcibly);
        }
    }

    /** Also gives the program its full path, which Java takes from its own PATH and setsid would from the child's. */
    private static boolean canStart(ProcessBuilder builder) {
        String name = builder.command().get(0);
        Stream<File> places = name.contains("/")
                ? Stream.of(name.startsWith("/") ? new File(name) : new File(builder.directory(), name))
                : Arrays.stream(System.getenv().getOrDefault("PATH", "").split(":", -1))
                        .filter(folder -> !folder.isEmpty())
                        .map(folder -> new File(folder, name));
        Optional<File> program =
                places.filter(file -> file.isFile() && file.canExecute()).findFirst();
        program.ifPresent(file -> builder.command().set(0, file.getAbsolutePath()));
        return program.isPresent();
    }

    private static synchronized boolean startShell() {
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

    private static synchronized void tell(String event, Process process) {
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
