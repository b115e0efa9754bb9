package dev.nativeports.bind;

import dev.nativeports.bind.api.Bindings;
import dev.nativeports.bind.api.Headers;
import dev.nativeports.format.binary.Binaries;
import dev.nativeports.library.InstalledPort;
import dev.nativeports.platform.Linkage;
import dev.nativeports.platform.Triplet;
import dev.nativeports.port.portfile.BindingsSpec;
import dev.nativeports.process.Machine;
import dev.nativeports.source.build.BuildSource;
import dev.nativeports.store.LateInputs;
import dev.nativeports.toolchain.CompileFlags;
import dev.nativeports.toolchain.CompilerDependencyLog;
import dev.nativeports.toolchain.SearchPath;
import dev.nativeports.toolchain.Toolchain;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One port to bind, on one target.
 *
 * @param headers those of C or, if it has none, of C++
 * @param cppHeaders absent unless it gets C++ classes
 * @param dependencies those that have bindings, direct or not
 */
record BindJob(
        InstalledPort port,
        BindingsSpec spec,
        Headers headers,
        @Nullable Headers cppHeaders,
        List<Done> dependencies) {
    private static final List<String> INCLUDE_VARIABLES = List.of("CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH");

    /** A port that is bound. */
    record Done(
            Bindings bindings,
            Headers headers,
            @Nullable Headers cppHeaders,
            Map<String, String> types,
            List<Long> unsigned) {}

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

    /** The folders that a compiler and a linker search for some ports, the first of which depends on the others. */
    static SearchPath searchPath(List<InstalledPort> ports, Machine machine) {
        Stream<Path> named = INCLUDE_VARIABLES.stream().flatMap(variable -> machine.envPaths(variable).stream());
        Stream<Path> own = ports.stream()
                .flatMap(each -> each.library().libraries().stream())
                .map(file -> file.link().resolveSibling(""));
        Stream<Path> flagged = ports.stream()
                .flatMap(each -> each.library().linkFlags().stream())
                .filter(flag -> flag.startsWith("-L"))
                .map(flag -> Path.of(flag.substring(2)));
        return SearchPath.after(
                Stream.concat(ports.stream().flatMap(each -> each.library().includeDirs().stream()), named)
                        .toList(),
                Stream.of(own, flagged, machine.envPaths("LIBRARY_PATH").stream())
                        .flatMap(Function.identity())
                        .toList(),
                ports.get(0).need().triplet(),
                machine);
    }

    /** A library that was built here did not see the user's folders of headers, and its bindings must see what it saw. */
    Map<String, String> environment() {
        return port.origin().equals(BuildSource.KIND)
                ? INCLUDE_VARIABLES.stream().collect(Collectors.toMap(name -> name, name -> ""))
                : Map.of();
    }

    /** The ports whose code ends up in the JNI library. */
    Stream<InstalledPort> linkedIn() {
        return ports().filter(each -> each.library().linkage() == Linkage.STATIC
                && !each.library().libraries().isEmpty());
    }

    /** Whether the JNI library holds code that only this machine's processor may run. */
    boolean isForThisProcessor(Toolchain toolchain) {
        return CompilerDependencyLog.namesThisProcessor(Stream.of(flags().words(), toolchain.cc(), toolchain.cxx())
                        .flatMap(List::stream))
                || linkedIn().anyMatch(BindJob::isForThisProcessor);
    }

    static boolean isForThisProcessor(InstalledPort port) {
        return port.installation() != null
                && Files.exists(port.installation().entry().resolve(LateInputs.KEPT_HERE));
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
        Stream<String> stated = Stream.concat(port.allDependencies().stream(), Stream.of(port))
                .flatMap(each -> each.library().compileFlags().stream());
        return new CompileFlags(Stream.concat(impliedFlags(), stated).toList()).requireUsualCalls(port.name());
    }

    /** On Intel's processors MinGW's {@code long double} has 80 bits, and Microsoft's 64. */
    private Stream<String> impliedFlags() {
        boolean microsoft = triplet().isWindows()
                && triplet().architecture().startsWith("x")
                && port.library().libraries().stream()
                        .flatMap(file -> Stream.ofNullable(file.runtime()))
                        .anyMatch(file -> Binaries.microsoftToolset(file).isPresent());
        return microsoft ? Stream.of("-mlong-double-64") : Stream.empty();
    }

    Stream<InstalledPort> ports() {
        return Stream.concat(Stream.of(port), port.allDependencies().stream());
    }
}
