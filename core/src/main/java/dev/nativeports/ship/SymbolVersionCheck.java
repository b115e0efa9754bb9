package dev.nativeports.ship;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.Hint;
import dev.nativeports.api.PortException;
import dev.nativeports.format.binary.Binaries;
import dev.nativeports.format.binary.Binary;
import dev.nativeports.format.binary.SymbolVersion;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;

/** The versioned symbols, such as {@code GLIBC_2.34}, that shipped files need from the machine that runs them. */
final class SymbolVersionCheck {
    private SymbolVersionCheck() {}

    /** The newest of each family, sorted. */
    static List<String> of(Collection<Path> files) {
        List<String> names =
                needs(files).values().stream().flatMap(List::stream).toList();
        return SymbolVersion.newest(names).values().stream()
                .map(SymbolVersion::toString)
                .sorted()
                .toList();
    }

    static void enforce(String port, Collection<Path> files, List<String> ceilings) {
        if (ceilings.isEmpty()) {
            return;
        }
        List<SymbolVersion> limits =
                ceilings.stream().map(SymbolVersionCheck::ceiling).toList();
        List<String> breaches = new ArrayList<>();
        needs(files).forEach((file, names) -> {
            for (SymbolVersion symbol : SymbolVersion.newest(names).values()) {
                limits.stream()
                        .filter(symbol::isAbove)
                        .forEach(limit -> breaches.add(file + " needs " + symbol + ", above " + limit));
            }
        });
        if (!breaches.isEmpty()) {
            String what = "the jar's files for " + port + " need a newer system than symbolCeilings allows";
            throw new PortException(ErrorKind.BAD_BINARY, what)
                    .evidence(breaches)
                    .hint(
                            "compile with ",
                            Hint.option("toolchain", "zig"),
                            ", or on the oldest system that you support; or raise the ceiling");
        }
    }

    private static SymbolVersion ceiling(String text) {
        return SymbolVersion.parse(text.strip().toUpperCase(Locale.ROOT))
                .orElseThrow(() -> new PortException(
                                ErrorKind.INVALID_REQUEST, "'" + text + "' in symbolCeilings is not a symbol version")
                        .hint("use names such as GLIBC_2.28 and GLIBCXX_3.4.25"));
    }

    /** What one shipped file needs from another is no demand on the machine. */
    private static Map<Path, List<String>> needs(Collection<Path> files) {
        Map<Path, Binary> binaries = new TreeMap<>();
        files.forEach(file -> binaries.put(file, Binaries.read(file)));
        Set<String> shipped = new HashSet<>();
        binaries.values().stream().map(Binary::soname).filter(Objects::nonNull).forEach(shipped::add);
        Map<Path, List<String>> needs = new TreeMap<>();
        binaries.forEach((file, binary) -> needs.put(
                file,
                binary.neededVersions().entrySet().stream()
                        .filter(library -> !shipped.contains(library.getKey()))
                        .flatMap(library -> library.getValue().stream())
                        .toList()));
        return needs;
    }
}
