package dev.nativeports.model;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A port's {@code portfile.json}.
 *
 * @param minimum the oldest library that the port works with
 * @param redistributable whether the library's binaries may be uploaded, packaged and bundled
 * @param bundle false keeps a fallback library out of the jar even though its licence would allow it
 * @param eula terms that the user must accept before a fallback is installed
 * @param packages the development package by package manager (apt, dnf, zypper, pacman, apk, brew), for hints
 * @param bindings absent for a port with usage files only
 */
public record Portfile(
        int formatVersion,
        @Nullable String minimum,
        boolean redistributable,
        @Nullable Boolean bundle,
        @Nullable Eula eula,
        Map<String, String> packages,
        ProbeSpec probe,
        @Nullable SourcesSpec sources,
        @Nullable BindingsSpec bindings,
        @Nullable RuntimeSpec runtime,
        @Nullable UsageSpec usage) {

    public static final String FILE_NAME = "portfile.json";
    public static final int FORMAT_VERSION = 1;

    /** Licence terms. Users name {@code id} in {@code acceptLicenses}. */
    public record Eula(String id, String name, String url) {}
}
