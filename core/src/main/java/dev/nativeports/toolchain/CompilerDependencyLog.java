package dev.nativeports.toolchain;

import dev.nativeports.format.ShellWords;
import dev.nativeports.format.scan.SystemHeaders;
import dev.nativeports.platform.RuntimeLibraries;
import dev.nativeports.platform.Triplet;
import dev.nativeports.process.Command;
import dev.nativeports.process.Commands;
import dev.nativeports.process.Machine;
import dev.nativeports.store.CodeLocation;
import dev.nativeports.store.Trees;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A folder of dependency files, in which compilers list what they read for one target. */
public final class CompilerDependencyLog {
    /** Why some code stays out of a binary cache. */
    public static final String THIS_PROCESSOR = "it was compiled for this processor alone";

    /** The ending of the notes whose lines are an option, a space and its value. */
    private static final String FLAGS = ".flags";

    /** The ending of the notes that hold a run's folder and its arguments, each ended by a zero byte. */
    private static final String RUN = ".run";

    private static final Pattern IN_RULE = Pattern.compile("(?:\\\\[ #]|\\\\(?=\\S)|[^\\s\\\\])++");

    /** Linkers write a path alone, or in brackets with a flag or an archive's member. */
    private static final Pattern IN_TRACE = Pattern.compile("(?:-l\\S+ )?[(]?(.+?)(?:[)].*|[(][^/]+[)])?");

    private static final Pattern FOR_THIS_PROCESSOR = Pattern.compile("(?s)(.*\\s|.*=)?(-m(arch|cpu)=native|-xHost).*");

    private final Path folder;
    private final Toolchain toolchain;
    private final Triplet target;
    private final Commands commands;

    public CompilerDependencyLog(Path folder, Toolchain toolchain, Triplet target, Commands commands) {
        this.folder = folder;
        this.toolchain = toolchain;
        this.target = target;
        this.commands = commands;
    }

    /** Whether any of these flags, or lines of flags, asks for code that only this machine's processor may run. */
    public static boolean namesThisProcessor(Stream<String> flags) {
        return flags.anyMatch(FOR_THIS_PROCESSOR.asMatchPredicate());
    }

    /** Whether a compiler was asked for such code. */
    public boolean sawThisProcessor() {
        return Files.exists(folder.resolve("native"));
    }

    /** The flags with which the linker prints what it reads. zig's has none, and sees only the libraries that it is given. */
    public List<String> traceFlags() {
        return toolchain.isZig() || toolchain.isMsvc() ? List.of() : List.of("-Wl,-t");
    }

    /** Writes a program that runs a compiler and takes the notes. The {@code last} options follow the caller's. */
    void wrap(List<String> compiler, List<String> last, Path program) throws IOException {
        Files.createDirectories(folder);
        Trees.write(
                program,
                "#!/bin/sh\nnotes=%s trace=%s\ncompile() { %s \"$@\" %s; }\n"
                                .formatted(
                                        ShellWords.quote(folder.toString()),
                                        traceFlags().isEmpty() ? "" : "yes",
                                        ShellWords.join(compiler),
                                        ShellWords.join(last))
                        + new String(
                                CodeLocation.resource(CompilerDependencyLog.class, "reporting-cc.sh"),
                                StandardCharsets.UTF_8));
        Files.setPosixFilePermissions(program, PosixFilePermissions.fromString("rwxr-xr-x"));
    }

    /** Notes files by their paths, or by the lines of a linker's trace. */
    public void add(Stream<String> lines) {
        Trees.save(folder.resolve(UUID.randomUUID() + ".txt"), lines.collect(Collectors.joining("\n")));
    }

    /** The words of a dependency file in make's syntax. */
    static Stream<String> namesInRules(String text) {
        return IN_RULE.matcher(text)
                .results()
                .map(word -> word.group().replaceAll("\\\\([ #])", "$1").replace("$$", "$"));
    }

    /** Notes the macros that a command line defines, each as {@code NAME} or {@code NAME=VALUE}. */
    public void addDefinitions(List<String> definitions) {
        Trees.save(
                folder.resolve(UUID.randomUUID() + FLAGS),
                definitions.stream().map(macro -> "-D " + macro + "\n").collect(Collectors.joining()));
    }

    /** The calls of the programs that {@link #wrap} wrote. */
    public List<CompilerRun> runs() throws IOException {
        List<CompilerRun> runs = new ArrayList<>();
        for (Path notes : Trees.files(folder)) {
            if (notes.toString().endsWith(RUN)) {
                List<String> words =
                        List.of(new String(Files.readAllBytes(notes), StandardCharsets.UTF_8).split("\0", 0));
                runs.add(new CompilerRun(Path.of(words.get(0)), words.subList(1, words.size())));
            }
        }
        return runs;
    }

    /**
     * What the notes say.
     *
     * @param scratch the folders of the build's own files
     * @param includeDirs those of the libraries, which may be among the compiler's own
     */
    public CompilerDependencies reads(List<Path> scratch, List<Path> includeDirs) throws IOException {
        Set<String> names = new HashSet<>();
        Set<String> flags = new TreeSet<>();
        for (Path notes : Trees.files(folder)) {
            String text = new String(Files.readAllBytes(notes), StandardCharsets.UTF_8);
            if (notes.toString().endsWith(FLAGS)) {
                text.lines().forEach(flags::add);
            } else if (notes.toString().endsWith(".d")) {
                namesInRules(text).forEach(names::add);
            } else if (!notes.toString().endsWith(RUN)) {
                text.lines()
                        .forEach(line -> names.addAll(
                                List.of(line, IN_TRACE.matcher(line).replaceFirst("$1"))));
            }
        }

        List<Path> shared = Stream.concat(SearchPath.shared(target, commands.machine()).stream(), includeDirs.stream())
                .toList();
        List<Path> system = systemFolders();
        Predicate<Path> isOwn = file -> scratch.stream().anyMatch(file::startsWith);
        Map<Boolean, Set<Path>> ofTheSystem = names.stream()
                .map(File::new)
                .filter(file -> file.isAbsolute() && file.isFile())
                .map(file ->
                        Files.exists(file.toPath().normalize()) ? file.toPath().normalize() : file.toPath())
                .filter(isOwn.negate())
                .collect(Collectors.partitioningBy(file -> isOfTheSystem(file, system, shared), Collectors.toSet()));
        List<Path> own = new ArrayList<>();
        for (Path top : scratch) {
            Trees.files(top).stream().filter(file -> !file.startsWith(folder)).forEach(own::add);
        }
        return new CompilerDependencies(
                ofTheSystem.getOrDefault(false, Set.of()),
                those(ofTheSystem.getOrDefault(true, Set.of()).stream(), file -> !CompilerInputs.isLinked(file)),
                those(
                        names.stream()
                                .map(File::new)
                                .filter(CompilerDependencyLog::isVanishedHeader)
                                .map(File::toPath),
                        isOwn.negate()),
                own,
                system,
                those(folders(flags, "-I", "-isystem"), isOwn.negate().and(named -> !system.contains(named))),
                those(folders(flags, "-isystem"), isOwn),
                values(flags, "-D")
                        .map(macro -> "#define " + macro.replaceFirst("=", " ") + "\n")
                        .collect(Collectors.joining()));
    }

    /** What a build's own checks write into the temporary folder and delete again is no input. */
    private static boolean isVanishedHeader(File file) {
        File parent = file.getParentFile();
        return file.isAbsolute()
                && file.getName().matches(".*[.](h|hh|hpp|hxx|inc|inl|def)")
                && !file.exists()
                && parent.isDirectory()
                && !parent.equals(Machine.temporaryFolder().toFile());
    }

    private static Set<Path> those(Stream<Path> paths, Predicate<Path> wanted) {
        return paths.filter(wanted).collect(Collectors.toSet());
    }

    private static Stream<Path> folders(Set<String> flags, String... options) {
        return Stream.of(options)
                .flatMap(option -> values(flags, option))
                .map(name -> Path.of(name).normalize());
    }

    private static Stream<String> values(Set<String> flags, String option) {
        return flags.stream()
                .filter(flag -> flag.startsWith(option + " "))
                .map(flag -> flag.substring(option.length() + 1));
    }

    private boolean isOfTheSystem(Path file, List<Path> system, List<Path> shared) {
        if (CompilerInputs.isLinked(file)) {
            // A cross compiler's libraries lie beside its headers.
            return RuntimeLibraries.LINKED_FILES.has(String.valueOf(file.getFileName()))
                    || system.stream()
                            .anyMatch(folder -> !shared.contains(folder)
                                    && folder.endsWith("include")
                                    && file.startsWith(folder.resolveSibling(
                                            folder.toString().contains("gcc") ? "" : "lib")));
        }
        return system.stream()
                .filter(file::startsWith)
                .max(Comparator.comparingInt(Path::getNameCount))
                .filter(folder -> !shared.contains(folder)
                        || (!folder.endsWith("local/include")
                                && SystemHeaders.isOfTheCLibrary(Trees.relative(folder, file))))
                .isPresent();
    }

    /** The folders of headers that the compilers know by themselves. */
    private List<Path> systemFolders() throws IOException {
        if (toolchain.isMsvc()) {
            return commands.machine().envPaths("INCLUDE");
        }
        List<Path> folders = new ArrayList<>();
        Path empty = Files.writeString(Files.createDirectories(folder).resolve("empty"), "");
        for (String language : List.of("c", "c++")) {
            Command ask = Command.of(language.equals("c") ? toolchain.cc() : toolchain.cxx())
                    .and(List.of("-E", "-v", "-x", language, empty.toString()))
                    .in(folder)
                    .env("LC_ALL", "C")
                    .env("CPATH", "")
                    .env("C_INCLUDE_PATH", "")
                    .env("CPLUS_INCLUDE_PATH", "");
            for (Path listed : CompilerDefaults.folders(commands.run(ask))) {
                folders.addAll(List.of(listed.normalize(), listed.toRealPath()));
            }
        }
        return folders;
    }
}
