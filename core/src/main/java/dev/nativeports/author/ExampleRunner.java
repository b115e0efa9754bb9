package dev.nativeports.author;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.PortException;
import dev.nativeports.derive.headers.TrialCompiler;
import dev.nativeports.derive.headers.TrialCompilers;
import dev.nativeports.library.InstalledPort;
import dev.nativeports.library.Library;
import dev.nativeports.platform.Triplet;
import dev.nativeports.port.UsageExample;
import dev.nativeports.process.Command;
import dev.nativeports.process.Commands;
import dev.nativeports.process.Machine;
import dev.nativeports.store.CodeLocation;
import dev.nativeports.store.Trees;
import dev.nativeports.toolchain.Jdk;
import java.io.File;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.bytedeco.javacpp.Pointer;

/** Compiles and runs the example of a usage page. */
public final class ExampleRunner {
    private static final Duration LIMIT = Duration.ofMinutes(5);

    private final Machine machine;
    private final Commands commands;
    private final TrialCompilers compilers;

    public ExampleRunner(Machine machine, Commands commands, TrialCompilers compilers) {
        this.machine = machine;
        this.commands = commands;
        this.compilers = compilers;
    }

    /**
     * Works in a folder, and returns what it printed.
     *
     * @param classes the compiled bindings
     */
    public String run(UsageExample example, InstalledPort port, Path classes, Path folder) {
        Path source = folder.resolve(example.java() ? "Example.java" : "example.cpp");
        Trees.save(source, example.code());
        return step(example.java() ? launch(source, classes) : compiled(port, source), source);
    }

    /** The launcher compiles the file itself, and sees only what a user's program would. */
    private static Command launch(Path source, Path classes) {
        return Command.of(
                Jdk.java().toString(),
                "--enable-native-access=ALL-UNNAMED",
                "-XX:TieredStopAtLevel=1",
                "-Dfile.encoding=UTF-8",
                "-Dorg.bytedeco.javacpp.cachedir=" + source.resolveSibling("extracted"),
                "-cp",
                classes + File.pathSeparator + CodeLocation.of(Pointer.class).path(),
                source.toString());
    }

    private Command compiled(InstalledPort port, Path source) {
        List<Library> libraries =
                port.linkOrder().stream().map(InstalledPort::library).toList();
        Triplet triplet = port.need().triplet();
        TrialCompiler compiler = compilers.require(triplet, libraries, "compile the example of " + port.name());
        Path program = source.resolveSibling(triplet.isWindows() ? "example.exe" : "example");
        step(compiler.program(source, program), source);
        Command run = Command.of(program.toString());
        return triplet.isWindows()
                ? run.env(
                        "PATH",
                        String.join(";", compiler.runtimeFolders()) + ";"
                                + machine.env("PATH").orElse(""))
                : run;
    }

    private String step(Command command, Path source) {
        Commands.Result result =
                commands.run(command.in(source.resolveSibling("")).within(LIMIT));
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
