package dev.nativeports.bind.compile;

import java.io.IOException;
import java.io.StringWriter;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/** One run of the JDK's compiler, for Java 8 and later. As a program it needs no other class of ours. */
record Javac(List<Path> files, List<Path> sourcePath, List<Path> classPath, Path classes) {
    /** The exit status after an error in the sources. */
    static final int REFUSED = 65;

    private static final List<String> OPTIONS = List.of(
            "-source",
            "8",
            "-target",
            "8",
            "-g:source",
            "-proc:none",
            "-implicit:none",
            "-Xprefer:source",
            "-nowarn",
            "-Xlint:none");

    /** Its argument is a file that {@link #text} wrote. */
    public static void main(String[] arguments) throws IOException {
        List<List<Path>> lines = Files.readAllLines(Path.of(arguments[0])).stream()
                .map(line -> Stream.of(line.split(" ", -1))
                        .filter(word -> !word.isEmpty())
                        .map(word -> Path.of(URI.create(word)))
                        .toList())
                .toList();
        Optional<String> errors =
                new Javac(lines.get(0), lines.get(1), lines.get(2), lines.get(3).get(0)).run();
        System.out.write(errors.orElse("").getBytes(StandardCharsets.UTF_8));
        System.out.flush();
        System.exit(errors.isPresent() ? REFUSED : 0);
    }

    /** The paths as addresses, since javac's own options cannot hold every name. */
    String text() {
        return Stream.of(files, sourcePath, classPath, List.of(classes))
                .map(paths ->
                        paths.stream().map(path -> path.toUri().toASCIIString()).collect(Collectors.joining(" ")))
                .collect(Collectors.joining("\n"));
    }

    /** The compiler's messages, if it failed. */
    Optional<String> run() throws IOException {
        JavaCompiler compiler = Objects.requireNonNull(ToolProvider.getSystemJavaCompiler());
        StringWriter messages = new StringWriter();
        try (StandardJavaFileManager manager =
                compiler.getStandardFileManager(null, Locale.ROOT, StandardCharsets.UTF_8)) {
            manager.setLocationFromPaths(StandardLocation.CLASS_PATH, classPath);
            manager.setLocationFromPaths(StandardLocation.SOURCE_PATH, sourcePath);
            manager.setLocationFromPaths(StandardLocation.CLASS_OUTPUT, List.of(Files.createDirectories(classes)));
            boolean compiled = compiler.getTask(
                            messages, manager, null, OPTIONS, null, manager.getJavaFileObjectsFromPaths(files))
                    .call();
            return compiled ? Optional.empty() : Optional.of(messages.toString());
        }
    }
}
