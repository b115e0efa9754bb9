package dev.nativeports.source;

import dev.nativeports.format.binary.Binaries;
import dev.nativeports.format.binary.Binary;
import dev.nativeports.format.binary.DynamicStrings;
import dev.nativeports.format.binary.UniqueSymbols;
import dev.nativeports.format.json.JsonPaths;
import dev.nativeports.port.portfile.Portfile;
import dev.nativeports.port.portfile.TextRule;
import dev.nativeports.store.CacheKey;
import dev.nativeports.store.Hashes;
import dev.nativeports.store.Trees;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Gives a prefix's copy of a library a name of its own. The loader takes any loaded library with the right soname, so a
 * JVM that has loaded the system's older C++ library would otherwise hand that to a fallback which needs a newer one.
 */
public final class PrivateSonames {
    public static final TextRule SONAME =
            TextRule.matching("lib[\\w+-]{3,}[.]so[.\\w]*", "a soname such as libstdc++.so.6");

    private static final int TAG_LENGTH = 3;

    private PrivateSonames() {}

    /** Adds what {@link #rename} does to the key of an entry. */
    public static CacheKey key(CacheKey base, List<String> sonames) {
        CacheKey key = base.with("private", String.join(" ", sonames));
        return sonames.isEmpty() ? key : key.with("unique symbols", "separate");
    }

    public static void rename(Path prefix, List<String> sonames, String port) throws IOException {
        if (sonames.isEmpty()) {
            return;
        }
        Map<Path, Binary> binaries = new TreeMap<>();
        for (Path file : Trees.files(prefix)) {
            DynamicStrings.describe(file).ifPresent(binary -> binaries.put(file, binary));
        }
        Map<String, List<Path>> owners = new LinkedHashMap<>();
        sonames.forEach(soname -> owners.put(soname, owners(soname, binaries, port)));
        separateVariables(owners.values().stream().flatMap(List::stream).toList(), binaries);
        Map<String, String> names = new LinkedHashMap<>();
        owners.keySet().forEach(soname -> names.put(soname, privateName(soname, withNeeds(soname, owners, binaries))));
        for (Map.Entry<Path, Binary> file : binaries.entrySet()) {
            Binary binary = file.getValue();
            for (Map.Entry<String, String> name : names.entrySet()) {
                if (name.getKey().equals(binary.soname()) || binary.needed().contains(name.getKey())) {
                    DynamicStrings.replace(file.getKey(), name.getKey(), name.getValue());
                }
            }
            String own = names.get(binary.soname());
            if (own != null) {
                Files.move(file.getKey(), file.getKey().resolveSibling(own));
            }
        }
        // A link under the old name would capture everything that searches this folder.
        for (Path file : Trees.files(prefix)) {
            if (!Files.exists(file)) {
                Files.delete(file);
            }
        }
    }

    /** A new name is not enough for a C++ library: it and its users would still share variables with the machine's. */
    private static void separateVariables(List<Path> renamed, Map<Path, Binary> binaries) throws IOException {
        List<Path> cxx = renamed.stream()
                .filter(file -> !Binaries.uniqueSymbols(file).isEmpty())
                .toList();
        Map<String, Path> bySoname = new HashMap<>();
        binaries.forEach((file, binary) -> bySoname.putIfAbsent(
                Objects.requireNonNullElse(binary.soname(), file.toFile().getName()), file));
        Map<Path, List<Path>> needs = new TreeMap<>();
        binaries.forEach((file, binary) -> {
            if (binary.kind() == Binary.Kind.SHARED) {
                needs.put(
                        file,
                        binary.needed().stream()
                                .map(bySoname::get)
                                .filter(Objects::nonNull)
                                .toList());
            }
        });
        Map<Path, List<Path>> group = new TreeMap<>(needs);
        group.keySet()
                .removeIf(file -> !cxx.contains(file) && Collections.disjoint(cxx, UniqueSymbols.below(file, needs)));
        UniqueSymbols symbols = new UniqueSymbols(group);
        for (Path file : group.keySet()) {
            symbols.of(file).apply(file);
        }
    }

    private static List<Path> owners(String soname, Map<Path, Binary> binaries, String port) {
        if (!SONAME.accepts(soname)) {
            throw SourcesCheck.invalid(port)
                    .evidence("privateLibraries is '" + soname + "', which is not " + SONAME.expected());
        }
        List<Path> owners = binaries.entrySet().stream()
                .filter(file -> soname.equals(file.getValue().soname()))
                .map(Map.Entry::getKey)
                .toList();
        if (owners.isEmpty()) {
            throw SourcesCheck.invalid(port)
                    .evidence("privateLibraries names " + soname + ", which no unpacked library has as its soname");
        }
        return owners;
    }

    /** A library and the private ones below it. Two ports may share it only if they would share all of these. */
    private static List<Path> withNeeds(String soname, Map<String, List<Path>> owners, Map<Path, Binary> binaries) {
        List<Path> files = new ArrayList<>(owners.getOrDefault(soname, List.of()));
        for (int next = 0; next < files.size(); next++) {
            for (String needed :
                    Objects.requireNonNull(binaries.get(files.get(next))).needed()) {
                owners.getOrDefault(needed, List.of()).stream()
                        .filter(file -> !files.contains(file))
                        .forEach(files::add);
            }
        }
        return files;
    }

    /** The soname that a library of the port had, if its name is one that an install gave it. */
    public static Optional<String> original(Portfile portfile, String name) {
        return Stream.ofNullable(portfile.sources())
                .flatMap(sources -> JsonPaths.texts(sources, "*.*.privateLibraries.*").stream())
                .filter(soname -> isRenamed(soname, name))
                .findFirst();
    }

    /** The same, unless another of the names may have been that soname too. A tag leaves nothing of a name of three letters. */
    public static Optional<String> original(Portfile portfile, String name, Set<String> names) {
        return original(portfile, name)
                .filter(soname -> names.stream().noneMatch(other -> !other.equals(name) && isRenamed(soname, other)));
    }

    /** Whether a name is the one that {@link #rename} may have given to a soname. */
    public static boolean isRenamed(String soname, String name) {
        String tag = ".{" + TAG_LENGTH + "}(?=[.]so)";
        return soname.replaceFirst(tag, "").equals(name.replaceFirst(tag, ""));
    }

    /** As long as the old name, so that it fits in place, and different for different builds of the library. */
    private static String privateName(String soname, List<Path> libraries) {
        int suffix = soname.indexOf(".so");
        String tag = libraries.stream()
                .map(file -> new BigInteger(Hashes.sha256(file), 16))
                .reduce(BigInteger.ZERO, BigInteger::add)
                .toString(36);
        return soname.substring(0, suffix - TAG_LENGTH)
                + tag.substring(tag.length() - TAG_LENGTH)
                + soname.substring(suffix);
    }
}
