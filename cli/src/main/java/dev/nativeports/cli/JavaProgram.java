package dev.nativeports.cli;

import dev.nativeports.api.BuildSession;
import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.Hint;
import dev.nativeports.api.Host;
import dev.nativeports.api.PortException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A Java file that is compiled into a temporary folder, and run in a JVM of its own. */
final class JavaProgram {
    private final Path source;
    private final List<Path> libraries;
    private final Path folder;

    /** {@code classPaths} are as for {@code java -cp}, and start at {@code folder}, where the program runs. */
    JavaProgram(Path source, List<String> classPaths, Path folder) {
        if (!Files.isRegularFile(source)) {
            throw new PortException(ErrorKind.INVALID_REQUEST, "there is no file " + source)
                    .hint("put the Java file after the options, as in "
                            + Examples.of(Commands.RUN).get(0));
        }
        this.source = source;
        this.folder = folder;
        this.libraries = classPaths.stream()
                .flatMap(path -> Stream.of(path.split(File.pathSeparator, -1)))
                .filter(entry -> !entry.isEmpty())
                .flatMap(this::entries)
                .toList();
    }

    private Stream<Path> entries(String entry) {
        boolean allJars = entry.matches("(.*[/\\\\])?[*]");
        Path path = folder.resolve(allJars ? entry.substring(0, entry.length() - 1) : entry);
        if (!Files.exists(path)) {
            throw new PortException(ErrorKind.INVALID_REQUEST, "there is no " + path).hint("check --class-path");
        }
        return allJars
                ? Stream.ofNullable(path.toFile().listFiles())
                        .flatMap(Stream::of)
                        .map(File::toPath)
                        .filter(file -> file.toString().endsWith(".jar"))
                        .sorted()
                : Stream.of(path);
    }

    /** Returns the program's exit code. */
    int run(List<Path> bindings, List<String> jvmOptions, List<String> arguments, BuildSession session) {
        try {
            Launch launch = session.resource(Launch.class, Launch::new);
            Path classes = launch.classes();
            List<Path> classPath = new ArrayList<>(List.of(classes));
            classPath.addAll(bindings);
            classPath.addAll(libraries);
            classPath.forEach(JavaProgram::requireWhole);
            String mainClass = new SourceCompiler(source, classPath).compileInto(classes);
            List<String> command = new ArrayList<>(List.of(
                    Host.Jdk.running().home().resolve("bin/java").toString(), "--enable-native-access=ALL-UNNAMED"));
            command.addAll(jvmOptions);
            command.addAll(List.of(
                    "-cp",
                    classPath.stream().map(Path::toString).collect(Collectors.joining(File.pathSeparator)),
                    mainClass));
            command.addAll(arguments);
            if (WindowsArguments.needEscaping()) {
                command.subList(1, command.size()).replaceAll(WindowsArguments::escaped);
            }
            return launch.start(new ProcessBuilder(command)
                            .directory(folder.toFile())
                            .inheritIO())
                    .waitFor();
        } catch (IOException e) {
            throw PortException.io("run " + source, e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return ExitCode.FAILED.number();
        }
    }

    private static void requireWhole(Path entry) {
        if (entry.toString().contains(File.pathSeparator)) {
            throw new PortException(ErrorKind.INVALID_REQUEST, "a class path cannot hold " + entry)
                    .evidence("Java would split it at the '" + File.pathSeparator + "'")
                    .hint("use a folder without one; for the bindings, name it with ", Hint.option("cache", "FOLDER"));
        }
    }

    /** The process and its classes, which end with this process. */
    private static final class Launch implements BuildSession.Resource {
        private @Nullable Path classes;
        private @Nullable Process process;

        synchronized Path classes() throws IOException {
            classes = Files.createTempDirectory("nativeports-run");
            return classes;
        }

        synchronized Process start(ProcessBuilder builder) throws IOException {
            process = builder.start();
            return process;
        }

        /** The program's shutdown hooks may still load its classes. */
        @Override
        public synchronized void close() {
            if (process != null) {
                process.destroy();
                process.onExit().join();
            }
            if (classes != null) {
                try (Stream<Path> files = Files.walk(classes)) {
                    files.sorted(Comparator.reverseOrder()).map(Path::toFile).forEach(File::delete);
                } catch (IOException e) {
                    // The system clears its temporary folder.
                }
            }
        }
    }
}
