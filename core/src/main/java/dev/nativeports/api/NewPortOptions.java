package dev.nativeports.api;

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

    public NewPortOptions {
        headers = Options.words(headers);
        libraries = Options.words(libraries);
        definitions = Options.words(definitions);
        buildOptions = Options.words(buildOptions);
    }
}
