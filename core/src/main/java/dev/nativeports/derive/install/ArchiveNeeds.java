package dev.nativeports.derive.install;

import dev.nativeports.derive.input.DerivationInput;
import dev.nativeports.format.binary.Binaries;
import dev.nativeports.format.debian.DebianNames;
import dev.nativeports.library.Library;
import dev.nativeports.library.LibraryFile;
import dev.nativeports.platform.DpkgDatabase;
import dev.nativeports.platform.Linkage;
import dev.nativeports.platform.RuntimeLibraries;
import dev.nativeports.probe.MachineInventory;
import dev.nativeports.process.Machine;
import dev.nativeports.source.apt.RootImage;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Finds the libraries that define what a static library leaves undefined, since an archive does not name them. It looks only among
 * those that came with the library, and those of the Debian packages that its own depends on.
 */
public final class ArchiveNeeds {
    private static final Pattern LINK_NAME = Pattern.compile("lib([\\w.+-]+)[.](so|a)");

    /** Other libraries export copies of these, or replacements, but the compiler's own runtime is meant. */
    private static final Pattern OF_THE_RUNTIME = Pattern.compile(
            "_Z(T[VISTC])?N?K?S[a-z].*|_Z(n[wa]|d[la]).*|_Unwind_.*|__cxa_.*|__gxx_.*|(m|c|re)alloc|free");

    private final Machine machine;
    private final MachineInventory inventory;
    private final DerivationInput input;
    private final Map<Path, Set<String>> exports = new HashMap<>();

    public ArchiveNeeds(Machine machine, MachineInventory inventory, DerivationInput input) {
        this.machine = machine;
        this.inventory = inventory;
        this.input = input;
    }

    /**
     * The flags that a link lacks, each before those that it needs in turn.
     *
     * @param supplied the names of the libraries of the ports that it will depend on
     */
    public List<String> flags(Library library, Collection<String> supplied) {
        if (library.linkage() != Linkage.STATIC
                || library.libraries().isEmpty()
                || !input.triplet().isLinux()) {
            return List.of();
        }
        Map<String, Path> candidates = candidates(library);
        List<Path> linked = new ArrayList<>();
        Stream.concat(Stream.of(library), input.installed().stream().map(port -> port.library()))
                .flatMap(each -> each.realLibraries().stream())
                .forEach(file -> linked.add(file.link()));
        Stream.concat(
                        supplied.stream(),
                        library.linkFlags().stream()
                                .filter(flag -> flag.startsWith("-l"))
                                .map(flag -> flag.substring(2)))
                .flatMap(name -> Stream.ofNullable(candidates.get(name)))
                .forEach(linked::add);
        List<String> flags = new ArrayList<>();
        for (LibraryFile file : library.realLibraries()) {
            addNeeds(file.link(), candidates, linked, flags, new HashSet<>());
        }
        return flags;
    }

    /** {@code above} are the archives on the way here, which may need each other. */
    private void addNeeds(
            Path archive, Map<String, Path> candidates, List<Path> linked, List<String> flags, Set<Path> above) {
        if (!archive.toString().endsWith(".a") || !above.add(archive)) {
            return;
        }
        Set<String> undefined = new HashSet<>(Binaries.undefinedSymbols(archive));
        undefined.removeIf(OF_THE_RUNTIME.asMatchPredicate());
        linked.forEach(file -> undefined.removeAll(exports(file)));
        for (Optional<Map.Entry<String, Path>> next = fullest(candidates, undefined);
                next.isPresent();
                next = fullest(candidates, undefined)) {
            String flag = "-l" + next.get().getKey();
            flags.remove(flag);
            flags.add(flag);
            undefined.removeAll(exports(next.get().getValue()));
            addNeeds(next.get().getValue(), candidates, linked, flags, above);
        }
        above.remove(archive);
    }

    /** The one that defines most of them. Of equals, the first. */
    private Optional<Map.Entry<String, Path>> fullest(Map<String, Path> candidates, Set<String> undefined) {
        Map<String, Long> counts = new HashMap<>();
        candidates.forEach((name, file) -> counts.put(
                name, undefined.stream().filter(exports(file)::contains).count()));
        return candidates.entrySet().stream()
                .filter(candidate -> counts.getOrDefault(candidate.getKey(), 0L) > 0)
                .min(Comparator.comparing(candidate -> -counts.getOrDefault(candidate.getKey(), 0L)));
    }

    private Set<String> exports(Path file) {
        return exports.computeIfAbsent(file, Binaries::exportedSymbols);
    }

    /** By the name that a linker knows it by, the file that it would take. */
    private Map<String, Path> candidates(Library library) {
        List<Path> folders = new ArrayList<>();
        inventory.prefixes().forEach(prefix -> folders.addAll(inventory.libraryDirs(prefix)));
        List<Path> files = new ArrayList<>(ofDependencies(library));
        Path root = input.origin().root();
        if (root != null && !machine.systemPath("/usr").startsWith(root)) {
            folders.forEach(folder -> files.addAll(machine.list(folder)));
        }
        // What the machine has already is not unpacked beside the library.
        folders.addAll(inventory.libraryDirs(machine.systemPath("/usr")));
        Map<String, Path> candidates = new LinkedHashMap<>();
        for (Path file : files) {
            Matcher name = LINK_NAME.matcher(file.toFile().getName());
            if (name.matches()
                    && !RuntimeLibraries.LINK_NAMES.has(name.group(1))
                    && !RuntimeLibraries.SANITIZERS.has(name.group())) {
                inventory
                        .library(name.group(1), folders)
                        .filter(Binaries::isBinary)
                        .ifPresent(found -> candidates.putIfAbsent(name.group(1), found));
            }
        }
        return candidates;
    }

    /** The files of the library's package and of the development packages below it, the nearest first. */
    private List<Path> ofDependencies(Library library) {
        List<DpkgDatabase> records = new ArrayList<>();
        Path root = input.origin().root();
        if (root != null && !input.origin().aptPackages().isEmpty()) {
            records.add(RootImage.records(root));
        }
        records.add(new DpkgDatabase(machine));
        List<String> packages = new ArrayList<>(input.origin().aptPackages());
        if (packages.isEmpty()) {
            records.get(0).owner(library.mainFile()).ifPresent(owner -> packages.add(owner.name()));
        }
        String architecture = DebianNames.architecture(input.triplet().architecture());
        List<Path> files = new ArrayList<>();
        for (int i = 0; i < packages.size(); i++) {
            for (DpkgDatabase dpkg : records) {
                dpkg.providing(packages.get(i), architecture).ifPresent(entry -> {
                    files.addAll(dpkg.files(entry));
                    dpkg.developmentDependencies(entry).stream()
                            .filter(name -> !packages.contains(name))
                            .forEach(packages::add);
                });
            }
        }
        return files;
    }
}
