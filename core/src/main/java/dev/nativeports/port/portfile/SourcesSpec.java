package dev.nativeports.port.portfile;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Where the library can be had when the machine has no good copy. A source's entries are tried in order. */
public record SourcesSpec(List<Conda> conda, List<Apt> apt, List<Archive> archive, List<Build> build) {
    public static final SourcesSpec NONE = new SourcesSpec(List.of(), List.of(), List.of(), List.of());

    /** The entries of one source. */
    public List<? extends Entry> entries(SourceKind source) {
        return switch (source) {
            case SYSTEM -> List.<Entry>of();
            case CONDA -> conda;
            case APT -> apt;
            case ARCHIVE -> archive;
            case BUILD -> build;
        };
    }

    /** What entries of every source state. */
    public sealed interface Entry {
        @Nullable
        String platform();

        @Nullable
        String feature();

        List<String> linkages();

        Map<String, String> facts();
    }

    /** A file that is pinned by its hash and lies at URLs or in a Maven repository. */
    public interface Pinned {
        List<String> urls();

        @Nullable
        String coordinates();

        @Nullable
        String sha256();

        @Nullable
        String sha512();
    }

    /**
     * Pinned conda-forge packages, unpacked into one prefix. Their own dependencies are not followed.
     *
     * @param platform an architecture and a system, such as {@code x64-linux}
     * @param feature use the entry only with this feature, or with {@code !name} only without it
     * @param linkages {@code dynamic}, {@code static} or both; dynamic when absent
     * @param version the library's version; the first package's when absent
     * @param glibc the oldest glibc that the binaries load with
     * @param facts by dependency port, the version that the binaries were built for
     * @param privateLibraries sonames to rename, because the JVM may have loaded an older library of that name
     */
    public record Conda(
            String platform,
            @Nullable String feature,
            List<String> linkages,
            @Nullable String version,
            @Nullable String glibc,
            Map<String, String> facts,
            List<CondaPackage> packages,
            List<String> privateLibraries)
            implements Entry {}

    /**
     * One conda-forge package.
     *
     * @param spec {@code name=version=build}
     * @param sha256 the hash of the package's file
     * @param feature take the package only with this feature, or with {@code !name} only without it
     */
    public record CondaPackage(
            String spec, String sha256, @Nullable String feature) {}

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
    public record Apt(
            @Nullable String platform,
            @Nullable String feature,
            List<String> linkages,
            Map<String, String> facts,
            List<String> packages,
            boolean unrelatedVersion)
            implements Entry {}

    /**
     * A prebuilt archive.
     *
     * @param platform an architecture and a system, such as {@code x64-linux}
     * @param feature use the entry only with this feature, or with {@code !name} only without it
     * @param linkages {@code dynamic}, {@code static} or both; dynamic when absent
     * @param version the library's version; the port's when absent
     * @param glibc the oldest glibc that the binaries load with
     * @param facts by dependency port, the version that the binaries were built for
     * @param urls mirrors of the file, tried in order
     * @param coordinates the file as a Maven artifact, tried before the URLs
     * @param sha256 the file's hash; this or {@code sha512} is required
     * @param sha512 the file's hash
     * @param subfolder the folder that holds {@code include} and {@code lib}, below the archive's single top folder
     * @param privateLibraries sonames to rename, because the JVM may have loaded an older library of that name
     */
    public record Archive(
            String platform,
            @Nullable String feature,
            List<String> linkages,
            @Nullable String version,
            @Nullable String glibc,
            Map<String, String> facts,
            List<String> urls,
            @Nullable String coordinates,
            @Nullable String sha256,
            @Nullable String sha512,
            @Nullable String subfolder,
            List<String> privateLibraries)
            implements Entry, Pinned {}

    /**
     * Source code, built by its own build system.
     *
     * @param platform an architecture, a system or both; every platform when absent
     * @param feature use the entry only with this feature, or with {@code !name} only without it
     * @param linkages {@code dynamic}, {@code static} or both; both when absent
     * @param version the library's version; the port's, or the source package's, when absent
     * @param urls mirrors of the source archive, tried in order
     * @param coordinates the source archive as a Maven artifact, tried before the URLs
     * @param sha256 the archive's hash; this or {@code sha512} is required
     * @param sha512 the archive's hash
     * @param aptSource the name of the distribution's source package, instead of an archive
     * @param system {@code cmake}, {@code make}, {@code autotools} or {@code meson}
     * @param subfolder the folder that holds the build file, below the archive's single top folder
     * @param patches files of the port, applied in order as by {@code patch -p1}
     * @param tools further programs that the build runs
     * @param options arguments for the configuring step, or for each call of Make
     * @param optionsWhen more arguments, by {@code static}, {@code dynamic}, a platform, {@code feature:name} or {@code feature:!name}
     * @param targets Make's goals, one call each; the default goal and then {@code install} when absent
     * @param fixedPrefix whether the binaries must know where they are installed, and so cannot be moved or shared
     */
    public record Build(
            @Nullable String platform,
            @Nullable String feature,
            List<String> linkages,
            @Nullable String version,
            List<String> urls,
            @Nullable String coordinates,
            @Nullable String sha256,
            @Nullable String sha512,
            @Nullable String aptSource,
            String system,
            @Nullable String subfolder,
            List<String> patches,
            List<String> tools,
            List<String> options,
            Map<String, List<String>> optionsWhen,
            List<String> targets,
            boolean fixedPrefix)
            implements Entry, Pinned {
        /** None: a build takes the dependencies that were chosen. */
        @Override
        public Map<String, String> facts() {
            return Map.of();
        }
    }
}
