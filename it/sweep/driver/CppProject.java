package driver;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The folder in which one C++ library is bound and its program runs.
 *
 * @param commandLine what starts nativeports
 * @param cache the sweep's own, since the bindings in it are deleted
 */
record CppProject(CppLibrary library, Path folder, List<String> commandLine, Path cache) {
    private static final Pattern ERROR = Pattern.compile("error: |Exception|Error\\b|SIG[A-Z]+");

    /** Downloads and derives first, so that only generating and compiling the bindings is timed. */
    CppOutcome bind() throws IOException, InterruptedException {
        delete(folder);
        Files.createDirectories(folder);
        if (!nativeports("install", 20).succeeded()) {
            return new CppOutcome(fault("install"), 0, 0, CppCensus.NONE);
        }
        try (Stream<Path> parts = Files.list(cache)) {
            for (Path part : parts.toList()) {
                if (part.getFileName().toString().startsWith("bindings-")) {
                    delete(part);
                }
            }
        }
        Execution bind = nativeports("bind", 30);
        return bind.succeeded()
                ? new CppOutcome("", bind.seconds(), bind.megabytes(), CppCensus.of(folder))
                : new CppOutcome(fault("bind"), 0, 0, CppCensus.NONE);
    }

    /** Runs the library's program in an empty folder, and returns its fault or nothing. */
    String runProgram(Path sweep) throws IOException, InterruptedException {
        Path program = sweep.resolve("cpp/" + library.name() + ".java");
        if (!Files.exists(program)) {
            return "there is no " + program.getFileName();
        }
        Files.copy(program, folder.resolve("Job.java"), StandardCopyOption.REPLACE_EXISTING);
        Files.copy(sweep.resolve("Check.java"), folder.resolve("Check.java"), StandardCopyOption.REPLACE_EXISTING);
        Path scratch = folder.resolve("scratch");
        delete(scratch);
        Files.createDirectories(scratch);
        if (!nativeports("run", 30, "Job.java", scratch.toString()).succeeded()) {
            return fault("run");
        }
        return log("run").contains("checked: ") ? "" : "run: it checked nothing";
    }

    private Execution nativeports(String goal, int minutes, String... rest) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(commandLine);
        command.addAll(List.of(goal, "--cache", cache.toString()));
        library.requests().forEach(request -> command.addAll(List.of("--port", request)));
        command.addAll(List.of(rest));
        return Execution.of(command, folder.resolve(goal + ".log"), minutes);
    }

    private String fault(String goal) throws IOException {
        return goal + ": "
                + log(goal).lines().filter(ERROR.asPredicate()).findFirst().orElse("see " + goal + ".log");
    }

    private String log(String goal) throws IOException {
        return new String(Files.readAllBytes(folder.resolve(goal + ".log")), StandardCharsets.UTF_8);
    }

    private static void delete(Path tree) throws IOException {
        if (Files.exists(tree)) {
            try (Stream<Path> files = Files.walk(tree)) {
                for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                    Files.delete(file);
                }
            }
        }
    }
}
