package dev.nativeports.format.version;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.PortException;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The versions of a library that will do. Each bound may be absent.
 *
 * @param below the first version that is too new
 * @param version the parts that a version must begin with
 */
public record VersionRange(
        @Nullable String minimum,
        @Nullable String below,
        @Nullable String version) {
    public static final VersionRange ANY = new VersionRange(null, null, null);

    public static VersionRange from(@Nullable String minimum) {
        return new VersionRange(minimum, null, null);
    }

    public boolean isAny() {
        return minimum == null && !hasCeiling();
    }

    /** Whether some version is too new. */
    public boolean hasCeiling() {
        return below != null || version != null;
    }

    /** Whether a bound is like {@code >=1.2#3}. The library's version is compared without that part. */
    public boolean namesPortVersion() {
        return either(minimum, version).anyMatch(bound -> bound.contains("#"));
    }

    /** An unknown version meets no bound. */
    public boolean contains(@Nullable String found) {
        if (found == null) {
            return isAny();
        }
        // Headers often leave a suffix out, so only one that is stated counts against a library.
        return either(minimum, version).allMatch(bound -> LibraryVersions.compareStages(found, bound) >= 0)
                && (minimum == null || LibraryVersions.atLeast(found, minimum))
                && (below == null
                        || (!LibraryVersions.parts(found).isEmpty() && LibraryVersions.compare(found, below) < 0))
                && (version == null || LibraryVersions.agree(found, version));
    }

    /** The versions that are in both, unless there are none. */
    public Optional<VersionRange> and(VersionRange other) {
        VersionRange both = new VersionRange(
                either(minimum, other.minimum)
                        .max(Comparator.<String, String>comparing(bound -> bound, LibraryVersions::compare)
                                .thenComparing(bound -> bound.contains("#")))
                        .orElse(null),
                either(below, other.below).min(LibraryVersions::compare).orElse(null),
                either(version, other.version)
                        .max(Comparator.comparing(
                                each -> LibraryVersions.parts(each).size()))
                        .orElse(null));
        boolean possible = either(version, other.version).allMatch(both::contains)
                && (both.minimum == null
                        || both.below == null
                        || LibraryVersions.compare(both.minimum, both.below) < 0);
        return possible ? Optional.of(both) : Optional.empty();
    }

    /** The versions that are in every one of these, which are all asked of {@code port}. */
    public static VersionRange common(String port, List<VersionRange> ranges) {
        VersionRange common = ANY;
        for (VersionRange range : ranges) {
            common = common.and(range)
                    .orElseThrow(
                            () -> new PortException(
                                            ErrorKind.INVALID_REQUEST,
                                            "no version of " + port + " meets all that is asked of it")
                                    .evidence(ranges.stream()
                                            .filter(each -> !each.isAny())
                                            .map(each -> port + each)
                                            .distinct()
                                            .toList())
                                    .hint(
                                            "loosen the request; a port, and a port that depends on it, may have a minimum of their own"));
        }
        return common;
    }

    private static Stream<String> either(@Nullable String one, @Nullable String other) {
        return Stream.concat(Stream.ofNullable(one), Stream.ofNullable(other));
    }

    /** As it follows the name in a request. */
    @Override
    public String toString() {
        return (version == null ? "" : "=" + version)
                + (minimum == null ? "" : ">=" + minimum)
                + (below == null ? "" : "<" + below);
    }
}
