package dev.nativeports.toolchain;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.PortException;
import dev.nativeports.platform.Triplet;
import dev.nativeports.process.Commands;
import dev.nativeports.process.Machine;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The programs that a library's own build system is given, each with any leading arguments.
 */
public final class BuildCompilers {

    private final Commands commands;
    private final Toolchain toolchain;
    private final Triplet target;
    private final boolean cross;
    private final Path work;

    /**
     * @param work the build's folder, whose name is kept out of what it makes
     */
    public BuildCompilers(Commands commands, Toolchain toolchain, Triplet target, boolean cross, Path work) {
        this.commands = commands;
        this.toolchain = toolchain;
        this.target = target;
        this.cross = cross;
        this.work = work;
    }

    public List<String> cc() {
        return reporting("cc", toolchain.cc());
    }

    public List<String> cxx() {
        return reporting("c++", toolchain.cxx());
    }

    /** What the compilers read while the build runs. */
    public CompilerDependencyLog notes() {
        return new CompilerDependencyLog(work.resolve("read"), toolchain, target, commands);
    }

    /** The programs that take those notes and are gone after the build, each with the compiler that it stands for. */
    public Map<String, String> standIns() {
        return notes().canWrap() && !toolchain.isZig()
                ? Map.of(cc().get(0), String.join(" ", toolchain.cc()), cxx().get(0), String.join(" ", toolchain.cxx()))
                : Map.of();
    }

    /** A binutils program for the target, such as {@code ar}. */
    public List<String> binutil(String name) {
        return script(name).orElseGet(() -> List.of(cross ? binutil(commands.machine(), target, name) : name));
    }

    /** The arguments with which {@link #cc} or {@link #cxx} links a library that exports all it defines. */
    public List<String> sharedLibrary(String name, List<String> inputs) {
        return new LinkLines(toolchain, target).ordinaryLibrary(name, inputs);
    }

    /** Writes what the programs need before a build starts. The folders are those of its dependencies. */
    public void prepare(List<Path> includeDirs, List<Path> libraryDirs) throws IOException {
        Optional<ZigScripts> scripts = scripts();
        if (scripts.isPresent()) {
            scripts.get().write(includeDirs, libraryDirs);
        } else if (toolchain.isZig()) {
            throw new PortException(ErrorKind.TOOL_MISSING, "zig cannot build a library from source on Windows")
                    .evidence("its tools are given to the build as shell scripts")
                    .hint("use a prebuilt source, such as conda, or build on Linux or macOS");
        }
        if (notes().canWrap()) {
            notes().wrap(script("cc").orElseGet(() -> withFlags(toolchain.cc())), Path.of(cc().get(0)));
            notes().wrap(script("c++").orElseGet(() -> withFlags(toolchain.cxx())), Path.of(cxx().get(0)));
        }
    }

    /** It has the compiler's name, from which build systems tell its kind and its binutils. */
    private List<String> reporting(String role, List<String> compiler) {
        if (!notes().canWrap()) {
            return withFlags(compiler);
        }
        String program = compiler.get(Toolchain.programAt(compiler));
        String name = toolchain.isZig() ? role : new File(program).getName();
        return List.of(work.resolve("reporting")
                .resolve(role.equals("cc") ? "c" : "cxx")
                .resolve(name)
                .toString());
    }

    private Optional<List<String>> script(String name) {
        return scripts().map(scripts -> List.of(scripts.program(name).toString()));
    }

    private Optional<ZigScripts> scripts() {
        return Optional.ofNullable(toolchain.zig())
                .filter(zig -> File.separatorChar == '/')
                .map(zig -> new ZigScripts(toolchain, zig, target, work));
    }

    /** The variables that add to the compilers' search. Unlike flags, they carry spaces through any Makefile. */
    public Map<String, List<Path>> searchPaths(List<Path> includeDirs, List<Path> libraryDirs) {
        return toolchain.isMsvc()
                ? Map.of("INCLUDE", before("INCLUDE", includeDirs), "LIB", before("LIB", libraryDirs))
                : Map.of("CPATH", includeDirs, "LIBRARY_PATH", libraryDirs);
    }

    static String binutil(Machine machine, Triplet target, String name) {
        String prefixed = target.gnuTarget() + "-" + name;
        return machine.which(prefixed).isPresent() ? prefixed : name;
    }

    /** The flags that every object needs go with the program, because many Makefiles overwrite CFLAGS. */
    private List<String> withFlags(List<String> program) {
        List<String> words = new ArrayList<>(program);
        if (!toolchain.isMsvc()) {
            words.add("-ffile-prefix-map=" + work + "=.");
            if (!target.isWindows()) {
                words.add("-fPIC");
            }
        }
        return words;
    }

    private List<Path> before(String variable, List<Path> folders) {
        return Stream.concat(folders.stream(), commands.machine().envPaths(variable).stream())
                .toList();
    }
}
