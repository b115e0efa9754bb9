package dev.nativeports.derive.start;

import dev.nativeports.format.version.VersionRange;
import dev.nativeports.platform.Triplet;
import dev.nativeports.source.conda.CondaQuery;
import java.util.List;

/**
 * A conda package as a request asks for it.
 *
 * @param range bounds on the package's version
 * @param more the specs of further packages, which may also choose a build
 */
public record CondaRequest(String name, VersionRange range, List<String> more) {
    public static CondaRequest of(String name, VersionRange range) {
        return new CondaRequest(name, range, List.of());
    }

    CondaQuery query(Triplet target) {
        return CondaQuery.of(name, range, target).and(more);
    }

    CondaQuery query(Triplet target, String version) {
        return new CondaQuery(List.of(name + "==" + version), List.of(), target, null).and(more);
    }
}
