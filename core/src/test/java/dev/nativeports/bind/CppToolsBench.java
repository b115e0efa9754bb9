package dev.nativeports.bind;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.bind.compile.CompilerWorkspace;
import dev.nativeports.bind.compile.CppCompiler;
import dev.nativeports.bind.compile.CppTools;
import dev.nativeports.goal.BuildServices;
import dev.nativeports.library.InstalledPort;
import dev.nativeports.library.Library;
import dev.nativeports.library.LibraryNeed;
import dev.nativeports.platform.Triplet;
import dev.nativeports.process.Command;
import dev.nativeports.source.FallbackOffer;
import dev.nativeports.source.Installer;
import dev.nativeports.source.build.BuildSource;
import dev.nativeports.store.Hashes;
import dev.nativeports.store.Trees;
import dev.nativeports.testing.Fixtures;
import dev.nativeports.testing.FolderRepository;
import dev.nativeports.testing.SharedZig;
import dev.nativeports.testing.TarFile;
import dev.nativeports.toolchain.CommandLines;
import dev.nativeports.toolchain.CompileFlags;
import dev.nativeports.toolchain.Toolchain;
import dev.nativeports.toolchain.ToolchainChoice;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A small C++ library, and a layer over it that is written as the generator's is. */
final class CppToolsBench {
    static final String LAYER = "layer.cpp";

    /** What comes before a JNI function. */
    static final String EXPORT = """
            #ifdef _WIN32
            extern "C" __declspec(dllexport)
            #else
            extern "C"
            #endif
            """;

    /** What the layer prints if it and the library are one C++ program. */
    static final List<String> REPORT = List.of(
            "a greeting too long to be short, you",
            "caught own",
            "caught standard",
            "guarded ours",
            "square 1",
            "1.5/42",
            "counted 22");

    final BindingsBench ports;
    private final Triplet triplet;
    private final Path folder;

    CppToolsBench(Path folder, Triplet triplet) {
        this.folder = folder;
        this.triplet = triplet;
        ports = new BindingsBench(folder, triplet);
    }

    /** With the pinned tools of all tests. */
    CppToolsBench with(SharedZig shared, ToolchainChoice choice) throws IOException {
        ports.build().cache = folder.resolve("cache");
        ports.build().toolchain = choice;
        shared.lendTo(ports.build().cache);
        return this;
    }

    static String source(String name) throws IOException {
        return Files.readString(BindingsBench.resource("cpp-tools/" + name));
    }

    Path lib(String port) {
        return folder.resolve("prefix of " + port).resolve("lib");
    }

    /** Builds the library with the build's own compiler, as one without a build file is. */
    InstalledPort buildDemo() throws IOException {
        return demo(toolchain());
    }

    /** Builds it as a port's fallback, with CMake. */
    InstalledPort buildDemoWithCmake() throws IOException {
        Path archive = folder.resolve("demo.tar");
        Trees.write(
                archive,
                new TarFile()
                        .file("top/demo.h", source("demo.h"))
                        .file("top/demo.cpp", source("demo.cpp"))
                        .file("top/CMakeLists.txt", """
                        cmake_minimum_required(VERSION 3.14)
                        project(demo CXX)
                        add_library(demo demo.cpp)
                        install(TARGETS demo)
                        install(FILES demo.h DESTINATION include)
                        """)
                        .bytes());
        String coordinates = "org.example:demo:tar:1.0";
        ports.build().transport.deploy(FolderRepository.CENTRAL, coordinates, archive);
        String sources = """
                "redistributable": true, "sources": {"build": [{"coordinates": "%s", "sha256": "%s", "system": "cmake"}]}
                """.formatted(coordinates, Hashes.sha256(archive));
        Path port = ports.define("demo", "demo.h", "demo", "{}", sources);
        LibraryNeed need = Fixtures.need(port, triplet);
        Installer installer = services().installer();
        FallbackOffer offer = installer
                .offers(need, BuildSource.KIND, triplet.linkage(), Map.of())
                .get(0);
        return ports.add(
                port,
                installer.install(need, offer, triplet.linkage(), List.of()).prefix());
    }

    /** Builds it with this compiler, as someone else did. */
    InstalledPort demo(String... cxx) throws IOException {
        return demo(new Toolchain(Toolchain.Flavor.GCC, List.of(cxx), List.of(cxx), "another"));
    }

    /** Builds it as a static library. */
    InstalledPort archive(String cxx) throws IOException {
        write("demo", source("demo.cpp"));
        make(List.of(cxx), "-c -fPIC -I../include code.cpp -o code.o");
        make(List.of("ar"), "rcs libdemo.a code.o");
        return add("demo");
    }

    private InstalledPort demo(Toolchain toolchain) throws IOException {
        compile("demo", source("demo.cpp"), toolchain);
        return add("demo");
    }

    void compile(String name, String source, Toolchain toolchain) throws IOException {
        write(name, source);
        List<String> line = new CommandLines(toolchain, triplet, List.of(), List.of())
                .ordinaryLibrary(name, List.of("-O1", "-fPIC", "-I../include", "code.cpp"), true);
        ports.runOnce(Command.of(line).in(lib(name)).within(Toolchain.STEP_LIMIT));
    }

    /** Writes a library's header, and its source as {@code code.cpp}. */
    void write(String name, String source) throws IOException {
        Trees.write(lib(name).resolveSibling("include/" + name + ".h"), source("demo.h"));
        Trees.write(lib(name).resolve("code.cpp"), source);
    }

    /** Runs a command in the folder of demo's library. */
    void make(List<String> program, String arguments) {
        ports.runOnce(Command.of(program).and(List.of(arguments.split(" "))).in(lib("demo")));
    }

    InstalledPort add(String name) throws IOException {
        return ports.add(ports.define(name, name + ".h", name, "{}"), lib(name).getParent());
    }

    Toolchain toolchain() {
        return services().toolchains().require(triplet, "test");
    }

    CppTools tools() {
        return services().cppTools();
    }

    CompilerWorkspace workspace(InstalledPort port, String... flags) throws IOException {
        CommandLines lines = new CommandLines(
                toolchain(), triplet, port.library().includeDirs(), List.of(), new CompileFlags(List.of(flags)));
        Path work = Files.createDirectories(folder.resolve("work"));
        return new CompilerWorkspace(ports.build().machine, ports.build().commands(), ports.build().log, lines, work);
    }

    /** Compiles and links the layer, and gives its library. */
    Path layer(InstalledPort port) throws IOException {
        CompilerWorkspace workspace = workspace(port);
        CppCompiler compiler = tools().compiler(workspace, port);
        workspace.write(LAYER, source(LAYER));
        workspace.check(compiler.compile(LAYER, "c++17"), "compile the layer");
        assertThat(compiler.tryLink(List.of(LAYER), false)).isEmpty();
        return workspace.folder().resolve(compiler.libraryName());
    }

    /** What libclang says of a source. */
    List<String> diagnose(CompilerWorkspace workspace, InstalledPort port, String source) throws IOException {
        workspace.write("read.cpp", source);
        List<String> arguments = new ArrayList<>(List.of("read.cpp"));
        arguments.addAll(tools().compiler(workspace, port).frontEndArguments("c++17"));
        return tools().runWithClang(workspace, source("diagnose.c"), arguments)
                .out()
                .lines()
                .toList();
    }

    /** Loads the library and then the layer, and gives its report. {@code emulator} comes before the program. */
    List<String> run(InstalledPort port, Path layer, String... emulator) throws IOException {
        Stream<Path> own = Stream.ofNullable(port.library().libraries().get(0).runtime());
        Stream<Path> needed = port.library().runtimeClosure().stream()
                .map(Library.Needed::path)
                .filter(file ->
                        triplet.isWindows() || file.startsWith(port.library().prefix()));
        return load(
                port,
                Stream.concat(Stream.concat(needed, own), Stream.of(layer)).toList(),
                emulator);
    }

    /** The same for these files. */
    List<String> load(InstalledPort port, List<Path> files, String... emulator) throws IOException {
        CompilerWorkspace workspace = workspace(port);
        workspace.write("caller.c", source("caller.c"));
        workspace.check(workspace.lines().plainProgram("caller.c", "caller.exe"), "compile the caller");
        Stream<Path> words = Stream.concat(Stream.of(workspace.folder().resolve("caller.exe")), files.stream());
        return ports.runOnce(Command.of(
                Stream.concat(Stream.of(emulator), words.map(Path::toString)).toList()));
    }

    BuildServices services() {
        return ports.build().wiring().parts();
    }
}
