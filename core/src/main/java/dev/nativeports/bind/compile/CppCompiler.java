package dev.nativeports.bind.compile;

import dev.nativeports.diagnostic.Io;
import dev.nativeports.format.binary.Binaries;
import dev.nativeports.format.binary.SharedDefinitions;
import dev.nativeports.library.InstalledPort;
import dev.nativeports.library.Library;
import dev.nativeports.platform.RuntimeLibraries;
import dev.nativeports.process.Commands;
import dev.nativeports.toolchain.CompilerDefaults;
import dev.nativeports.toolchain.CppLines;
import dev.nativeports.toolchain.CppSupply;
import dev.nativeports.toolchain.LibclangSearch;
import java.io.File;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Compiles and links C++ that calls one port's library on one target, with that library's own C++ runtime. */
public final class CppCompiler {
    private static final String EMPTY = "defaults-probe.cpp";

    private final CompilerWorkspace workspace;
    private final InstalledPort port;
    private final LibclangSearch clang;
    private final CppRuntimeChoice.Route route;
    private final CppLines lines;
    private final JniLinker linker;
    private final Set<Path> edited = new HashSet<>();
    private @Nullable CompilerDefaults defaults;
    private @Nullable Set<String> exports;

    CppCompiler(CompilerWorkspace workspace, InstalledPort port, CppSupply supply, LibclangSearch clang) {
        this.workspace = workspace;
        this.port = port;
        this.clang = clang;
        this.route = new CppRuntimeChoice(workspace, port, supply).choose();
        this.lines = new CppLines(workspace.lines(), route.flags());
        this.linker = new JniLinker(workspace, port);
    }

    /**
     * The arguments with which libclang, in the workspace's folder, sees what the compiler will. They name no file and
     * no language.
     *
     * @param standard such as {@code c++17}; the library's own flags may name a later one
     */
    public List<String> frontEndArguments(String standard) {
        return lines.frontEnd(standard, defaults(), clang.require());
    }

    /** The command line that makes the source's object, and reports every error in it with one line each. */
    public List<String> compile(String source, String standard) {
        return lines.compile(source, standard);
    }

    /** Notes what the last compilation of this source read. The runtime's headers count as the compiler's own. */
    public void noteInputs(String source) {
        String list = new String(workspace.read(lines.dependencyFile(source)), StandardCharsets.UTF_8);
        workspace
                .notes()
                .add(lines.dependencies(list)
                        .filter(name -> route.headers().stream()
                                .noneMatch(folder -> new File(name).getPath().startsWith(folder + File.separator))));
    }

    public List<Path> objects(List<String> sources) {
        return sources.stream()
                .map(source -> workspace.folder().resolve(workspace.lines().object(source)))
                .toList();
    }

    /** The JNI library's file in the workspace. */
    public String libraryName() {
        return linker.libraryName();
    }

    /**
     * Links the objects of these sources into the JNI library, without the code that no JNI function reaches.
     *
     * @param weak whether it depends on the libraries even if it has only weak references to them
     * @return the linker's messages, if it failed
     */
    public synchronized Optional<String> tryLink(List<String> sources, boolean weak) {
        List<Path> objects = objects(sources);
        objects.stream()
                .filter(edited::add)
                .forEach(object -> Io.run(
                        "edit " + object,
                        () -> SharedDefinitions.share(object, JniLinker::isEntryPoint, exports()::contains)));
        workspace.write(CppLines.EXPORTS_FILE, CppLines.EXPORTS);
        List<String> inputs = new ArrayList<>(lines.pruningFlags());
        inputs.addAll(DeadReferences.inputsFor(objects, workspace));
        inputs.addAll(linker.inputs(sources, weak));
        // Windows links to import libraries. A DLL beside the compiler's own import library for it would clash.
        if (!workspace.lines().triplet().isWindows()) {
            loadedFiles().forEach(file -> inputs.add(file.toString()));
        }
        inputs.addAll(route.libraries().apply(objects));
        inputs.addAll(workspace.lines().triplet().isLinux() ? List.of("-lm") : List.of());
        Commands.Result result = linker.attempt(inputs, route.cxxDriver()).result();
        return result.ok()
                ? Optional.empty()
                : Optional.of(workspace.lines().toolchain().messages(result));
    }

    /** What the libraries of a port and of those below it load. */
    static List<Library.Needed> closure(InstalledPort port) {
        return port.linkOrder().stream()
                .flatMap(each -> each.library().runtimeClosure().stream())
                .distinct()
                .toList();
    }

    private Stream<Path> ownFiles() {
        return port.linkOrder().stream()
                .flatMap(each -> each.library().libraries().stream())
                .flatMap(file -> Stream.ofNullable(file.runtime()));
    }

    /** The other shared libraries. The C library is left out, since the compiler may link to an older one than the machine's. */
    private Stream<Path> loadedFiles() {
        Set<Path> own = ownFiles().collect(Collectors.toSet());
        return closure(port).stream()
                .filter(needed -> !own.contains(needed.path()))
                .filter(needed -> !RuntimeLibraries.isOnEveryMachine(
                                needed.soname(), workspace.lines().triplet())
                        && !RuntimeLibraries.SANITIZERS.has(needed.soname()))
                .map(Library.Needed::path)
                .distinct();
    }

    private Set<String> exports() {
        if (exports == null) {
            exports = Stream.concat(ownFiles(), loadedFiles())
                    .flatMap(file -> Binaries.exportedSymbols(file).stream())
                    .collect(Collectors.toSet());
        }
        return exports;
    }

    private synchronized CompilerDefaults defaults() {
        if (defaults == null && workspace.lines().toolchain().isMsvc()) {
            defaults = new CompilerDefaults(workspace.machine().envPaths("INCLUDE"), Map.of());
        } else if (defaults == null) {
            workspace.write(EMPTY, "");
            defaults = CompilerDefaults.of(workspace.check(lines.survey(EMPTY), "ask the compiler for its headers"));
        }
        return defaults;
    }
}
