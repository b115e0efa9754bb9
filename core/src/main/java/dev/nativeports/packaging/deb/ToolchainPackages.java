package dev.nativeports.packaging.deb;

import static java.util.Map.entry;

import dev.nativeports.format.binary.SymbolVersion;
import dev.nativeports.format.version.LibraryVersions;
import dev.nativeports.platform.RuntimeLibraries;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The packages of the C and C++ run-time libraries. Their symbol versions name the release that brought them, so the
 * dependency is known on any machine, and can be newer or older than the machine's own copy.
 */
public final class ToolchainPackages {
    /** The GCC release that brought each version of the C++ library's symbols. Older ones are in every Debian. */
    private static final Map<String, String> GCC_RELEASES = Map.ofEntries(
            entry("GLIBCXX_3.4.21", "5"),
            entry("GLIBCXX_3.4.22", "6"),
            entry("GLIBCXX_3.4.23", "7"),
            entry("GLIBCXX_3.4.24", "7.2"),
            entry("GLIBCXX_3.4.25", "8"),
            entry("GLIBCXX_3.4.26", "9"),
            entry("GLIBCXX_3.4.27", "9.2"),
            entry("GLIBCXX_3.4.28", "9.3"),
            entry("GLIBCXX_3.4.29", "11"),
            entry("GLIBCXX_3.4.30", "12"),
            entry("GLIBCXX_3.4.31", "13.1"),
            entry("GLIBCXX_3.4.32", "13.2"),
            entry("GLIBCXX_3.4.33", "14"),
            entry("GLIBCXX_3.4.34", "15"),
            entry("CXXABI_1.3.9", "5"),
            entry("CXXABI_1.3.10", "6"),
            entry("CXXABI_1.3.11", "7"),
            entry("CXXABI_1.3.12", "9"),
            entry("CXXABI_1.3.13", "11"),
            entry("CXXABI_1.3.14", "13.1"),
            entry("CXXABI_1.3.15", "14"));

    private ToolchainPackages() {}

    /** A package, and the oldest version of it that will do, which is 0 for any. */
    record Minimum(String name, String version) {}

    public static Optional<Minimum> of(String soname, List<String> symbolVersions) {
        if (RuntimeLibraries.GLIBC.has(soname)) {
            return Optional.of(newest("libc6", symbolVersions.stream().map(version -> numbers(version, "GLIBC_"))));
        }
        return switch (soname) {
            case "libgcc_s.so.1" ->
                Optional.of(newest(
                        "libgcc-s1",
                        symbolVersions.stream()
                                .map(version -> numbers(version, "GCC_").replaceFirst("([.]0)+$", ""))));
            case "libstdc++.so.6" ->
                Optional.of(newest("libstdc++6", symbolVersions.stream().flatMap(ToolchainPackages::releasesUpTo)));
            default -> Optional.empty();
        };
    }

    private static Stream<String> releasesUpTo(String needed) {
        String family = needed.replaceFirst("_.*", "_");
        return GCC_RELEASES.entrySet().stream()
                .filter(known -> known.getKey().startsWith(family)
                        && LibraryVersions.compare(numbers(known.getKey(), family), numbers(needed, family)) <= 0)
                .map(Map.Entry::getValue);
    }

    private static String numbers(String symbolVersion, String family) {
        return SymbolVersion.parse(symbolVersion)
                .filter(version -> symbolVersion.startsWith(family))
                .map(SymbolVersion::number)
                .orElse("0");
    }

    private static Minimum newest(String name, Stream<String> versions) {
        return new Minimum(name, versions.max(LibraryVersions::compare).orElse("0"));
    }
}
