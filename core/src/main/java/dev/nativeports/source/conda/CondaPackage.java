package dev.nativeports.source.conda;

import dev.nativeports.format.purl.PackageUrl;
import dev.nativeports.net.Download;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One conda-forge package.
 *
 * @param spec {@code name=version=build}
 * @param sha256 the hash of the package's file
 * @param feature take the package only with this feature, or with {@code !name} only without it
 */
public record CondaPackage(
        String spec, String sha256, @Nullable String feature) {

    public static Optional<String> versionIn(String spec) {
        return Stream.of(spec.split("=", -1)).skip(1).findFirst();
    }

    /** The package's file, as the cache and the lock file name it. */
    public Download download() {
        String[] parts = spec.split("=", -1);
        PackageUrl purl = PackageUrl.of("conda", "", parts[0], parts[1])
                .with("build", parts[2])
                .with("channel", CondaClient.CHANNEL);
        return new Download(String.join("-", parts), purl.locked(), "sha256:" + sha256.toLowerCase(Locale.ROOT));
    }
}
