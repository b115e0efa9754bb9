package dev.nativeports.author;

import dev.nativeports.diagnostic.ErrorKind;
import dev.nativeports.diagnostic.PortException;
import dev.nativeports.library.InstalledPort;
import dev.nativeports.library.Library;
import dev.nativeports.platform.Triplet;
import dev.nativeports.process.Command;
import dev.nativeports.process.Commands;
import dev.nativeports.store.CodeLocation;
import dev.nativeports.store.Trees;
import dev.nativeports.toolchain.Services;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.bytedeco.javacpp.Pointer;

/**
 * The example of a usage page.
 *
 * @param line where its fence opens
 */
public record UsageExample(boolean java, int line, String code) {
    private static final Duration LIMIT = Duration.ofMinutes(5);

    /** The first Java block, or the first C++ block for a port with no bindings. */
    public static Optional<UsageExample> first(String page, boolean java) {
        List<String> lines = page.lines().toList();
        int fence = lines.stream().map(String::strip).toList().indexOf(java ? "```java" : "```cpp");
        return fence < 0
                ? Optional.empty()
                : Optional.of(new UsageExample(
                        java,
                        fence + 1,
                        lines.stream()
                                .skip(fence + 1L)
                                .takeWhile(text -> !text.strip().equals("```"))
                                .collect(Collectors.joining("\n", "", "\n"))));
    }

    /**
     * Compiles and runs it in a folder, and returns what it printed.
     *
     * @param classes the compiled bindings
     */
    public String run(Services services, InstalledPort port, Path classes, Path folder) {
        Path source = folder.resolve(java ? "Example.java" : "example.cpp");
        try {
            Trees.write(source, code);
        } catch (IOException e) {
            throw PortException.io("write " + source, e);
        }
        return step(services, java ? launch(source, classes) : compiled(services, port, source), source);
    }

    /** The launcher compiles the file itself, and sees only what a user's program would. */
    private static Command launch(Path source, Path classes) {
        return Command.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "--enable-native-access=ALL-UNNAMED",
                "-XX:TieredStopAtLevel=1",
                "-Dfile.encoding=UTF-8",
                "-Dorg.bytedeco.javacpp.cachedir=" + source.resolveSibling("extracted"),
                "-cp",
                classes + File.pathSeparator + CodeLocation.of(Pointer.class).path(),
                source.toString());
    }

    private static Command compiled(Services services, InstalledPort port, Path source) {
        List<Library> libraries = new ArrayList<>(List.of(port.library()));
        port.allDependencies().forEach(dependency -> libraries.add(1, dependency.library()));
        Triplet triplet = port.need().triplet();
        TrialCompiler compilation = new TrialCompiler(
                services, services.toolchains().require(triplet, "compile the example of " + port.name()), libraries);
        Path program = source.resolveSibling(triplet.isWindows() ? "example.exe" : "example");
        step(services, compilation.program(source, program), source);
        Command run = Command.of(program.toString());
        return triplet.isWindows()
                ? run.env(
                        "PATH",
                        String.join(";", compilation.runtimeFolders()) + ";"
                                + services.machine().env("PATH").orElse(""))
                : run;
    }

    private static String step(Services services, Command command, Path source) {
        Commands.Result result =
                services.commands().run(command.in(source.resolveSibling("")).within(LIMIT));
        if (!result.ok()) {
            throw new PortException(
                            ErrorKind.TOOL_FAILED,
                            "the example " + source + " failed with exit code " + result.exitCode())
                    .evidence((result.err() + result.out()).lines().limit(30).toList())
                    .hint("it is the first such block of the port's usage file, and must run with no server or device");
        }
        return result.out();
    }
}
