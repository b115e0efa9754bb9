package dev.nativeports.toolchain;

import dev.nativeports.format.ShellWords;
import dev.nativeports.platform.Triplet;
import dev.nativeports.store.CodeLocation;
import dev.nativeports.store.Trees;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;

/** Writes zig's commands as programs of the usual names, since build systems take one word for most tools. */
final class ZigScripts {

    private final Toolchain toolchain;
    private final Zig zig;
    private final Triplet target;
    private final Path work;

    ZigScripts(Toolchain toolchain, Zig zig, Triplet target, Path work) {
        this.toolchain = toolchain;
        this.zig = zig;
        this.target = target;
        this.work = work;
    }

    Path program(String name) {
        return work.resolve("tools").resolve(name);
    }

    /** The folders are those of the build's dependencies. */
    void write(List<Path> includeDirs, List<Path> libraryDirs) throws IOException {
        // These follow the build's own flags, so its folders come first and its -g does not count.
        List<String> last = new ArrayList<>(List.of("-s", "-ffile-prefix-map=" + work + "=."));
        includeDirs.forEach(folder -> last.add(toolchain.includeFlag(folder)));
        libraryDirs.forEach(folder -> last.add("-L" + folder));
        if (target.isWindows()) {
            last.add("-Wl,-Brepro");
        } else {
            last.addAll(List.of("-fPIC", "-Wl,-rpath," + (target.isMac() ? "@loader_path" : "$ORIGIN")));
        }
        if (target.isMac()) {
            // A portable jar gives the library a longer name.
            last.add("-Wl,-headerpad_max_install_names");
        }
        if (target.isLinux()) {
            // GNU ld lets a version script name what the library lacks.
            last.add("-Wl,--undefined-version");
        }
        write("cc", function("compile", toolchain.cc(), last) + link(false) + resource("zig-cc.sh"));
        write("c++", function("compile", toolchain.cxx(), last) + link(true) + resource("zig-cc.sh"));
        write("windres", function("compile", zig.resourceCompiler(target), List.of()) + resource("zig-windres.sh"));
        for (String tool : List.of("ar", "ranlib", "dlltool")) {
            write(tool, "zig " + tool + " \"$@\"\n");
        }
        // libtool asks the linker of what kind it is, and then links with the compiler. zig has only ELF's as a
        // command.
        String kind = target.isMac() ? "ld64" : "LLD, compatible with GNU linkers: --enable-auto-import";
        write("ld", target.isLinux() ? "zig ld.lld \"$@\"\n" : "echo " + ShellWords.quote(kind) + "\n");
        // All that zig makes here is stripped already, and the machine's strip cannot read it.
        write("strip", "");
    }

    private String link(boolean cxx) {
        return "link() { compile \"$@\" -x none " + ShellWords.join(zig.libraries(cxx)) + "; }\n";
    }

    private void write(String name, String body) throws IOException {
        String start = """
                #!/bin/sh
                export NATIVEPORTS_ZIG_WORK=%s
                system=%s
                """.formatted(
                        ShellWords.quote(work.resolve("zig-cache").toString()), ShellWords.quote(target.system()));
        Trees.write(program(name), start + function("zig", zig.launcher(), List.of()) + body);
        Files.setPosixFilePermissions(program(name), PosixFilePermissions.fromString("rwxr-xr-x"));
    }

    private static String function(String name, List<String> before, List<String> after) {
        return name + "() { " + ShellWords.join(before) + " \"$@\" " + ShellWords.join(after) + "; }\n";
    }

    private static String resource(String name) {
        return new String(CodeLocation.resource(ZigScripts.class, name), StandardCharsets.UTF_8);
    }
}
