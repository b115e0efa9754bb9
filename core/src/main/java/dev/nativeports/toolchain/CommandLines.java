package dev.nativeports.toolchain;

import dev.nativeports.platform.Triplet;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The compilers' command lines for one target. Source and output files are named relative to the working folder. */
public record CommandLines(Toolchain toolchain, Triplet triplet, List<Path> includeDirs, List<String> definitions) {

    public static final String NO_UNDEFINED = "-Wl,-z,defs";

    /** Preprocesses C to standard output, with the macro definitions left in place. */
    public List<String> preprocess(String source) {
        return c(source, msvc() ? List.of("/E", "/d1PP") : List.of("-E", "-dD"));
    }

    /** Preprocesses C to standard output, with line markers but no definitions. */
    public List<String> expand(String source) {
        return c(source, List.of(msvc() ? "/E" : "-E"));
    }

    public List<String> compileC(String source, boolean optimise) {
        return c(source, output(source, optimise ? "O2" : msvc() ? "Od" : "O0"));
    }

    /** JNI functions only pass their arguments on, so more optimisation would cost time and gain none. */
    public List<String> compileCxx(String source, String standard) {
        List<String> flags = new ArrayList<>(msvc() ? List.of("/EHsc") : List.of("-std=" + standard));
        if (msvc() && !standard.endsWith("11")) {
            flags.add("/std:" + standard);
        }
        flags.addAll(output(source, msvc() ? "O2" : "O1"));
        return compile(toolchain.cxx(), flags, source);
    }

    /** Links a JNI library in which every symbol is resolved. {@code inputs} are objects, libraries and flags. */
    public List<String> link(String output, List<String> inputs) {
        List<String> line = new ArrayList<>(toolchain.cxx());
        if (msvc()) {
            line.addAll(List.of("/nologo", "/LD", "/MD", "/Fe" + output));
            inputs.forEach(input -> line.add(input.startsWith("-l") ? input.substring(2) + ".lib" : input));
            line.addAll(List.of("psapi.lib", "/link", "/Brepro"));
            return line;
        }
        if (triplet.isMac()) {
            line.addAll(List.of("-dynamiclib", "-arch", macArchitecture(), "-install_name", "@rpath/" + output));
            line.addAll(List.of("-Wl,-undefined,error", "-Wl,-dead_strip_dylibs", "-Wl,-x"));
        } else if (triplet.isWindows()) {
            // Windows has no copy of GCC's run-time libraries.
            line.addAll(List.of("-shared", "-s", "-static", "-Wl,--no-insert-timestamp"));
        } else {
            line.addAll(List.of("-shared", "-s", "-Wl,-soname," + output, NO_UNDEFINED, "-Wl,-z,noexecstack"));
            line.addAll(List.of("-Wl,--as-needed", "-Wl,--exclude-libs,ALL"));
        }
        line.addAll(List.of("-o", output));
        line.addAll(inputs);
        line.addAll(triplet.isWindows() ? List.of("-lpsapi") : List.of("-pthread"));
        if (triplet.isLinux()) {
            line.add("-ldl");
        }
        return line;
    }

    /** The file that compiling {@code source} makes. */
    public String object(String source) {
        return source + (msvc() ? ".obj" : ".o");
    }

    public String libraryFileName(String name) {
        return triplet.isWindows() ? name + ".dll" : "lib" + name + (triplet.isMac() ? ".dylib" : ".so");
    }

    public boolean msvc() {
        return toolchain.flavor() == Toolchain.Flavor.MSVC;
    }

    private List<String> output(String source, String level) {
        return msvc()
                ? List.of("/c", "/" + level, "/MD", "/Fo" + object(source))
                : List.of("-c", "-" + level, "-fno-lto", "-fPIC", "-fvisibility=hidden", "-o", object(source));
    }

    private List<String> c(String source, List<String> step) {
        List<String> flags = new ArrayList<>(msvc() ? List.of("/TC", "/std:c11") : List.of("-x", "c", "-std=gnu11"));
        if (triplet.isLinux()) {
            // C++ compilers define it, so it is what the library's C++ and JavaCPP users see.
            flags.add("-D_GNU_SOURCE=1");
        }
        if (toolchain.flavor() == Toolchain.Flavor.CLANG) {
            flags.add("-ferror-limit=0");
        }
        flags.addAll(step);
        return compile(toolchain.cc(), flags, source);
    }

    private List<String> compile(List<String> compiler, List<String> flags, String source) {
        List<String> line = new ArrayList<>(compiler);
        line.addAll(msvc() ? List.of("/nologo", "/w", "/utf-8") : List.of("-w", "-pipe"));
        if (triplet.isMac()) {
            line.addAll(List.of("-arch", macArchitecture()));
        }
        line.addAll(flags);
        includeDirs.forEach(folder -> line.add((msvc() ? "/I" : "-I") + folder));
        definitions.forEach(definition -> line.add((msvc() ? "/D" : "-D") + definition));
        line.add(source);
        return line;
    }

    private String macArchitecture() {
        return triplet.architecture().equals("x64") ? "x86_64" : triplet.architecture();
    }
}
