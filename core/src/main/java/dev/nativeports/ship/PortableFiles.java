package dev.nativeports.ship;

import dev.nativeports.format.Wildcards;
import dev.nativeports.format.binary.Binaries;
import dev.nativeports.format.binary.UniqueSymbols;
import dev.nativeports.library.InstalledPort;
import dev.nativeports.library.LibraryFile;
import dev.nativeports.platform.RuntimeLibraries;
import dev.nativeports.platform.Triplet;
import dev.nativeports.port.portfile.RuntimeSpec;
import dev.nativeports.probe.Prober;
import dev.nativeports.process.Machine;
import dev.nativeports.source.conda.CondaSource;
import dev.nativeports.store.Trees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import nativeports.runtime.internal.Unwinder;
import org.jspecify.annotations.Nullable;

/**
 * The machine's files that a port needs on a machine that has only the C library.
 *
 * @param libraries by the names that loaders ask for, dependencies first
 * @param needs by such a name, or a plugin's path, which of those it asks for
 * @param missing what they ask for and is not here to be carried, as a cross compiler's run-time library may not be
 */
public record PortableFiles(
        Map<String, Path> libraries,
        Map<String, Path> plugins,
        Map<String, Path> data,
        Map<String, List<String>> needs,
        Set<String> missing) {
    /** The key of the JNI library in {@code needs}. */
    static final String JNI = "";

    private static final Set<String> ENDS_THREADS = Set.of("pthread_exit", "pthread_cancel", "thrd_exit");

    public static PortableFiles of(InstalledPort port, @Nullable Path jni, Prober prober, Machine machine)
            throws IOException {
        Map<String, Path> own = LoadedLibraries.own(port.library());
        Map<String, Path> plugins = listedPlugins(port, machine);
        Map<String, Path> roots = new TreeMap<>(plugins);
        if (jni != null) {
            roots.put(JNI, jni);
        }
        Map<String, Path> known =
                port.need().triplet().isWindows() ? new TreeMap<>(String.CASE_INSENSITIVE_ORDER) : new TreeMap<>();
        known.putAll(LoadedLibraries.byName(prober.closure(port, roots.values())));
        known.putAll(own);
        Walk walk = new Walk(known, drivers(port), port.need().triplet());
        own.keySet().forEach(walk::library);
        roots.forEach(walk::follow);
        addUnwinder(port, walk.libraries);
        Map<String, Path> data = listedData(port, machine);
        return new PortableFiles(walk.libraries, plugins, data, walk.needs, walk.missing);
    }

    /** C code that ends threads needs the unwinder without linking to it. Only an install's own suits every glibc that it does. */
    private static void addUnwinder(InstalledPort port, Map<String, Path> libraries) {
        Path unwinder = port.library().prefix().resolve("lib").resolve(Unwinder.SONAME);
        if (port.origin().equals(CondaSource.KIND)
                && !libraries.containsKey(Unwinder.SONAME)
                && Files.isRegularFile(unwinder)
                && libraries.values().stream()
                        .flatMap(library -> Binaries.undefinedSymbols(library).stream())
                        .anyMatch(ENDS_THREADS::contains)) {
            Map<String, Path> others = new LinkedHashMap<>(libraries);
            libraries.clear();
            libraries.put(Unwinder.SONAME, unwinder);
            libraries.putAll(others);
        }
    }

    /** The plugins that the port lists, by their paths from the library's folder. */
    static Map<String, Path> listedPlugins(InstalledPort port, Machine machine) {
        List<String> globs = RuntimeSpec.Carry.of(port.need().portfile()).plugins();
        Map<String, Path> plugins = new TreeMap<>();
        LoadedLibraries.own(port.library()).values().stream()
                .map(file -> file.resolveSibling(""))
                .distinct()
                .forEach(folder -> plugins.putAll(matching(machine, folder, globs)));
        return plugins;
    }

    static Map<String, Path> listedData(InstalledPort port, Machine machine) {
        return matching(
                machine,
                port.library().prefix(),
                RuntimeSpec.Carry.of(port.need().portfile()).data());
    }

    /** These and the binaries among some companions. A plugin that is another name of a library gets no copy, unless a port below has that. */
    PortableFiles with(Companions companions, Set<String> provided) throws IOException {
        Map<String, Path> allLibraries = new LinkedHashMap<>(libraries);
        allLibraries.putAll(companions.libraries());
        Map<String, Path> allPlugins = new TreeMap<>(plugins);
        Map<String, List<String>> allNeeds = new HashMap<>(companions.needs());
        Set<Path> copied = new HashSet<>();
        for (Map.Entry<String, Path> library : allLibraries.entrySet()) {
            if (!provided.contains(library.getKey())) {
                copied.add(library.getValue().toRealPath());
            }
        }
        companions.plugins().forEach((path, file) -> {
            String name = companions.fromHome(path);
            if (name.contains("/") || !copied.contains(file)) {
                allPlugins.putIfAbsent(name, file);
                allNeeds.put(name, companions.needs().getOrDefault(path, List.of()));
            }
        });
        allNeeds.putAll(needs);
        return new PortableFiles(allLibraries, allPlugins, data, allNeeds, missing);
    }

    /** Libraries that are left with the machine's C++ library must go on sharing its variables. */
    UniqueSymbols uniqueSymbols() {
        Map<String, Path> files = new TreeMap<>(libraries);
        files.putAll(plugins);
        Map<Path, List<Path>> group = new TreeMap<>();
        if (missing.stream().noneMatch(RuntimeLibraries.GCC::has)) {
            files.forEach((name, file) -> group.put(
                    file,
                    needs.getOrDefault(name, List.of()).stream()
                            .map(libraries::get)
                            .toList()));
        }
        return new UniqueSymbols(group);
    }

    /** Those that the port or any below it names as a driver, or has a stub for. */
    static Predicate<String> drivers(InstalledPort port) {
        List<String> names = new ArrayList<>();
        for (InstalledPort each : port.linkOrder()) {
            names.addAll(each.need().portfile().drivers());
            each.library().libraries().stream()
                    .filter(LibraryFile::isStub)
                    .forEach(stub -> names.add(String.valueOf(stub.soname())));
        }
        return Wildcards.pattern(names).asMatchPredicate();
    }

    /** Only folders that can hold a match are listed, since the prefix may be all of /usr. */
    public static Map<String, Path> matching(Machine machine, Path root, List<String> globs) {
        Map<String, Path> found = new TreeMap<>();
        for (String glob : globs) {
            List<Path> level = List.of(root);
            for (String name : glob.split("/", -1)) {
                Pattern pattern = Wildcards.pattern(List.of(name));
                level = level.stream()
                        .flatMap(folder -> machine.list(folder).stream())
                        .filter(child ->
                                pattern.matcher(LoadedLibraries.name(child)).matches())
                        .toList();
            }
            level.forEach(match -> collect(machine, root, match, found));
        }
        return found;
    }

    private static void collect(Machine machine, Path root, Path path, Map<String, Path> found) {
        if (machine.isFile(path)) {
            found.put(Trees.relative(root, path), path);
        } else if (!Files.isSymbolicLink(path)) {
            machine.list(path).forEach(child -> collect(machine, root, child, found));
        }
    }

    /** Follows what each file asks for, up to the system's libraries and the drivers. */
    private static final class Walk {
        final Map<String, Path> libraries = new LinkedHashMap<>();
        final Map<String, List<String>> needs = new HashMap<>();
        final Set<String> missing = new TreeSet<>();
        private final Map<String, Path> known;
        private final Map<Path, String> names = new HashMap<>();
        private final Predicate<String> drivers;
        private final Triplet target;

        Walk(Map<String, Path> known, Predicate<String> drivers, Triplet target) {
            this.known = known;
            this.drivers = drivers;
            this.target = target;
        }

        /** Gives the name that the library goes by, which on Windows may be spelt otherwise. */
        String library(String asked) {
            Path file = Objects.requireNonNull(known.get(asked));
            String name = target.isWindows() ? names.computeIfAbsent(file, first -> asked) : asked;
            if (!needs.containsKey(name)) {
                follow(name, file);
                libraries.put(name, file);
            }
            return name;
        }

        void follow(String name, Path file) {
            List<String> asked = new ArrayList<>();
            needs.put(name, asked);
            for (String whole : Binaries.read(file, target.architecture()).needed()) {
                String soname = LoadedLibraries.lastSegment(whole);
                if (RuntimeLibraries.isOnEveryMachine(whole, target) || drivers.test(soname)) {
                    continue;
                }
                if (known.containsKey(soname)) {
                    asked.add(library(soname));
                } else {
                    missing.add(soname);
                }
            }
        }
    }
}
