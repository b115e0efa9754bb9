package dev.nativeports.toolchain;

import dev.nativeports.platform.Triplet;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The command lines that make shared libraries for one target. */
record LinkLines(Toolchain toolchain, Triplet triplet) {
    /** A version script that exports JNI's entry points alone. */
    static final String EXPORTS = "{ global: Java_*; JNI_OnLoad*; JNI_OnUnload*; local: *; };\n";

    /** Links with the C or the C++ driver. If {@code strict}, no symbol may be left for the loader. */
    List<String> jniLibrary(boolean cxx, String output, List<String> inputs, boolean strict) {
        List<String> line = new ArrayList<>(cxx ? toolchain.cxx() : toolchain.cc());
        if (toolchain.isMsvc()) {
            line.addAll(List.of("/nologo", "/LD", "/MD", "/Fe" + output));
            line.addAll(inputs(inputs, cxx));
            line.addAll(List.of("psapi.lib", "/link", "/Brepro"));
            return line;
        }
        Zig zig = toolchain.zig();
        if (zig != null) {
            // It chooses by this which build of its run-time libraries to link.
            line.add("-O1");
        }
        if (triplet.isMac()) {
            line.addAll(macLibrary(output));
            line.addAll(List.of("-Wl,-undefined,error", "-Wl,-dead_strip_dylibs", "-Wl,-x"));
        } else if (triplet.isWindows()) {
            line.addAll(windowsLibrary());
        } else {
            line.addAll(List.of("-shared", "-s", "-Wl,-soname," + output));
            line.addAll(strict ? List.of("-Wl,-z,defs") : List.of());
            line.addAll(List.of("-Wl,-z,noexecstack", "-Wl,--as-needed"));
            line.addAll(
                    zig == null
                            ? List.of("-Wl,--exclude-libs,ALL")
                            : List.of(
                                    "-Xlinker",
                                    "--version-script",
                                    "-Xlinker",
                                    zig.exports().toString()));
        }
        line.addAll(List.of("-o", output));
        line.addAll(inputs(inputs, cxx));
        line.addAll(triplet.isWindows() ? List.of("-lpsapi") : List.of("-pthread"));
        if (triplet.isLinux()) {
            line.add("-ldl");
        }
        return line;
    }

    /** Without the driver. On Windows it also writes an import library. */
    List<String> ordinaryLibrary(String name, List<String> inputs, boolean cxx) {
        String output = CommandLines.libraryFileName(triplet, name);
        List<String> line = new ArrayList<>(List.of("-o", output));
        line.addAll(inputs(inputs, cxx));
        if (triplet.isMac()) {
            line.addAll(macLibrary(output));
        } else if (triplet.isWindows()) {
            line.addAll(windowsLibrary());
            line.addAll(List.of("-Wl,--export-all-symbols", "-Wl,--out-implib,lib" + name + ".dll.a"));
            // A DLL that links to this one has an unwinder of its own.
            line.addAll(toolchain.isZig() ? List.of() : List.of("-Wl,--exclude-libs,libgcc_eh.a"));
        } else {
            line.addAll(List.of(
                    "-shared", "-Wl,-soname," + output, "-Wl,-z,defs", "-Wl,--as-needed", "-lm", "-pthread", "-ldl"));
        }
        return line;
    }

    List<String> standaloneLibrary(String source, String output) {
        Zig zig = toolchain.zig();
        // zig has no headers without a C library to link. musl's loader answers to glibc's names, but not the reverse.
        List<String> line = new ArrayList<>(
                zig != null && triplet.isLinux() ? zig.compiler("cc", Zig.glibcTarget(triplet)) : toolchain.cc());
        if (toolchain.isMsvc()) {
            line.addAll(List.of("/nologo", "/O1", "/MT", "/LD", "/I.", source, "/Fe" + output));
            return line;
        }
        line.addAll(List.of("-O1", "-I.", source, "-o", output));
        if (triplet.isMac()) {
            line.addAll(macLibrary(output));
        } else if (triplet.isWindows()) {
            line.addAll(windowsLibrary());
            line.addAll(zig == null ? List.of("-Wl,--kill-at") : List.of());
        } else {
            line.addAll(List.of("-shared", "-fPIC", "-s", "-fno-stack-protector", "-Wl,-soname," + output));
            // Linked to nothing, the file asks for no particular C library.
            line.addAll(zig == null ? List.of("-nostdlib") : List.of());
        }
        return line;
    }

    /** Objects, libraries and flags as this linker takes them, and then the libraries that its compiler's code needs. */
    List<String> inputs(List<String> inputs, boolean cxx) {
        Zig zig = toolchain.zig();
        return Stream.concat(inputs.stream(), zig == null ? Stream.empty() : zig.libraries(cxx).stream())
                .map(input -> toolchain.isMsvc() && input.startsWith("-l") ? input.substring(2) + ".lib" : input)
                .toList();
    }

    /** What tells Apple's compiler the processor. zig has it in its target. */
    List<String> architecture() {
        return triplet.isMac() && !toolchain.isZig() ? List.of("-arch", triplet.appleArchitecture()) : List.of();
    }

    private List<String> macLibrary(String output) {
        List<String> flags = new ArrayList<>(List.of("-dynamiclib"));
        flags.addAll(architecture());
        // A portable jar gives what it needs longer names.
        flags.addAll(List.of("-install_name", "@rpath/" + output, "-Wl,-headerpad_max_install_names"));
        return flags;
    }

    /** Windows has no copy of GCC's run-time libraries. zig links its own anyway, and with -static writes an archive. */
    private List<String> windowsLibrary() {
        return toolchain.isZig()
                ? List.of("-shared", "-Wl,-Brepro")
                : List.of("-shared", "-s", "-static", "-Wl,--no-insert-timestamp");
    }
}
