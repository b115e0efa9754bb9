package dev.nativeports.bind.compile;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.PortException;
import dev.nativeports.process.Background;
import dev.nativeports.process.Command;
import dev.nativeports.process.Commands;
import dev.nativeports.process.Machine;
import dev.nativeports.store.CodeLocation;
import dev.nativeports.toolchain.Jdk;
import dev.nativeports.toolchain.Toolchain;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import nativeports.runtime.internal.PortLoader;
import org.bytedeco.javacpp.annotation.Platform;

/** Compiles generated Java. */
public final class JavaSources {
    /** From so many bytes of source on, a JVM of its own is done sooner. */
    private static final long LARGE = 100_000;

    /** So many bytes are worth a further JVM. */
    private static final long SHARE = 2_000_000;

    private static final int MOST_JVMS = 3;

    /** The host's JVM would spend a processor on optimising the compiler, and let its heap grow to several times the need. */
    private static final List<String> SHORT_LIVED = List.of(
            "-XX:+IgnoreUnrecognizedVMOptions", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData");

    private static final List<String> FOR_LITTLE =
            List.of("-XX:C1MaxInlineSize=10", "-XX:C1MaxInlineLevel=2", "-Xms64m");
    private static final List<String> FOR_MUCH = List.of("-Xms256m");

    private JavaSources() {}

    /** In this JVM. */
    public static void compile(List<Path> files, List<Path> classPath, Path classes) throws IOException {
        Optional<String> errors = javac(files, List.of(), classPath, classes).run();
        if (errors.isPresent()) {
            throw refusal(files, errors.get());
        }
    }

    /** In this JVM or in others, whichever is faster. The files are below {@code sources}, each where its package says. */
    public static void compile(
            List<Path> files, Path sources, List<Path> classPath, Path classes, CompilerWorkspace workspace)
            throws IOException {
        long size = size(files);
        if (size < LARGE) {
            compile(files, classPath, classes);
            return;
        }
        List<List<Path>> shares = shares(files, size);
        List<CompletableFuture<Commands.Result>> runs = new ArrayList<>();
        for (List<Path> share : shares) {
            String job = "javac-" + runs.size() + ".txt";
            workspace.write(
                    job,
                    javac(share, shares.size() == 1 ? List.of() : List.of(sources), classPath, classes)
                            .text());
            runs.add(Background.start(() -> run(job, share, workspace)));
        }
        Background.joinAll(runs);
    }

    /** Each JVM reads the declarations of the others' files too, so one file that has most of the code is not worth it. */
    private static List<List<Path>> shares(List<Path> files, long size) {
        List<Path> largestFirst = files.stream()
                .sorted(Comparator.comparing(file -> -size(List.of(file))))
                .toList();
        long count = Math.min(
                Math.min(MOST_JVMS, Machine.processors()),
                Math.round((double) size / Math.max(SHARE, size(largestFirst.subList(0, 1)))));
        if (count < 2) {
            return List.of(files);
        }
        List<List<Path>> shares = new ArrayList<>();
        long[] sizes = new long[(int) count];
        Arrays.stream(sizes).forEach(none -> shares.add(new ArrayList<>()));
        for (Path file : largestFirst) {
            int least = IntStream.range(0, sizes.length)
                    .boxed()
                    .min(Comparator.comparing(i -> sizes[i]))
                    .orElseThrow();
            shares.get(least).add(file);
            sizes[least] += size(List.of(file));
        }
        return shares;
    }

    private static long size(List<Path> files) {
        return files.stream().mapToLong(file -> file.toFile().length()).sum();
    }

    private static Commands.Result run(String job, List<Path> files, CompilerWorkspace workspace) {
        Command command = Jdk.helperJvm()
                .and(SHORT_LIVED)
                .and(size(files) < SHARE ? FOR_LITTLE : FOR_MUCH)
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
        return result;
    }

    private static Javac javac(List<Path> files, List<Path> sourcePath, List<Path> classPath, Path classes) {
        if (ModuleLayer.boot().findModule("jdk.compiler").isEmpty()) {
            throw Jdk.incomplete(Machine.engineJdk(), "it has no Java compiler");
        }
        List<Path> all = new ArrayList<>(classPath);
        all.add(CodeLocation.of(PortLoader.class).path());
        all.add(CodeLocation.of(Platform.class).path());
        return new Javac(files, sourcePath, all, classes);
    }

    private static PortException refusal(List<Path> files, String messages) {
        return new PortException(
                        ErrorKind.BINDINGS_FAILED,
                        "could not compile " + files.get(0).getFileName())
                .evidence(messages.lines().limit(20).toList())
                .hint("leave the declaration out with bindings.skip in the portfile");
    }
}
