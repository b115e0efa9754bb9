package dev.nativeports.source.conda;

import dev.nativeports.source.SourceEntry;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Pinned conda-forge packages, unpacked into one prefix. Their own dependencies are not followed.
 *
 * @param platform an architecture and a system, such as {@code x64-linux}
 * @param feature use the entry only with this feature, or with {@code !name} only without it
 * @param linkages {@code dynamic}, {@code static} or both; dynamic when absent
 * @param version the library's version; the first package's when absent
 * @param driver the oldest version of the port's driver that the binaries work with
 * @param glibc the oldest glibc that the binaries load with
 * @param facts by dependency port, the version that the binaries were built for
 * @param solve what the {@code pin} goal asks conda for, the library first, such as {@code libuv>=1.40}; builds ignore it
 * @param scripts files of the port that replace programs, by their paths in the prefix
 * @param privateLibraries sonames to rename, because the JVM may have loaded an older library of that name
 */
public record CondaEntry(
        String platform,
        @Nullable String feature,
        List<String> linkages,
        @Nullable String version,
        @Nullable String driver,
        @Nullable String glibc,
        Map<String, String> facts,
        List<String> solve,
        List<CondaPackage> packages,
        Map<String, String> scripts,
        List<String> privateLibraries)
        implements SourceEntry {
    /** The same with further packages. */
    CondaEntry and(List<CondaPackage> more) {
        List<CondaPackage> all = Stream.concat(packages.stream(), more.stream()).toList();
        return new CondaEntry(
                platform, feature, linkages, version, driver, glibc, facts, solve, all, scripts, privateLibraries);
    }

    @Override
    public String gist() {
        return packages.stream()
                .limit(1)
                .map(first -> first.spec().replaceFirst("=[^=]*$", "").replace('=', ' '))
                .findFirst()
                .orElse("");
    }
}
