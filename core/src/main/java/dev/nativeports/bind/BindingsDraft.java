package dev.nativeports.bind;

import dev.nativeports.bind.api.ShippedRuntime;
import dev.nativeports.bind.compile.CompilerWorkspace;
import dev.nativeports.bind.compile.CppTools;
import dev.nativeports.bind.compile.JavaSources;
import dev.nativeports.bind.emit.Generated;
import dev.nativeports.diagnostic.Io;
import dev.nativeports.format.template.Template;
import dev.nativeports.port.JavaNames;
import dev.nativeports.process.Background;
import dev.nativeports.store.LateInputs;
import dev.nativeports.store.Trees;
import dev.nativeports.toolchain.CompilerDependencies;
import dev.nativeports.toolchain.CompilerDependencyLog;
import dev.nativeports.toolchain.CompilerInputs;
import dev.nativeports.toolchain.Jdk;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A port's bindings in the making.
 *
 * @param forTargets whether the parameter {@code targets} names the platforms
 * @param stage the folder that becomes their cache entry
 */
record BindingsDraft(List<Part> parts, JavaNames names, boolean forTargets, Path stage, CppTools cpp) {
    /** One target's job, and where its compilers run. */
    record Part(BindJob job, CompilerWorkspace workspace) {}

    String port() {
        return parts.get(0).job().port().name();
    }

    Path sources() {
        return stage.resolve(BindingsSummary.SOURCES);
    }

    Path classes() {
        return stage.resolve(BindingsSummary.CLASSES);
    }

    /** The file of a class in the port's package. */
    Path source(String simpleName) {
        return sources().resolve(names.packageName(port()).replace('.', '/')).resolve(simpleName + ".java");
    }

    /** The classes of the ports that it depends on, on any target. */
    List<Path> classPath() {
        return parts.stream()
                .flatMap(part -> part.job().classPath().stream())
                .distinct()
                .toList();
    }

    /** Writes the class that loads a port which has no C bindings to do that, and gives its file. */
    Path writeLoader(String build) throws IOException {
        String platforms =
                parts.stream().map(part -> part.job().triplet().jarPlatform()).collect(Collectors.joining(" "));
        Map<String, String> values = Map.of(
                "runtime",
                ShippedRuntime.PACKAGE,
                "port",
                port(),
                "package",
                names.packageName(port()),
                "key",
                names.key(port()),
                "build",
                build,
                "platforms",
                platforms);
        Trees.write(
                source("Jni"),
                Template.resource(Generated.class, "PlainJni.java.txt").render(values));
        return source("Jni");
    }

    /** Compiles Java into the entry. It may use what is there already. */
    void compile(List<Path> files) throws IOException {
        List<Path> known =
                Stream.concat(Stream.of(classes()), classPath().stream()).toList();
        JavaSources.compile(files, sources(), known, classes(), parts.get(0).workspace());
    }

    /** Writes what the compilers read into the entry. The JDK's headers count as a compiler's own. */
    void listInputs(CompilerInputs inputs, Instant start) throws IOException {
        List<Path> jdk = Jdk.jniFolders(parts.get(0).workspace().commands().machine());
        List<CompilerDependencies> read = each(index -> {
            CompilerWorkspace workspace = parts.get(index).workspace();
            List<Path> own =
                    Stream.concat(Stream.of(workspace.folder()), jdk.stream()).toList();
            workspace.notes().addDefinitions(parts.get(index).job().definitions());
            return Io.get(
                    "read the compiler's notes",
                    () -> workspace.notes().reads(own, parts.get(index).job().includeDirs()));
        });
        inputs.write(stage, read, start);
        if (parts.stream()
                .anyMatch(part ->
                        part.job().isForThisProcessor(part.workspace().lines().toolchain()))) {
            Trees.write(stage.resolve(LateInputs.KEPT_HERE), CompilerDependencyLog.THIS_PROCESSOR);
        }
    }

    /** Does something for all targets at once. It is given the place of each in {@link #parts}. */
    <T> List<T> each(IntFunction<T> work) {
        List<CompletableFuture<T>> tasks = IntStream.range(0, parts.size())
                .mapToObj(index -> Background.start(() -> work.apply(index)))
                .toList();
        return Background.joinAll(tasks);
    }
}
