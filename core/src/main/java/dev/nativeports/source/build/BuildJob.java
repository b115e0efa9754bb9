package dev.nativeports.source.build;

import dev.nativeports.format.ShellWords;
import dev.nativeports.format.WordLists;
import dev.nativeports.format.scan.Preprocessed;
import dev.nativeports.format.template.PlaceholderSyntax;
import dev.nativeports.library.Library;
import dev.nativeports.library.Tool;
import dev.nativeports.platform.Triplet;
import dev.nativeports.port.portfile.ToolSpec;
import dev.nativeports.process.Command;
import dev.nativeports.process.Commands;
import dev.nativeports.process.Machine;
import dev.nativeports.toolchain.BuildCompilers;
import dev.nativeports.toolchain.CompilerRun;
import dev.nativeports.toolchain.Toolchain;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One run of a build system: its folders, compilers, options and environment. */
final class BuildJob {
    private static final List<String> FLAGS = List.of("CFLAGS", "CXXFLAGS", "CPPFLAGS", "LDFLAGS");

    /** Variables that would steer a build without being part of its cache key. */
    private static final List<String> CLEARED = WordLists.of("""
            DESTDIR MAKEFLAGS MFLAGS CONFIG_SITE CMAKE_GENERATOR CMAKE_TOOLCHAIN_FILE CMAKE_INSTALL_MODE
            CC CXX CPP AR RANLIB LD LIBS CPATH C_INCLUDE_PATH CPLUS_INCLUDE_PATH""");

    private final Commands commands;
    private final Triplet host;
    private final BuildSpec spec;
    private final Toolchain toolchain;
    private final Path work;
    private final Path source;
    private final Path prefix;
    private final @Nullable Path image;
    private final List<String> options;
    private final BuildCompilers compilers;

    /**
     * @param work a folder for whatever the build writes
     * @param source the folder that holds the build file
     * @param image the folder to install below, as DESTDIR, when {@code prefix} itself must not be written yet
     */
    BuildJob(
            Commands commands,
            Triplet host,
            BuildSpec spec,
            Toolchain toolchain,
            Path work,
            Path source,
            Path prefix,
            @Nullable Path image,
            List<String> options) {
        this.commands = commands;
        this.host = host;
        this.spec = spec;
        this.toolchain = toolchain;
        this.work = work;
        this.source = source;
        this.prefix = prefix;
        this.image = image;
        this.options = options;
        this.compilers = new BuildCompilers(
                commands,
                toolchain,
                spec.need().triplet(),
                host,
                work,
                spec.macrosOfDependencies(commands.machine()),
                spec.flagsOfDependencies());
    }

    BuildSpec spec() {
        return spec;
    }

    Toolchain toolchain() {
        return toolchain;
    }

    Path work() {
        return work;
    }

    Path source() {
        return source;
    }

    Path prefix() {
        return prefix;
    }

    @Nullable
    Path image() {
        return image;
    }

    List<String> options() {
        return options;
    }

    /** The user's compiler flags. They are meant for the host, so a cross build has none. */
    static Map<String, String> userFlags(Machine machine, Triplet host, Triplet target) {
        Map<String, String> flags = new TreeMap<>();
        if (target.runsOn(host)) {
            FLAGS.forEach(name -> machine.env(name).ifPresent(value -> flags.put(name, value)));
        }
        return flags;
    }

    /** The user's own flags for another language's compiler. */
    static String userFlags(Machine machine, ToolSpec.Compiler compiler) {
        return Optional.ofNullable(compiler.flagsVariable())
                .flatMap(machine::env)
                .orElse("");
    }

    /** The words of one of the user's variables of flags, for a build that has no build system to read it. */
    List<String> userFlags(String variable) {
        return words(userFlags(machine(), host, target()).getOrDefault(variable, ""));
    }

    /** On Windows a backslash is part of a path, unless a quote follows. */
    List<String> words(String flags) {
        return ShellWords.split(host.isWindows() ? flags.replaceAll("\\\\(?!\")", "$0$0") : flags);
    }

    /** A path as a build system must get it. CMake, Make and shells take a backslash for an escape. */
    String spelt(Path path) {
        return spelt(path.toString());
    }

    private String spelt(String word) {
        return host.isWindows() ? word.replace('\\', '/') : word;
    }

    /** The same for each word of a tool's command. */
    List<String> speltAll(List<String> tool) {
        return tool.stream().map(this::spelt).toList();
    }

    Triplet host() {
        return host;
    }

    Commands commands() {
        return commands;
    }

    Machine machine() {
        return commands.machine();
    }

    Triplet target() {
        return spec.need().triplet();
    }

    /** A command that starts with a tool from the PATH. */
    Command command(String tool, String... arguments) {
        return Command.of(machine().program(tool)).and(List.of(arguments));
    }

    boolean has(String tool) {
        return machine().which(tool).isPresent();
    }

    boolean isCross() {
        return !target().runsOn(host);
    }

    /** Whether the machine's binutils and libraries are of no use, even if the result runs here. */
    boolean hasOwnTools() {
        return isCross() || toolchain.isZig();
    }

    Path buildFolder() {
        return work.resolve("build");
    }

    Path usageFolder() {
        return work.resolve("usage");
    }

    /** What a compiler writes there and reads again is no input of the build. */
    Path tempFolder() {
        return work.resolve("tmp");
    }

    /** The options of another language's compiler, which is given the C++ compiler to work with. */
    List<String> withCxx(List<String> options) {
        String cxx = spelt(compilers().cxx().get(0));
        return options.stream()
                .map(option -> PlaceholderSyntax.OPTION.fill(
                        option, found -> found.name().equals("cxx") ? cxx : found.written()))
                .toList();
    }

    String jobs() {
        return String.valueOf(Machine.processors());
    }

    BuildCompilers compilers() {
        return compilers;
    }

    /** What some files give when a source is read with a run's options. What comes before an error is still true. */
    Preprocessed preprocess(CompilerRun run, Path source, Predicate<Path> files) {
        return new Preprocessed(
                commands.run(prepare(compilers.preprocess(run, source))).out(), run.directory(), files);
    }

    /** Gives a step its folder and environment, unless it has its own. */
    Command prepare(Command step) {
        Map<String, String> environment = new TreeMap<>();
        Stream.concat(CLEARED.stream(), FLAGS.stream()).forEach(name -> environment.put(name, ""));
        environment.putAll(userFlags(machine(), host, target()));
        if (target().isMac() && !toolchain.isZig()) {
            // A library is given other names after it is linked.
            environment.put("LDFLAGS", (environment.get("LDFLAGS") + " -Wl,-headerpad_max_install_names").strip());
        }
        environment.put("LC_ALL", "C");
        // A build that asks git for its version must not find the repository that the cache lies in.
        environment.put("GIT_CEILING_DIRECTORIES", work.toString());
        environment.put("LD_RUN_PATH", target().isLinux() ? "$ORIGIN" : "");
        if (image != null) {
            environment.put("DESTDIR", spelt(image));
        }
        List<Path> libraries = spec.libraryDirs();
        List<Path> prefixes =
                spec.dependencies().values().stream().map(Library::prefix).toList();
        compilers()
                .searchPaths(spec.includeDirs(), libraries)
                .forEach((name, folders) -> environment.put(name, joined(folders.stream())));
        environment.put("CMAKE_PREFIX_PATH", joined(prefixes.stream()));
        Stream<Path> holders =
                Stream.concat(libraries.stream(), prefixes.stream().map(top -> top.resolve("share")));
        List<Path> first = new ArrayList<>();
        if (spec.readsUsageFiles()) {
            holders = Stream.concat(Stream.of(usageFolder()), holders);
            first.add(usageFolder().resolve(Tool.LAUNCHERS));
        }
        if (host.isWindows() && toolchain.folder().isAbsolute()) {
            // The compiler's own programs find their DLLs there.
            first.add(toolchain.folder());
        }
        if (!first.isEmpty()) {
            environment.put("PATH", joined(Stream.concat(first.stream(), machine().envPaths("PATH").stream())));
        }
        environment.put("PKG_CONFIG_PATH", joined(holders.map(holder -> holder.resolve("pkgconfig"))));
        for (Tool tool : spec.tools()) {
            tool.spec()
                    .variables()
                    .forEach(name -> environment.put(name, tool.program().toString()));
            environment.put("TMPDIR", tempFolder().toString());
        }
        if (hasOwnTools()) {
            environment.put(
                    "PKG_CONFIG_LIBDIR", work.resolve("no-host-packages").toString());
        }
        environment.putAll(step.environment());
        Path folder = Objects.requireNonNullElse(step.directory(), source);
        return new Command(step.arguments(), folder, environment, step.limit(), step.log());
    }

    private static String joined(Stream<Path> folders) {
        return folders.map(Path::toString).distinct().collect(Collectors.joining(File.pathSeparator));
    }
}
