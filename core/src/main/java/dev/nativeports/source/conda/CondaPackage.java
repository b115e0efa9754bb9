package dev.nativeports.source.conda;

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

    static Optional<String> versionIn(String spec) {
        return Stream.of(spec.split("=", -1)).skip(1).findFirst();
    }
}
