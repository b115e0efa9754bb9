package dev.nativeports.source.build;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.Log;
import dev.nativeports.api.PortException;
import dev.nativeports.diagnostic.Io;
import dev.nativeports.format.spdx.LicenceFiles;
import dev.nativeports.library.InstalledPort;
import dev.nativeports.library.Library;
import dev.nativeports.library.LibraryNeed;
import dev.nativeports.library.SharingRule;
import dev.nativeports.process.Command;
import dev.nativeports.process.Commands;
import dev.nativeports.process.Machine;
import dev.nativeports.secret.Urls;
import dev.nativeports.source.BuiltPrefix;
import dev.nativeports.source.InstallObstacle;
import dev.nativeports.source.Recipe;
import dev.nativeports.source.Relocation;
import dev.nativeports.source.SourcesCheck;
import dev.nativeports.store.LateInputs;
import dev.nativeports.store.Store;
import dev.nativeports.store.Trees;
import dev.nativeports.toolchain.CompilerDependencyLog;
import dev.nativeports.toolchain.CompilerInputs;
import dev.nativeports.toolchain.SearchPath;
import dev.nativeports.toolchain.Toolchain;
import dev.nativeports.toolchain.Toolchains;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.regex.Pattern;

/** Unpacks, patches and builds source code, and makes the installed files relocatable. */
public final class SourceBuilder {
    private static final Duration STEP_LIMIT = Duration.ofHours(2);

    /** What Make, libtool and shell scripts leave alone in a path. */
    private static final Pattern PLAIN_PATH = Pattern.compile("[A-Za-z0-9_./\\\\:+~-]+");

    private final Machine machine;
    private final Commands commands;
    private final Toolchains toolchains;
    private final BiFunction<List<InstalledPort>, Path, Map<String, String>> usageFiles;
    private final Store store;
    private final SharingRule sharing;
    private final Path logs;
    private final Log log;

    /**
     * @param usageFiles renders those of some ports for a folder
     * @param logs the folder for the builds' logs
     */
    public SourceBuilder(
            Machine machine,
            Commands commands,
            Toolchains toolchains,
            BiFunction<List<InstalledPort>, Path, Map<String, String>> usageFiles,
            Store store,
            SharingRule sharing,
            Path logs,
            Log log) {
        this.machine = machine;
        this.commands = commands;
        this.toolchains = toolchains;
        this.usageFiles = usageFiles;
        this.store = store;
        this.sharing = sharing;
        this.logs = logs;
        this.log = log;
    }

    Recipe recipe(BuildSpec spec) {
        return new BuildRecipe(spec, this, machine, toolchains, sharing, store.root());
    }

    /** The code in a folder, without what the plugin itself writes there. */
    SourceFolder read(Path folder) {
        return SourceFolder.read(folder, List.of(logs, store.root()), machine);
    }

    public List<Path> filesOf(Path folder) {
        return read(folder).files();
    }

    Optional<InstallObstacle> missingTool(BuildSpec spec) {
        LibraryNeed need = spec.need();
        BuildEntry entry = spec.entry();

        if (toolchains.zigObstacle(need.triplet()).orElse(null) instanceof InstallObstacle why) {
            return Optional.of(why instanceof InstallObstacle.NoClient client ? client.forCompiler("zig") : why);
        }
        List<String> missing = new ArrayList<>();
        String compiler = "a C and C++ compiler for " + need.triplet();
        if (toolchains.absence(need.triplet(), "build " + need.name()).isPresent()) {
            missing.add(compiler);
        }
        boolean msvc = toolchains
                .find(need.triplet())
                .map(Toolchain::isMsvc)
                .orElse(need.triplet().system().equals("windows"));
        List<List<String>> tools = new ArrayList<>(spec.system().tools(toolchains.host(), msvc));
        entry.tools().forEach(tool -> tools.add(List.of(tool)));
        if (!entry.patches().isEmpty()) {
            tools.add(List.of("patch"));
        }
        spec.code().tools().forEach(tool -> tools.add(List.of(tool)));
        tools.stream()
                .filter(choices ->
                        choices.stream().allMatch(tool -> machine.which(tool).isEmpty()))
                .forEach(choices -> missing.add(String.join(" or ", choices)));
        List<String> packages = new ArrayList<>(missing);
        Collections.replaceAll(packages, "dpkg-source", "dpkg-dev");
        toolchains.product(need.triplet()).ifPresent(product -> Collections.replaceAll(packages, compiler, product));
        return missing.isEmpty()
                ? Optional.empty()
                : Optional.of(new InstallObstacle.NoBuildTools(need.name(), missing, packages));
    }

    /** Makes the folder {@code stage} from the downloads' files. It will be moved to {@code destination}. */
    void build(BuildSpec spec, List<Path> files, Path stage, Path destination) throws IOException {
        LibraryNeed need = spec.need();
        BuildEntry entry = spec.entry();

        Toolchain toolchain = toolchains.require(need.triplet(), "build " + need.name());
        Trees.write(logFile(spec), "");
        Instant start = Instant.now();
        Path work = workFolder();
        try {
            Path top = spec.code()
                    .unpack(files, work.resolve("src"), command -> run(spec, command, "unpack the source of"));
            CompilerInputs inputs = inputs(spec);
            spec.code().changedFile(top).ifPresent(inputs::changed);
            for (int i = 0; i < entry.patches().size(); i++) {
                String name = entry.patches().get(i);
                Path patch = Files.write(work.resolve(i + ".patch"), spec.patch(name));
                Command apply = Command.of(machine.program("patch"), "-p1", "--forward", "--batch", "--input");
                run(spec, apply.and(List.of(patch.toString())).in(top), "apply " + name + " to");
            }
            Path image = work.resolve("image");
            Path prefix = entry.fixedPrefix() ? destination : movablePrefix(work, need);
            BuildJob job = new BuildJob(
                    commands,
                    toolchains.host(),
                    spec,
                    toolchain,
                    work,
                    SourcesCheck.below(top, need.name(), "subfolder", entry.subfolder()),
                    prefix,
                    entry.fixedPrefix() ? image : null,
                    spec.expandedOptions(prefix));
            job.compilers().prepare(spec.includeDirs(), spec.libraryDirs());
            if (spec.readsUsageFiles()) {
                for (Map.Entry<String, String> file :
                        usageFiles.apply(spec.ports(), job.usageFolder()).entrySet()) {
                    Trees.write(job.usageFolder().resolve(file.getKey()), file.getValue());
                    Trees.permitRunning(job.usageFolder().resolve(file.getKey()));
                }
            }
            Files.createDirectories(job.tempFolder());
            List<Command> steps = spec.system().steps(job);
            runSteps(job, steps, top);
            Path installed = entry.fixedPrefix()
                    ? image.resolve(Objects.requireNonNull(prefix.getRoot()).relativize(prefix))
                    : prefix;
            if (spec.mayNotInstall()) {
                BuildProducts.complete(job, installed);
            }
            LibrarySources sources = new LibrarySources(CompilerRuns.of(job, steps, logFile(spec)), work, installed);
            List<LibrarySources.Compiled> compiled = sources.of(spec.linkage());
            DependencyMacroCheck.run(job, compiled);
            MacroChoice.of(job, compiled, installed).record(installed);
            finish(spec, top, job.source(), installed);
            Relocation.rename(installed, job.compilers().standIns());
            Relocation.move(installed, stage);
            listInputs(job, inputs, stage.resolveSibling(""), start);
        } finally {
            Trees.delete(work);
            hideSecrets(spec);
        }
    }

    /** Only an ELF file is given another prefix later, and Windows allows no long paths. */
    private Path movablePrefix(Path work, LibraryNeed need) {
        Path prefix = work.resolve("prefix");
        return need.triplet().isLinux() && !toolchains.host().isWindows() ? BuiltPrefix.padded(prefix) : prefix;
    }

    /** The tools write straight into the log, and may repeat an address that an option gives them. */
    private void hideSecrets(BuildSpec spec) throws IOException {
        String text = Files.readString(logFile(spec), StandardCharsets.ISO_8859_1);
        String shown = Urls.withoutSecretsOf(String.join(" ", spec.options()), text);
        Trees.write(logFile(spec), shown.getBytes(StandardCharsets.ISO_8859_1));
    }

    private void runSteps(BuildJob job, List<Command> steps, Path top) throws IOException {
        BuildSpec spec = job.spec();
        for (int i = 0; i < steps.size(); i++) {
            log.progress(
                    "building " + spec.need().name() + " with " + spec.entry().system() + ", step " + (i + 1) + " of "
                            + steps.size() + "; the log is " + logFile(spec));
            try {
                run(spec, job.prepare(steps.get(i)), "build");
            } catch (PortException e) {
                throw spec.code().explain(withoutPadding(e), top, job.buildFolder(), logFile(spec));
            }
        }
    }

    /** The prefix's long name would bury the command that failed. */
    private static PortException withoutPadding(PortException failure) {
        PortException shown = new PortException(failure.kind(), failure.summary(), failure)
                .evidence(failure.evidenceLines().stream()
                        .map(line -> line.replaceAll("(?<=/prefix)_+", ""))
                        .toList());
        failure.hints().forEach(shown::hint);
        return shown;
    }

    /** The files beyond its own code that a build of this order reads. */
    CompilerInputs inputs(BuildSpec spec) {
        SearchPath path = SearchPath.after(
                spec.includeDirs(), spec.libraryDirs(), spec.need().triplet(), machine);
        return new CompilerInputs(machine, List.of(path), !spec.dependencies().isEmpty());
    }

    private void listInputs(BuildJob job, CompilerInputs inputs, Path entry, Instant start) throws IOException {
        BuildSpec spec = job.spec();
        CompilerDependencyLog notes = job.compilers().notes();
        for (Library dependency : spec.dependencies().values()) {
            notes.add(dependency.libraries().stream().map(file -> file.link().toString()));
        }
        for (Path folder : job.compilers().takesNotes() ? List.<Path>of() : spec.includeDirs()) {
            notes.add(Trees.files(folder).stream().map(Path::toString));
        }
        inputs.write(entry, List.of(notes.reads(List.of(job.work()), spec.includeDirs())), start);
        if (notes.sawThisProcessor()) {
            Trees.write(entry.resolve(LateInputs.KEPT_HERE), CompilerDependencyLog.THIS_PROCESSOR);
        }
    }

    private void finish(BuildSpec spec, Path sources, Path subfolder, Path installed) throws IOException {
        LibraryNeed need = spec.need();

        if (!Files.isDirectory(installed)) {
            throw new PortException(
                            ErrorKind.TOOL_FAILED, "the build of " + need.name() + " installed nothing into its prefix")
                    .hint("see " + logFile(spec) + ", and check the entry's options and targets");
        }
        if (!spec.entry().fixedPrefix()) {
            List<Path> stuck = Relocation.apply(installed);
            if (!stuck.isEmpty()) {
                BuiltPrefix.record(installed);
                log.info(need.name() + ": " + stuck + " name the folder that they were built for;"
                        + " to read files from it outside a jar, the port needs fixedPrefix");
            }
        }
        // Whoever passes the binaries on must pass these on too.
        Path licenses = installed.resolve("share/licenses").resolve(need.name());
        List<Path> files = new ArrayList<>(Trees.children(sources));
        files.addAll(Trees.children(subfolder));
        for (Path file : files) {
            if (LicenceFiles.NOTICES.has(String.valueOf(file.getFileName())) && Files.isRegularFile(file)) {
                Trees.write(licenses.resolve(sources.relativize(file)), Files.readAllBytes(file));
            }
        }
    }

    private Path workFolder() throws IOException {
        boolean plain = PLAIN_PATH.matcher(store.root().toString()).matches();
        return (plain ? store.scratch("build") : Files.createTempDirectory("nativeports-build-")).toRealPath();
    }

    private void run(BuildSpec spec, Command command, String verb) {
        Io.run(
                "write " + logFile(spec),
                () -> Files.writeString(logFile(spec), "$ " + command + "\n", StandardOpenOption.APPEND));
        commands.check(
                command.loggedTo(logFile(spec)).within(STEP_LIMIT),
                verb + " " + spec.need().name());
    }

    /** Each entry has its own, so that the next attempt does not overwrite the log that an error names. */
    private Path logFile(BuildSpec spec) {
        return logs.resolve(spec.need().name() + "-" + spec.need().triplet() + "-" + (spec.index() + 1) + ".log");
    }
}
