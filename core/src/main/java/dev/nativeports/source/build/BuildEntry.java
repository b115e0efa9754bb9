package dev.nativeports.source.build;

import dev.nativeports.source.PinnedFile;
import dev.nativeports.source.SourceEntry;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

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
 * @param git the address of a git repository, instead of an archive
 * @param commit the whole hash of that repository's commit
 * @param folder source code on this machine, instead of an archive; a relative path starts at the port's folder
 * @param system {@code cmake}, {@code make}, {@code autotools}, {@code meson}, or {@code plain} for none
 * @param subfolder the folder that holds the build file, below the archive's single top folder
 * @param patches files of the port, applied in order as by {@code patch -p1}
 * @param tools further programs that the build runs
 * @param options arguments for the configuring step, or for each call of Make
 * @param optionsWhen more arguments, by {@code static}, {@code dynamic}, a platform, {@code feature:name} or {@code feature:!name}
 * @param targets Make's goals, one call each; the default goal and then {@code install} when absent
 * @param fixedPrefix whether the binaries must know where they are installed, and so cannot be moved or shared
 */
public record BuildEntry(
        @Nullable String platform,
        @Nullable String feature,
        List<String> linkages,
        @Nullable String version,
        List<String> urls,
        @Nullable String coordinates,
        @Nullable String sha256,
        @Nullable String sha512,
        @Nullable String aptSource,
        @Nullable String git,
        @Nullable String commit,
        @Nullable String folder,
        String system,
        @Nullable String subfolder,
        List<String> patches,
        List<String> tools,
        List<String> options,
        Map<String, List<String>> optionsWhen,
        List<String> targets,
        boolean fixedPrefix)
        implements SourceEntry, PinnedFile {

    /** An entry for the source archive at {@code urls} or {@code coordinates}. */
    public static BuildEntry ofArchive(
            List<String> urls,
            @Nullable String coordinates,
            String sha512,
            String system,
            @Nullable String subfolder,
            List<String> options) {
        return new BuildEntry(
                null,
                null,
                List.of(),
                null,
                urls,
                coordinates,
                null,
                sha512,
                null,
                null,
                null,
                null,
                system,
                subfolder,
                List.of(),
                List.of(),
                options,
                Map.of(),
                List.of(),
                false);
    }

    /** An entry for a commit of a git repository. */
    public static BuildEntry ofCommit(
            String git, String commit, String system, @Nullable String subfolder, List<String> options) {
        return new BuildEntry(
                null, null, List.of(), null, List.of(), null, null, null, null, git, commit, null, system, subfolder,
                List.of(), List.of(), options, Map.of(), List.of(), false);
    }

    /** Whether an address may stand in {@code git}. */
    public static boolean isRepository(String address) {
        return GitCode.REPOSITORY.accepts(address);
    }

    /** An entry for the source code in a folder. */
    public static BuildEntry ofFolder(String folder, String system, List<String> options, List<String> targets) {
        return new BuildEntry(
                null, null, List.of(), null, List.of(), null, null, null, null, null, null, folder, system, null,
                List.of(), List.of(), options, Map.of(), targets, false);
    }

    @Override
    public String gist() {
        return aptSource != null
                ? "of the source package " + aptSource
                : version != null ? "of " + version : "of upstream's source";
    }
}
