package dev.nativeports.bind.compile;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.PortException;
import dev.nativeports.process.Command;
import dev.nativeports.process.Commands;
import dev.nativeports.process.Machine;
import dev.nativeports.store.CodeLocation;
import dev.nativeports.toolchain.Jdk;
import dev.nativeports.toolchain.Toolchain;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import nativeports.runtime.internal.PortLoader;
import org.bytedeco.javacpp.annotation.Platform;

/** Compiles generated Java. */
public final class JavaSources {
    /** From so many bytes of source on, a JVM of its own is done sooner. */
    private static final long LARGE = 100_000;

    /** The host's JVM would spend a processor on optimising the compiler, and let its heap grow to several times the need. */
    private static final List<String> SHORT_LIVED = List.of(
            "-XX:+IgnoreUnrecognizedVMOptions",
            "-XX:TieredStopAtLevel=1",
            "-XX:C1MaxInlineSize=10",
            "-XX:C1MaxInlineLevel=2",
            "-XX:+UseSerialGC",
            "-XX:-UsePerfData",
            "-Xms64m");

    private JavaSources() {}

    /** In this JVM. */
    public static void compile(List<Path> files, List<Path> classPath, Path classes) throws IOException {
        Optional<String> errors = javac(files, classPath, classes).run();
        if (errors.isPresent()) {
            throw refusal(files, errors.get());
        }
    }

    /** In this JVM or another, whichever is faster. */
    public static void compile(List<Path> files, List<Path> classPath, Path classes, CompilerWorkspace workspace)
            throws IOException {
        if (files.stream().mapToLong(file -> file.toFile().length()).sum() < LARGE) {
            compile(files, classPath, classes);
            return;
        }
        String job = "javac.txt";
        workspace.write(job, javac(files, classPath, classes).text());
        Command command = Jdk.helperJvm()
                .and(SHORT_LIVED)
                .and(List.of("-cp", CodeLocation.of(Javac.class).path().toString(), Javac.class.getName(), job))
                .in(workspace.folder())
                .within(Toolchain.STEP_LIMIT);
        Commands.Result result = workspace.commands().run(command);
        if (result.exitCode() == Javac.REFUSED) {
            throw refusal(files, result.out());
        } else if (!result.ok()) {
            throw workspace.failure(
                    command.arguments(), result, "compile " + files.get(0).getFileName());
        }
    }

    private static Javac javac(List<Path> files, List<Path> classPath, Path classes) {
        if (ModuleLayer.boot().findModule("jdk.compiler").isEmpty()) {
            throw Jdk.incomplete(Machine.engineJdk(), "it has no Java compiler");
        }
        List<Path> all = new ArrayList<>(classPath);
        all.add(CodeLocation.of(PortLoader.class).path());
        all.add(CodeLocation.of(Platform.class).path());
        return new Javac(files, all, classes);
    }

    private static PortException refusal(List<Path> files, String messages) {
        return new PortException(
                        ErrorKind.BINDINGS_FAILED,
                        "could not compile " + files.get(0).getFileName())
                .evidence(messages.lines().limit(20).toList())
                .hint("leave the declaration out with bindings.skip in the portfile");
    }
}
