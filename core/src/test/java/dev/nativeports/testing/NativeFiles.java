package dev.nativeports.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** Small libraries, made by the real compilers. The same request is compiled once for all tests. */
public final class NativeFiles {
    /** The host's compiler. */
    public static final NativeFiles HOST = new NativeFiles("", "gcc");
    /** The cross compiler for arm64 Linux. */
    public static final NativeFiles ARM64 = new NativeFiles("aarch64-linux-gnu-", "g++-aarch64-linux-gnu");
    /** The cross compiler for x64 Windows. */
    public static final NativeFiles MINGW = new NativeFiles("x86_64-w64-mingw32-", "g++-mingw-w64-x86-64-posix");

    private final String toolPrefix;
    private final String debianPackage;
    private final Map<List<String>, byte[]> compiled = new ConcurrentHashMap<>();

    private NativeFiles(String toolPrefix, String debianPackage) {
        this.toolPrefix = toolPrefix;
        this.debianPackage = debianPackage;
    }

    /** A shared library that needs no C library unless {@code options} say so. */
    public Path shared(Path file, String soname, String source, String... options) throws IOException {
        List<String> arguments = new ArrayList<>(
                List.of("-shared", "-fPIC", "-nostdlib", "-Wl,-soname," + soname, "-Wl,--no-as-needed"));
        arguments.addAll(List.of(options));
        return compile(file, source, arguments);
    }

    public Path program(Path file, String source, String... options) throws IOException {
        run(command(file, List.of(options)), source, debianPackage);
        return file;
    }

    public Path archive(Path file, String source, String... options) throws IOException {
        List<String> arguments = new ArrayList<>(List.of("-c"));
        arguments.addAll(List.of(options));
        Path object = compile(file.resolveSibling("a_member_with_a_long_name.o"), source, arguments);
        run(List.of(toolPrefix + "ar", "rcs", file.toString(), object.toString()), "", debianPackage);
        Files.delete(object);
        return file;
    }

    public void dll(Path file, Path importLibrary, String source, String... options) throws IOException {
        Files.createDirectories(file.getParent());
        Files.createDirectories(importLibrary.getParent());
        List<String> arguments = new ArrayList<>(List.of("-shared", "-s", "-Wl,--out-implib," + importLibrary));
        arguments.addAll(List.of(options));
        run(command(file, arguments), source, debianPackage);
    }

    private Path compile(Path file, String source, List<String> arguments) throws IOException {
        Files.createDirectories(file.getParent());
        List<String> key = Stream.concat(Stream.of(source), arguments.stream()).toList();
        byte[] known = compiled.get(key);
        if (known != null) {
            return Files.write(file, known);
        }
        run(command(file, arguments), source, debianPackage);
        compiled.put(key, Files.readAllBytes(file));
        return file;
    }

    private List<String> command(Path output, List<String> arguments) {
        return Stream.concat(
                        Stream.of(toolPrefix + "gcc", "-o", output.toString(), "-x", "c", "-", "-x", "none"),
                        arguments.stream())
                .toList();
    }

    /** Runs a tool that must succeed, and returns all that it printed. */
    public static String run(Object... command) throws IOException {
        return run(Stream.of(command).map(String::valueOf).toList(), "", "the packages in it/packages.txt");
    }

    private static String run(List<String> command, String input, String debianPackage) throws IOException {
        Process process;
        try {
            process = new ProcessBuilder(command).redirectErrorStream(true).start();
        } catch (IOException e) {
            throw new AssertionError(command.get(0) + " is missing: install " + debianPackage, e);
        }
        try (OutputStream in = process.getOutputStream()) {
            in.write(input.getBytes(StandardCharsets.UTF_8));
        }
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(process.onExit().join().exitValue())
                .as("%s%n%s", command, output)
                .isZero();
        return output;
    }
}
