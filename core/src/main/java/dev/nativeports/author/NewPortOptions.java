package dev.nativeports.author;

import dev.nativeports.derive.Asker;
import dev.nativeports.derive.Given;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the author tells {@code new}. Whatever is absent is detected.
 *
 * @param from a starting point, such as {@code apt:libqrencode-dev}
 * @param archive a file, a URL or Maven coordinates
 * @param manifest a {@code vcpkg.json}, or its folder
 */
public record NewPortOptions(
        @Nullable String port,
        @Nullable String from,
        @Nullable String pkgConfig,
        List<String> headers,
        List<String> libraries,
        List<String> definitions,
        @Nullable Path prefix,
        @Nullable String archive,
        List<String> buildOptions,
        @Nullable Path manifest,
        @Nullable String license,
        @Nullable String version) {

    Given given() {
        return new Given(Asker.AUTHOR, pkgConfig, headers, libraries, definitions, license, version);
    }
}
