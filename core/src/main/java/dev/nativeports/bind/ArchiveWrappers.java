package dev.nativeports.bind;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.Hint;
import dev.nativeports.api.Log;
import dev.nativeports.api.PortException;
import dev.nativeports.bind.compile.CompilerWorkspace;
import dev.nativeports.bind.compile.LibraryCopies;
import dev.nativeports.format.binary.Binaries;
import dev.nativeports.library.InstalledPort;
import dev.nativeports.library.Library;
import dev.nativeports.library.LibraryFile;
import dev.nativeports.library.SharingRule;
import dev.nativeports.platform.Linkage;
import dev.nativeports.platform.Triplet;
import dev.nativeports.process.Commands;
import dev.nativeports.process.Machine;
import dev.nativeports.store.Bucket;
import dev.nativeports.store.CacheKey;
import dev.nativeports.store.LateInputs;
import dev.nativeports.store.Store;
import dev.nativeports.store.Trees;
import dev.nativeports.toolchain.CommandLines;
import dev.nativeports.toolchain.CompilerDependencyLog;
import dev.nativeports.toolchain.CompilerInputs;
import dev.nativeports.toolchain.Toolchains;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/**
 * Makes a shared library of each static one that the bindings of another port need. Were it linked into every JNI library
 * that uses it, a process would have its variables several times.
 */
public final class ArchiveWrappers {
    private static final Bucket BUCKET = new Bucket("wrappers", 1);

    private final Machine machine;
    private final Commands commands;
    private final Toolchains toolchains;
    private final Store store;
    private final SharingRule sharing;
    private final Log log;

    public ArchiveWrappers(
            Machine machine, Commands commands, Toolchains toolchains, Store store, SharingRule sharing, Log log) {
        this.machine = machine;
        this.commands = commands;
        this.toolchains = toolchains;
        this.store = store;
        this.sharing = sharing;
        this.log = log;
    }

    /**
     * The ports of one target as a jar has them.
     *
     * @param ports dependencies first
     * @param asTheyAre those that a dependency's jar has without a wrapper
     */
    public List<InstalledPort> wrap(List<InstalledPort> ports, Set<String> asTheyAre) {
        Set<String> needed = ports.stream()
                .filter(port -> port.need().portfile().bindings() != null)
                .flatMap(port -> port.allDependencies().stream())
                .map(InstalledPort::name)
                .filter(name -> !asTheyAre.contains(name))
                .collect(Collectors.toSet());
        Map<String, InstalledPort> done = new LinkedHashMap<>();
        for (InstalledPort port : ports) {
            List<InstalledPort> below = port.dependencies().stream()
                    .map(each -> Objects.requireNonNull(done.get(each.name())))
                    .toList();
            InstalledPort now =
                    new InstalledPort(port.need(), port.origin(), port.library(), port.installation(), below);
            boolean wanted = needed.contains(port.name()) && !archives(port).isEmpty();
            if (wanted && !canWrap(port)) {
                requireOneCopy(port, ports);
                wanted = false;
            }
            done.put(
                    port.name(),
                    wanted
                            ? new InstalledPort(
                                    port.need(),
                                    port.origin(),
                                    port.library().wrappedIn(wrapper(forLinking(now))),
                                    port.installation(),
                                    below)
                            : now);
        }
        return List.copyOf(done.values());
    }

    /**
     * A port as the linker must get it. On Windows an import library does not define a variable's own name, so the linker
     * would take the variable from the archive that follows.
     */
    public static InstalledPort forLinking(InstalledPort port) {
        Library library = port.library();
        boolean replaced =
                port.need().triplet().isWindows() && library.wrapper().isPresent();
        return new InstalledPort(
                port.need(),
                port.origin(),
                replaced ? library.withoutArchives() : library,
                port.installation(),
                port.dependencies().stream().map(ArchiveWrappers::forLinking).toList());
    }

    /** Only GNU's linkers and their like can export what an archive hides, and import a variable that is not marked for it. */
    private static boolean canWrap(InstalledPort port) {
        Triplet target = port.need().triplet();
        return target.isLinux() || (target.system().equals("mingw") && isStatic(port));
    }

    private static boolean isStatic(InstalledPort port) {
        return port.library().linkage() == Linkage.STATIC;
    }

    private static void requireOneCopy(InstalledPort port, List<InstalledPort> ports) {
        List<String> holders = ports.stream()
                .filter(each -> each.need().portfile().bindings() != null)
                .filter(each ->
                        each.linkOrder().stream().anyMatch(below -> below.name().equals(port.name())))
                .map(InstalledPort::name)
                .toList();
        if (isStatic(port) && holders.size() > 1) {
            throw new PortException(
                            ErrorKind.BINDINGS_FAILED,
                            "on " + port.need().triplet() + ", the static " + port.name()
                                    + " cannot be shared by several ports")
                    .evidence(port.library().mainFile() + " would be linked into the JNI libraries of "
                            + String.join(" and ", holders) + ", each with its own copy of the library's variables")
                    .hint(
                            "use its shared library: request " + port.name() + " with ",
                            Hint.field("linkage", "dynamic"));
        }
    }

    private LibraryFile wrapper(InstalledPort port) {
        Triplet target = port.need().triplet();
        String name = "nativeports-" + port.name();
        String soname = CommandLines.libraryFileName(target, name);
        List<String> others = new ArrayList<>();
        CompilerInputs inputs =
                new CompilerInputs(machine, List.of(BindJob.searchPath(port.linkOrder(), machine)), true);
        inputs.keyedBy(archives(port).stream());
        CacheKey key = toolchains
                .keyed(CacheKey.of(port.name()), target)
                .with("triplet", target.name())
                .withLocal("list of inputs", CompilerInputs.FORMAT_VERSION);
        for (InstalledPort each : port.linkOrder()) {
            for (LibraryFile file : each.library().realLibraries()) {
                key = key.with(
                        "library " + each.name() + "/" + file.name(),
                        CompilerInputs.identity(machine.watch(file.link())));
                if (!each.name().equals(port.name())) {
                    others.add(file.link().toString());
                }
            }
            others.addAll(each.library().linkFlags());
        }
        key = key.with(
                        "link",
                        others.stream().filter(flag -> !flag.contains("/")).collect(Collectors.joining(" ")))
                .shared(true)
                .withholding(sharing.againstLibrary(port.need(), port.linkOrder().stream()));
        Path entry = store.obtain(BUCKET, key.checking(inputs), stage -> link(port, name, others, inputs, stage));
        return new LibraryFile(name, entry.resolve(linkName(target, name)), entry.resolve(soname), soname);
    }

    private static String linkName(Triplet target, String name) {
        return target.isWindows() ? "lib" + name + ".dll.a" : CommandLines.libraryFileName(target, name);
    }

    private void link(InstalledPort port, String name, List<String> others, CompilerInputs inputs, Path stage)
            throws IOException {
        Triplet target = port.need().triplet();
        String purpose = "make a shared library of the static " + port.name();
        CommandLines lines = new CommandLines(toolchains.require(target, purpose), target, List.of(), List.of());
        Instant start = Instant.now();
        Path scratch = store.scratch("wrapper");
        try {
            CompilerWorkspace workspace = new CompilerWorkspace(machine, commands, log, lines, scratch);
            List<String> linked =
                    new ArrayList<>(LibraryCopies.objectsFor(port.library().libraries().stream(), workspace));
            linked.addAll(target.isLinux() ? List.of("-Wl,-Bsymbolic") : List.of());
            linked.add("-Wl,--whole-archive");
            for (Path archive : archives(port)) {
                String copy = "part" + linked.size() + ".a";
                Binaries.copyRevealed(archive, scratch.resolve(copy));
                linked.add(copy);
            }
            linked.add("-Wl,--no-whole-archive");
            linked.addAll(others);
            linked.addAll(workspace.notes().traceFlags());
            // The C driver cannot link what was written in C++.
            Commands.Result result = workspace.run(lines.ordinaryLibrary(name, linked, false));
            workspace
                    .notes()
                    .add((result.ok() ? result : workspace.check(lines.ordinaryLibrary(name, linked, true), purpose))
                            .out()
                            .lines());
            for (String file :
                    new TreeSet<>(List.of(CommandLines.libraryFileName(target, name), linkName(target, name)))) {
                Files.copy(scratch.resolve(file), stage.resolve(file));
            }
            inputs.write(stage, List.of(workspace.notes().reads(List.of(scratch), List.of())), start);
            if (BindJob.isForThisProcessor(port)) {
                Trees.write(stage.resolve(LateInputs.KEPT_HERE), CompilerDependencyLog.THIS_PROCESSOR);
            }
        } finally {
            Trees.delete(scratch);
        }
    }

    private static List<Path> archives(InstalledPort port) {
        return port.library().libraries().stream()
                .filter(file -> file.soname() == null)
                .map(LibraryFile::link)
                .toList();
    }
}
