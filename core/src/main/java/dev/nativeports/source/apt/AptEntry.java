package dev.nativeports.source.apt;

import dev.nativeports.source.SourceEntry;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The distribution's binary packages, in whichever version it has.
 *
 * @param platform an architecture, a system or both; every Linux when absent
 * @param feature use the entry only with this feature, or with {@code !name} only without it
 * @param linkages {@code dynamic}, {@code static} or both; both when absent
 * @param facts by dependency port, the version that the binaries were built for
 * @param packages the development packages; the libraries that they need come with them
 * @param unrelatedVersion whether the first package's version says nothing about the library's
 */
public record AptEntry(
        @Nullable String platform,
        @Nullable String feature,
        List<String> linkages,
        Map<String, String> facts,
        List<String> packages,
        boolean unrelatedVersion)
        implements SourceEntry {

    /** An entry for every platform and linkage. */
    public static AptEntry of(List<String> packages, boolean unrelatedVersion) {
        return new AptEntry(null, null, List.of(), Map.of(), packages, unrelatedVersion);
    }

    @Override
    public String gist() {
        return String.join(" ", packages);
    }
}
