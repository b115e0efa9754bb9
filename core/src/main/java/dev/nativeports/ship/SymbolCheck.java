package dev.nativeports.ship;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.Message;
import dev.nativeports.api.PortException;
import dev.nativeports.format.binary.Binaries;
import dev.nativeports.format.binary.Binary;
import dev.nativeports.format.binary.Import;
import dev.nativeports.library.PrivateNames;
import dev.nativeports.platform.RuntimeLibraries;
import dev.nativeports.platform.Triplet;
import dev.nativeports.store.CodeLocation;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import nativeports.runtime.internal.BindingsBuild;

/**
 * Finds the symbols that a port's carried libraries need and no carried library has, for any target. What the machine's
 * libraries may supply cannot be judged here, and passes.
 */
final class SymbolCheck {
    private final Triplet target;
    private final Map<String, Path> carried;
    private final boolean allPorts;
    private final Map<String, Binary> binaries = new HashMap<>();
    private final Map<String, Set<String>> symbols = new HashMap<>();

    /**
     * @param libraries those of the port and of the ports below it, by their names in the jar
     * @param allPorts whether each of those ports is carried. One that is not may have what a library was not linked to.
     */
    SymbolCheck(Triplet target, Map<String, Path> libraries, boolean allPorts) {
        this.allPorts = allPorts;
        this.target = target;
        carried = target.isWindows() ? new TreeMap<>(String.CASE_INSENSITIVE_ORDER) : new TreeMap<>();
        libraries.forEach((name, file) -> carried.put(LoadedLibraries.lastSegment(name), file));
    }

    /**
     * Checks a port's own libraries, and those that they need among its {@code files}.
     *
     * @return warnings of functions whose absence shows only when they are called
     * @throws PortException if a library would not load
     */
    List<Message> enforce(String port, Collection<String> own, Set<String> files) {
        List<String> fatal = new ArrayList<>();
        List<Message> warnings = new ArrayList<>();
        for (String name : closure(own)) {
            List<Import> missing = files.contains(name) ? missing(name) : List.of();
            String shown = PrivateNames.original(name);
            if (missing.stream().anyMatch(Import::eager)) {
                missing.stream()
                        .collect(Collectors.groupingBy(SymbolCheck::holder, TreeMap::new, Collectors.toList()))
                        .forEach((holder, imports) -> fatal.add(shown + " needs " + names(imports) + ", " + holder));
            } else if (!missing.isEmpty()) {
                warnings.add(Message.of(port + ": " + shown + " needs " + names(missing)
                        + ", which no library in the jar has; add the library that has it as a dependency"));
            }
        }
        if (!fatal.isEmpty()) {
            throw LoadCheck.withRemedies(
                    new PortException(ErrorKind.BAD_BINARY, port + " would not load from the jar on " + target)
                            .evidence(fatal));
        }
        return warnings;
    }

    private static String holder(Import one) {
        return one.library() == null
                ? "which no library in the jar has"
                : "which the jar's " + PrivateNames.original(LoadedLibraries.lastSegment(one.library())) + " lacks";
    }

    private static String names(List<Import> imports) {
        return BindingsBuild.some(imports.stream().map(Import::symbol).sorted().toList());
    }

    private List<Import> missing(String name) {
        boolean whole = allPorts
                && closure(List.of(name)).stream()
                        .flatMap(each -> binary(each).needed().stream())
                        .allMatch(needed -> isCarried(needed) || RuntimeLibraries.isOnEveryMachine(needed, target));
        List<Import> missing = new ArrayList<>(Binaries.imports(file(name), target.architecture()));
        if (binary(name).format() == Binary.Format.ELF) {
            // The loader takes a symbol from any library, even if its version names one.
            missing.removeIf(one -> !whole
                    || (one.library() != null && !isCarried(one.library()))
                    || carried.keySet().stream().anyMatch(other -> defines(other, one.symbol()))
                    || (one.library() == null && ProcessSymbols.has(one.symbol())));
        } else {
            missing.removeIf(one -> one.library() == null || mayExport(one.library(), one.symbol()));
        }
        return missing;
    }

    /** A dylib may pass on another's symbols as its own. */
    private boolean mayExport(String library, String symbol) {
        Set<String> seen = new LinkedHashSet<>(List.of(library));
        List<String> queue = new ArrayList<>(seen);
        for (int i = 0; i < queue.size(); i++) {
            String name = LoadedLibraries.lastSegment(queue.get(i));
            if (!isCarried(queue.get(i)) || defines(name, symbol)) {
                return true;
            }
            Binaries.reexported(file(name), target.architecture()).stream()
                    .filter(seen::add)
                    .forEach(queue::add);
        }
        return false;
    }

    /** The carried libraries among these, and all that they ask for. */
    private List<String> closure(Collection<String> roots) {
        List<String> reached = new ArrayList<>();
        List<String> asked = new ArrayList<>(roots);
        for (int i = 0; i < asked.size(); i++) {
            String name = LoadedLibraries.lastSegment(asked.get(i));
            if (isCarried(asked.get(i)) && !reached.contains(name)) {
                reached.add(name);
                asked.addAll(binary(name).needed());
            }
        }
        return reached;
    }

    /** macOS has libraries in /usr/lib whose file names a carried one may share. */
    private boolean isCarried(String library) {
        return carried.containsKey(LoadedLibraries.lastSegment(library))
                && !(target.isMac() && RuntimeLibraries.isOnEveryMachine(library, target));
    }

    private boolean defines(String name, String symbol) {
        return symbols.computeIfAbsent(name, key -> Binaries.definedSymbols(file(key), target.architecture()))
                .contains(symbol);
    }

    private Binary binary(String name) {
        return binaries.computeIfAbsent(name, key -> Binaries.read(file(key), target.architecture()));
    }

    private Path file(String name) {
        return Objects.requireNonNull(carried.get(name));
    }

    /** What any JVM on Linux has. A library need not be linked to the C library's parts to use them. */
    private static final class ProcessSymbols {
        private static final Set<String> C_LIBRARY = new String(
                        CodeLocation.resource(SymbolCheck.class, "c-library.txt"), StandardCharsets.US_ASCII)
                .lines()
                .filter(line -> !line.startsWith("#"))
                .flatMap(line -> List.of(line.split(" ", -1)).stream())
                .collect(Collectors.toSet());

        /** Names that begin with an underscore are the system's, and differ by processor, unless they are C++. */
        static boolean has(String symbol) {
            return C_LIBRARY.contains(symbol)
                    || symbol.startsWith("JNI_")
                    || (symbol.startsWith("_") && !symbol.startsWith("_Z"));
        }
    }
}
