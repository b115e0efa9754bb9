package dev.nativeports.bind;

import dev.nativeports.bind.api.Bindings;
import dev.nativeports.bind.api.Headers;
import dev.nativeports.library.InstalledPort;
import dev.nativeports.platform.Triplet;
import dev.nativeports.port.portfile.BindingsSpec;
import dev.nativeports.toolchain.CompileFlags;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * One port to bind, on one target.
 *
 * @param dependencies those that have bindings, direct or not
 */
record BindJob(InstalledPort port, BindingsSpec spec, Headers headers, List<Done> dependencies) {

    /** A port that is bound. */
    record Done(Bindings bindings, Headers headers, Map<String, String> types, List<Long> unsigned) {}

    Triplet triplet() {
        return port.need().triplet();
    }

    /** The classes of the dependencies, by C type. */
    Map<String, String> importedTypes() {
        Map<String, String> imported = new HashMap<>();
        dependencies.forEach(dependency -> dependency.types().forEach(imported::putIfAbsent));
        return imported;
    }

    List<Path> classPath() {
        return dependencies.stream().map(done -> done.bindings().classes()).toList();
    }

    /** The port's own first, so that its headers win over another copy beside a dependency. */
    List<Path> includeDirs() {
        return ports().flatMap(each -> each.library().includeDirs().stream())
                .distinct()
                .toList();
    }

    List<String> definitions() {
        Stream<String> forBindings = ports().flatMap(
                        each -> Stream.ofNullable(each.need().portfile().bindings()))
                .flatMap(each -> each.definitions().stream());
        return Stream.concat(ports().flatMap(each -> each.library().definitions().stream()), forBindings)
                .distinct()
                .toList();
    }

    /** The dependencies' first, so that the port's own win. */
    CompileFlags flags() {
        return new CompileFlags(Stream.concat(port.allDependencies().stream(), Stream.of(port))
                        .flatMap(each -> each.library().compileFlags().stream())
                        .toList())
                .requireUsualCalls(port.name());
    }

    Stream<InstalledPort> ports() {
        return Stream.concat(Stream.of(port), port.allDependencies().stream());
    }
}
