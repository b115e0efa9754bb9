package dev.nativeports.toolchain;

import dev.nativeports.platform.Triplet;
import dev.nativeports.process.Machine;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The compilers' command lines for one target. Source and output files are named relative to the working folder. */
public record CommandLines(
        Toolchain toolchain, Triplet triplet, List<Path> includeDirs, List<String> definitions, CompileFlags flags) {

    public CommandLines(Toolchain toolchain, Triplet triplet, List<Path> includeDirs, List<String> definitions) {
        this(toolchain, triplet, includeDirs, definitions, CompileFlags.NONE);
    }

    /** Preprocesses C to standard output, with the macro definitions left in place. */
    public List<String> preprocess(String source) {
        return c(source, msvc() ? List.of("/E", "/d1PP") : List.of("-E", "-dD"));
    }

    /** Lists the macros that are defined at the end of a C file. Microsoft's compiler cannot. */
    public List<String> listMacros(String source) {
        return c(source, List.of("-E", "-dM"));
    }

    /** Preprocesses C to standard output, with line markers but no definitions. */
    public List<String> expand(String source) {
        return c(source, List.of(msvc() ? "/E" : "-E"));
    }

    /** The same for C++. */
    public List<String> expandCxx(String source, String standard) {
        return compile(true, msvc() ? List.of("/E") : List.of("-std=" + standard, "-E"), source);
    }

    public List<String> compileC(String source, boolean optimise) {
        return c(source, output(source, optimise ? "O2" : msvc() ? "Od" : "O0"));
    }

    /** JNI functions only pass their arguments on, so more optimisation would cost time and gain none. */
    public List<String> compileCxx(String source, String standard) {
        List<String> options = new ArrayList<>(msvc() ? List.of("/EHsc") : List.of("-std=" + standard));
        if (msvc() && !standard.endsWith("11")) {
            options.add("/std:" + standard);
        }
        options.addAll(output(source, msvc() ? "O2" : "O1"));
        return compile(true, options, source);
    }

    /** Compiles what {@code JniGenerator} writes for C, so that it needs no C++ run-time library. */
    public List<String> compilePlainCxx(String source) {
        List<String> options = new ArrayList<>(
                msvc()
                        ? List.of("/GR-")
                        : List.of("-std=c++11", "-fno-exceptions", "-fno-rtti", "-fno-threadsafe-statics"));
        options.addAll(output(source, msvc() ? "O2" : "O1"));
        return compile(true, options, source);
    }

    /** Links a JNI library in which every symbol is resolved. {@code inputs} are objects, libraries and flags. */
    public List<String> link(String output, List<String> inputs) {
        return linker().jniLibrary(true, output, inputs, true);
    }

    /** The same, but symbols may be left for the loader to find, on a system that can. */
    public List<String> linkLeniently(String output, List<String> inputs) {
        return linker().jniLibrary(true, output, inputs, false);
    }

    /** As {@link #link}, with no C++ run-time library. */
    public List<String> linkPlain(String output, List<String> inputs) {
        return linker().jniLibrary(false, output, inputs, true);
    }

    /** As {@link #linkLeniently}, with no C++ run-time library. */
    public List<String> linkPlainLeniently(String output, List<String> inputs) {
        return linker().jniLibrary(false, output, inputs, false);
    }

    /** Links a library that exports all that it defines, with the C or the C++ driver. */
    public List<String> ordinaryLibrary(String name, List<String> inputs, boolean cxx) {
        return Stream.concat(
                        (cxx ? toolchain.cxx() : toolchain.cc()).stream(),
                        linker().ordinaryLibrary(name, inputs, cxx).stream())
                .toList();
    }

    /** Makes a library of one C file, which needs nothing that a JVM has not loaded already. */
    public List<String> standaloneLibrary(String source, String output) {
        return linker().standaloneLibrary(source, output);
    }

    /** Makes an object of a {@code .res} file, unless the linker takes that as it is. */
    public Optional<List<String>> convertResource(Machine machine, String file) {
        if (msvc() || toolchain.isZig()) {
            return Optional.empty();
        }
        String program = machine.program(BuildCompilers.binutil(machine, toolchain, triplet, "windres"));
        return Optional.of(List.of(program, "-O", "coff", "-i", file, "-o", object(file)));
    }

    /** Reads a file as a user's own build would, with the compiler's defaults, and writes nothing. */
    public List<String> checkSyntax(Path source, boolean cxx) {
        List<String> line = asUser(source, cxx);
        line.addAll(syntaxOnly());
        return line;
    }

    /** Reads C as {@link #compileC} does, and writes nothing. Warnings are on, since a pragma's message is one to some compilers. */
    public List<String> checkC(String source) {
        return c(source, syntaxOnly()).stream()
                .filter(word -> !word.equals("-w"))
                .toList();
    }

    /** The same for C++, where each error takes long to explain, so that the compiler gives up after some. */
    public List<String> checkCxx(String source, String standard) {
        List<String> options =
                new ArrayList<>(msvc() ? List.of("/EHsc", "/std:" + standard) : List.of("-std=" + standard));
        if (!msvc()) {
            options.add(toolchain.flavor() == Toolchain.Flavor.GCC ? "-fmax-errors=100" : "-ferror-limit=100");
        }
        options.addAll(syntaxOnly());
        return compile(true, options, source).stream()
                .filter(word -> !word.equals("-w"))
                .toList();
    }

    /** zig takes -fsyntax-only for a compilation that left no object. */
    private List<String> syntaxOnly() {
        return toolchain.isZig() ? List.of("-S", "-o", "-") : List.of(msvc() ? "/Zs" : "-fsyntax-only");
    }

    /** Makes a program of a C++ file. Except on Windows, it looks for libraries in {@code runtimeFolders}. */
    public List<String> program(Path source, Path output, List<String> inputs, List<String> runtimeFolders) {
        List<String> line = asUser(source, true);
        line.addAll(msvc() ? List.of("/EHsc", "/MD", "/Fe" + output) : List.of("-o", output.toString(), "-pthread"));
        line.addAll(linker().inputs(inputs, true));
        if (!triplet.isWindows()) {
            runtimeFolders.forEach(folder -> line.addAll(List.of("-Xlinker", "-rpath", "-Xlinker", folder)));
        }
        return line;
    }

    /** Makes a program of a C file, which may open libraries as it runs. */
    public List<String> plainProgram(String source, String output) {
        List<String> line = c(source, msvc() ? List.of("/O1", "/MT", "/Fe" + output) : List.of("-O1", "-o", output));
        line.addAll(triplet.isLinux() ? List.of("-pthread", "-ldl") : List.of());
        // A static program can open none.
        line.addAll(toolchain.isZig() && triplet.isMusl() ? List.of("-dynamic") : List.of());
        return line;
    }

    /** The file that compiling {@code source} makes. */
    public String object(String source) {
        return source + (msvc() ? ".obj" : ".o");
    }

    public static String libraryFileName(Triplet triplet, String name) {
        return triplet.isWindows() ? name + ".dll" : "lib" + name + (triplet.isMac() ? ".dylib" : ".so");
    }

    private boolean msvc() {
        return toolchain.isMsvc();
    }

    private List<String> output(String source, String level) {
        return msvc()
                ? List.of("/c", "/" + level, "/MD", "/Fo" + object(source))
                : List.of("-c", "-" + level, "-fno-lto", "-fPIC", "-fvisibility=hidden", "-o", object(source));
    }

    private List<String> c(String source, List<String> step) {
        List<String> options = new ArrayList<>(msvc() ? List.of("/TC", "/std:c11") : List.of("-x", "c", "-std=gnu11"));
        if (triplet.isLinux()) {
            // C++ compilers define it, so it is what the library's C++ and JavaCPP users see.
            options.add("-D_GNU_SOURCE=1");
        }
        if (toolchain.flavor() == Toolchain.Flavor.CLANG || toolchain.isZig()) {
            options.add("-ferror-limit=0");
        }
        options.addAll(step);
        return compile(false, options, source);
    }

    List<String> compile(boolean cxx, List<String> options, String source) {
        List<String> line = new ArrayList<>(cxx ? toolchain.cxx() : toolchain.cc());
        line.addAll(msvc() ? List.of("/nologo", "/w", "/utf-8") : List.of("-w", "-pipe"));
        line.addAll(linker().architecture());
        line.addAll(options);
        return withSource(line, source, cxx);
    }

    private List<String> asUser(Path source, boolean cxx) {
        List<String> line = new ArrayList<>(cxx ? toolchain.cxx() : toolchain.cc());
        if (cxx) {
            line.add(msvc() ? "/std:c++17" : "-std=gnu++17");
        }
        return withSource(line, source.toString(), cxx);
    }

    private List<String> withSource(List<String> line, String source, boolean cxx) {
        includeDirs.forEach(folder -> line.add(toolchain.includeFlag(folder)));
        definitions.forEach(definition -> line.add((msvc() ? "/D" : "-D") + definition));
        line.addAll(flags.arguments(msvc(), cxx));
        line.add(source);
        return line;
    }

    private LinkLines linker() {
        return new LinkLines(toolchain, triplet);
    }
}
