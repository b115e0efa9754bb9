package dev.nativeports.source.archive;

import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import dev.nativeports.source.PinnedFile;
import dev.nativeports.source.SourceEntry;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A prebuilt archive.
 *
 * @param platform an architecture and a system, such as {@code x64-linux}
 * @param feature use the entry only with this feature, or with {@code !name} only without it
 * @param linkages {@code dynamic}, {@code static} or both; dynamic when absent
 * @param version the library's version; the port's when absent
 * @param driver the oldest version of the port's driver that the binaries work with
 * @param glibc the oldest glibc that the binaries load with
 * @param facts by dependency port, the version that the binaries were built for
 * @param urls mirrors of the file, tried in order
 * @param coordinates the file as a Maven artifact, tried before the URLs
 * @param sha256 the file's hash; this or {@code sha512} is required
 * @param sha512 the file's hash
 * @param subfolder the folder that holds {@code include} and {@code lib}, below the archive's single top folder
 * @param privateLibraries sonames to rename, because the JVM may have loaded an older library of that name
 */
@JsonPropertyOrder({"urls", "coordinates", "sha256", "sha512"})
public record ArchiveEntry(
        String platform,
        @Nullable String feature,
        List<String> linkages,
        @Nullable String version,
        @Nullable String driver,
        @Nullable String glibc,
        Map<String, String> facts,
        List<String> urls,
        @Nullable String coordinates,
        @Nullable String sha256,
        @Nullable String sha512,
        @Nullable String subfolder,
        List<String> privateLibraries)
        implements SourceEntry, PinnedFile {

    /** An entry for the file at {@code urls} or {@code coordinates}. */
    public static ArchiveEntry of(String platform, List<String> urls, @Nullable String coordinates, String sha512) {
        return new ArchiveEntry(
                platform,
                null,
                List.of(),
                null,
                null,
                null,
                Map.of(),
                urls,
                coordinates,
                null,
                sha512,
                null,
                List.of());
    }

    @Override
    public String gist() {
        return Objects.requireNonNullElse(version, "");
    }
}
