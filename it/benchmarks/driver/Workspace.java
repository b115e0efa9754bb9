package driver;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A scratch copy of the projects, and the processes that run in it. */
final class Workspace {
    private static final List<String> NCCL = List.of("nccl=2.29.3.1=h8340e53_0", "libstdcxx=16.2.0=h934c35e_7");

    /** The example that is built for five targets. */
    static final String EXAMPLE = "everywhere";

    private final Path source;
    private final Path root;
    private final List<String> mavenArguments;
    private final Map<String, String> environment = new HashMap<>();
    private final Map<String, String> ncclEnvironment = new HashMap<>();

    /** Wall time, the largest resident size that any one process reached, and the processor time of all. */
    record Cost(double seconds, double megabytes, double processorSeconds) {}

    Workspace(Path source, Path root, List<String> mavenArguments) throws IOException {
        this.source = source;
        this.root = root;
        this.mavenArguments = mavenArguments;
        copy(source, root);
        copy(source.resolveSibling("examples").resolve(EXAMPLE), root.resolve(EXAMPLE));
    }

    private static void copy(Path source, Path root) throws IOException {
        try (Stream<Path> files = Files.walk(source)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                Path copy = root.resolve(source.relativize(file));
                if (!source.relativize(file).toString().contains("/target/")) {
                    Files.createDirectories(copy.getParent());
                    Files.copy(file, copy);
                }
            }
        }
    }

    Path path(String relative) {
        return root.resolve(relative);
    }

    /** Both sides then find CUDA and NCCL on the machine, by the same variables. */
    void provideNccl() throws IOException, InterruptedException {
        Path cuda = Path.of(System.getenv().getOrDefault("CUDA_HOME", "/usr/local/cuda"));
        if (!Files.exists(cuda.resolve("include/cuda_runtime_api.h"))) {
            throw new IllegalStateException(
                    "no CUDA toolkit in " + cuda + ": set CUDA_HOME, or leave nccl out of --libraries");
        }
        environment.put("CUDA_HOME", cuda.toString());
        if (System.getenv("NCCL_ROOT_DIR") != null) {
            return;
        }
        Path prefix = Path.of(
                        System.getenv().getOrDefault("XDG_CACHE_HOME", System.getProperty("user.home") + "/.cache"))
                .resolve("nativeports-tests/nccl-2.29.3");
        Path complete = prefix.resolve("complete");
        if (!Files.exists(complete)) {
            delete(prefix);
            List<String> command = new ArrayList<>(
                    List.of(source.resolveSibling("conda-prefix").toString(), prefix.toString(), "--no-deps"));
            command.addAll(NCCL);
            run("", command, Map.of());
            Files.createFile(complete);
        }
        environment.put("NCCL_ROOT_DIR", prefix.toString());
        // This NCCL needs a newer libstdc++ than the JVM may bring.
        ncclEnvironment.put("LD_PRELOAD", prefix.resolve("lib/libstdc++.so.6").toString());
    }

    Cost maven(String project, String... arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(
                List.of("/usr/bin/time", "-f", "%M %U %S", "-o", path("usage").toString(), "mvn", "-B"));
        command.add("-Dnativeports.cache=" + path("cache/" + project));
        command.add("-Dnativeports.sources=" + (project.equals(EXAMPLE) ? "conda" : "system"));
        command.addAll(mavenArguments);
        command.addAll(List.of(arguments));
        long start = System.nanoTime();
        run(project, command, project.endsWith("/nccl") ? ncclEnvironment : Map.of());
        double seconds = (System.nanoTime() - start) / 1e9;
        String[] used = Files.readString(path("usage")).strip().split(" ", -1);
        return new Cost(
                seconds, Double.parseDouble(used[0]) / 1024, Double.parseDouble(used[1]) + Double.parseDouble(used[2]));
    }

    /** Runs a program of the JDK on one library. */
    void jdk(String library, String program, String... arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(
                List.of(Path.of(System.getProperty("java.home"), "bin", program).toString()));
        command.addAll(List.of(arguments));
        run("", command, library.equals("nccl") ? ncclEnvironment : Map.of());
    }

    private void run(String folder, List<String> command, Map<String, String> variables)
            throws IOException, InterruptedException {
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(path(folder).toFile())
                .redirectErrorStream(true)
                .redirectOutput(path("log").toFile());
        builder.environment().putAll(environment);
        builder.environment().putAll(variables);
        if (builder.start().waitFor() != 0) {
            throw new IllegalStateException(String.join(" ", command) + " failed in " + folder + ":\n"
                    + new String(Files.readAllBytes(path("log")), StandardCharsets.UTF_8));
        }
    }

    static void delete(Path folder) throws IOException {
        if (Files.exists(folder)) {
            try (Stream<Path> files = Files.walk(folder)) {
                for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                    Files.delete(file);
                }
            }
        }
    }
}
