package dev.nativeports.bind;

import dev.nativeports.bind.compile.Background;
import dev.nativeports.bind.compile.CompilerWorkspace;
import dev.nativeports.port.JavaNames;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * A port's bindings in the making.
 *
 * @param forTargets whether the parameter {@code targets} names the platforms
 * @param stage the folder that becomes their cache entry
 */
record BindingsDraft(List<Part> parts, JavaNames names, boolean forTargets, Path stage) {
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

    /** Does something for all targets at once. It is given the place of each in {@link #parts}. */
    <T> List<T> each(IntFunction<T> work) {
        List<CompletableFuture<T>> tasks = IntStream.range(0, parts.size())
                .mapToObj(index -> Background.start(() -> work.apply(index)))
                .toList();
        tasks.forEach(Background::settle);
        return tasks.stream().map(Background::join).toList();
    }
}
