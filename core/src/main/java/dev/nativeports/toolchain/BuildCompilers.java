package dev.nativeports.toolchain;

import dev.nativeports.platform.Triplet;
import dev.nativeports.process.Command;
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
import org.jspecify.annotations.Nullable;

/**
 * The programs that a library's own build system is given, each with any leading arguments.
 */
public final class BuildCompilers {

    private final Commands commands;
    private final Toolchain toolchain;
    private final Triplet target;
    private final Triplet host;
    private final Path work;
    private final List<String> first;
    private final List<String> last;
    private @Nullable List<String> prefixMap;

    /**
     * @param work the build's folder, whose name is kept out of what it makes
     * @param definitions for every file, unless the build's own flags say otherwise
     * @param flags likewise, but one that takes a macro back overrules the build wherever there are notes
     */
    public BuildCompilers(
            Commands commands,
            Toolchain toolchain,
            Triplet target,
            Triplet host,
            Path work,
            List<String> definitions,
            CompileFlags flags) {
        this.commands = commands;
        this.toolchain = toolchain;
        this.target = target;
        this.host = host;
        this.work = work;
        List<String> options = flags.arguments(toolchain.isMsvc(), false);
        first = Stream.concat(definitions.stream().map(definition -> "-D" + definition), options.stream())
                .toList();
        last = options.stream()
                .filter(flag -> takesNotes() && flag.startsWith("-U"))
                .toList();
    }

    public List<String> cc() {
        return reporting("cc", toolchain.cc());
    }

    public List<String> cxx() {
        return reporting("c++", toolchain.cxx());
    }

    /** Whether the compilers can be made to write notes, which takes a shell. */
    public boolean takesNotes() {
        return !host.isWindows() && !toolchain.isMsvc();
    }

    /** Whether they can be given to a build system. zig needs shell scripts for that. */
    public static boolean serveBuildSystems(Toolchain toolchain, Triplet host) {
        return !(toolchain.isZig() && host.isWindows());
    }

    /** A call of {@link #cc} or {@link #cxx} as the compiler itself got it. */
    public CompilerRun inFull(CompilerRun run) {
        return run.between(first, last);
    }

    /** The options that have the compilers search some folders, and another after all the rest. */
    public List<String> searching(List<Path> folders, Path lastResort) {
        return Stream.concat(
                        folders.stream().map(folder -> "-I" + folder),
                        Stream.of((toolchain.isMsvc() ? "-I" : "-idirafter") + lastResort))
                .toList();
    }

    /** Preprocesses a source as a run did, to standard output and with the macros' definitions left in place. */
    public Command preprocess(CompilerRun run, Path source) {
        boolean c = source.toString().matches(".*[.][cm]");
        List<String> step = toolchain.isMsvc()
                ? List.of("/E", "/d1PP")
                : source.toString().endsWith(".cu") ? List.of("-E", "-dD", "-x", "c++") : List.of("-E", "-dD");
        return Command.of(c ? compiler("cc", toolchain.cc()) : compiler("c++", toolchain.cxx()))
                .and(run.forPreprocessor(toolchain.isMsvc()))
                .and(step)
                .and(List.of(source.toString()))
                .in(run.directory());
    }

    /** What the compilers read while the build runs. */
    public CompilerDependencyLog notes() {
        return new CompilerDependencyLog(work.resolve("read"), toolchain, target, commands);
    }

    /** The programs that take those notes and are gone after the build, each with the compiler that it stands for. */
    public Map<String, String> standIns() {
        return takesNotes() && !toolchain.isZig()
                ? Map.of(cc().get(0), String.join(" ", toolchain.cc()), cxx().get(0), String.join(" ", toolchain.cxx()))
                : Map.of();
    }

    /** A binutils program for the target, such as {@code ar}. */
    public List<String> binutil(String name) {
        Zig zig = toolchain.zig();
        if (zig != null) {
            return script(name).orElseGet(() -> zig.tool(name));
        }
        return List.of(
                target.runsOn(host) && !host.isWindows() ? name : binutil(commands.machine(), toolchain, target, name));
    }

    /** The arguments with which {@link #cc} or {@link #cxx} links a library that exports all it defines. */
    public List<String> sharedLibrary(String name, List<String> inputs, boolean cxx) {
        return new LinkLines(toolchain, target).ordinaryLibrary(name, inputs, cxx);
    }

    /** Writes what the programs need before a build starts. The folders are those of its dependencies. */
    public void prepare(List<Path> includeDirs, List<Path> libraryDirs) throws IOException {
        Optional<ZigScripts> scripts = scripts();
        if (scripts.isPresent()) {
            scripts.get().write(includeDirs, libraryDirs);
        }
        if (takesNotes()) {
            notes().wrap(compiler("cc", toolchain.cc()), last, Path.of(cc().get(0)));
            notes().wrap(compiler("c++", toolchain.cxx()), last, Path.of(cxx().get(0)));
        }
    }

    /** What the program that takes the notes runs. */
    private List<String> compiler(String role, List<String> program) {
        return script(role).map(this::withFirst).orElseGet(() -> withFlags(program));
    }

    /** It has the compiler's name, from which build systems tell its kind and its binutils. */
    private List<String> reporting(String role, List<String> compiler) {
        if (!takesNotes()) {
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
                .filter(zig -> !host.isWindows())
                .map(zig -> new ZigScripts(toolchain, zig, target, work));
    }

    /** The variables that add to the compilers' search. Unlike flags, they carry spaces through any Makefile. */
    public Map<String, List<Path>> searchPaths(List<Path> includeDirs, List<Path> libraryDirs) {
        return toolchain.isMsvc()
                ? Map.of("INCLUDE", before("INCLUDE", includeDirs), "LIB", before("LIB", libraryDirs))
                : Map.of("CPATH", includeDirs, "LIBRARY_PATH", libraryDirs);
    }

    /** MinGW for Windows has them beside the compiler, which need not be on the PATH. */
    static String binutil(Machine machine, Toolchain toolchain, Triplet target, String name) {
        Path beside = toolchain.folder().resolve(name + ".exe");
        if (target.isWindows() && beside.isAbsolute() && machine.isFile(beside)) {
            return beside.toString();
        }
        String prefixed = target.gnuTarget() + "-" + name;
        return machine.which(prefixed).isPresent() ? prefixed : name;
    }

    /** The flags that every object needs go with the program, because many Makefiles overwrite CFLAGS. */
    private List<String> withFlags(List<String> program) {
        List<String> words = new ArrayList<>(program);
        if (!toolchain.isMsvc()) {
            words.addAll(new LinkLines(toolchain, target).architecture());
            words.addAll(prefixMap());
            if (!target.isWindows()) {
                words.add("-fPIC");
            }
        }
        return withFirst(words);
    }

    private List<String> withFirst(List<String> program) {
        return Stream.concat(program.stream(), first.stream()).toList();
    }

    /** GCC before 8 and clang before 10 lack the option. */
    private List<String> prefixMap() {
        if (prefixMap == null) {
            String option = "-ffile-prefix-map";
            boolean refused = false;
            if (!toolchain.isZig()) {
                Commands.Result trial =
                        commands.run(Command.of(toolchain.cc()).and(List.of(option + "=a=b", "-E", "-x", "c", "-")));
                refused = !trial.ok() && trial.err().contains(option);
            }
            prefixMap = List.of((refused ? "-fdebug-prefix-map" : option) + "=" + work + "=.");
        }
        return prefixMap;
    }

    private List<Path> before(String variable, List<Path> folders) {
        return Stream.concat(folders.stream(), commands.machine().envPaths(variable).stream())
                .toList();
    }
}
