package dev.nativeports.source.conda;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.PortException;
import dev.nativeports.format.version.VersionRange;
import dev.nativeports.platform.Triplet;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What to ask of conda's solver. A spec is a name, perhaps with a version and a build as conda writes them:
 * {@code libuv}, {@code libuv>=1.40}, {@code hdf5=1.14=nompi*}.
 *
 * @param packages the specs of what is wanted, the library's first
 * @param constraints specs that steer the choice, such as {@code cuda-version=12}. Their packages are in the result only
 *     if a wanted one needs them.
 * @param glibc the oldest glibc that the packages must load with; any when absent
 */
public record CondaQuery(
        List<String> packages,
        List<String> constraints,
        Triplet target,
        @Nullable String glibc) {
    /** What conda calls the toolkit that its builds for GPUs use. A port of that name is the same toolkit. */
    public static final String GPU_TOOLKIT = "cuda";

    /** The package that ties the others to one release of that toolkit. */
    static final String GPU_VERSION = GPU_TOOLKIT + "-version";

    /** The client would take anything else for an option, a file or another channel. */
    private static final Pattern SPEC =
            Pattern.compile("(?!.*[.](?:conda|tar[.]bz2)$)(\\w[\\w.-]*)(?:[ <>=!~][\\w.*+ <>=!~,|]*)?");

    public CondaQuery {
        Stream.concat(packages.stream(), constraints.stream()).forEach(CondaQuery::nameIn);
    }

    public static CondaQuery of(String name, VersionRange range, Triplet target) {
        return new CondaQuery(List.of(spec(name, range)), List.of(), target, null);
    }

    private static String spec(String name, VersionRange range) {
        String bounds = Stream.of(
                        Optional.ofNullable(range.minimum()).map(minimum -> ">=" + minimum),
                        Optional.ofNullable(range.below())
                                // To conda, 9e and 9.0rc1 come before 9, and only 9a0 before all of them.
                                .map(below -> "<" + below + (below.matches("[0-9.]+") ? "a0" : "")),
                        Optional.ofNullable(range.version()).map(version -> version + ".*"))
                .flatMap(Optional::stream)
                .collect(Collectors.joining(","));
        return name + (bounds.matches("[0-9].*") ? " " : "") + bounds;
    }

    /** The same query, for a GPU build with a toolkit in this range. Only Linux and Windows have any. */
    public CondaQuery forGpu(VersionRange toolkit) {
        return target.isMac() ? this : new CondaQuery(packages, List.of(spec(GPU_VERSION, toolkit)), target, glibc);
    }

    /** The same query, for a build of the library that has the toolkit in its name. */
    CondaQuery namedForGpu() {
        String build = nameIn(packages.get(0)) + "=*=*" + GPU_TOOLKIT + "*";
        return new CondaQuery(
                packages, Stream.concat(constraints.stream(), Stream.of(build)).toList(), target, glibc);
    }

    boolean asksForGpu() {
        return specs().stream().map(CondaQuery::nameIn).anyMatch(GPU_VERSION::equals);
    }

    /** The same query, with the library no newer than this. It is for one that {@link #of} made. */
    public CondaQuery atMost(String version) {
        String spec = packages.get(0);
        return new CondaQuery(
                        List.of(spec + (spec.equals(nameIn(spec)) ? "" : ",") + "<=" + version),
                        constraints,
                        target,
                        glibc)
                .and(packages.subList(1, packages.size()));
    }

    /** The same query for these packages too. */
    public CondaQuery and(List<String> specs) {
        return new CondaQuery(Stream.concat(packages.stream(), specs.stream()).toList(), constraints, target, glibc);
    }

    public CondaQuery forGlibc(@Nullable String oldest) {
        return new CondaQuery(packages, constraints, target, oldest);
    }

    /** The package that a spec names. */
    public static String nameIn(String spec) {
        Matcher parts = SPEC.matcher(spec);
        if (!parts.matches()) {
            throw new PortException(ErrorKind.INVALID_REQUEST, "'" + spec + "' is not a conda package")
                    .hint("write a name on conda-forge, perhaps with a version: name, name>=1.2 or name=1.2=build*");
        }
        return parts.group(1);
    }

    /** As an entry states it, such as {@code x64-windows}. */
    public String platform() {
        return target.architecture() + "-" + (target.isWindows() ? "windows" : target.system());
    }

    /** The query for people. */
    String subject() {
        return String.join(", ", specs()) + " for " + platform()
                + (glibc != null && target.isLinux() ? " with glibc " + glibc : "");
    }

    List<String> specs() {
        return Stream.concat(packages.stream(), constraints.stream()).toList();
    }
}
