package dev.nativeports.port.portfile;

import dev.nativeports.format.json.JsonValue;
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
 * @param probe how to recognise an install of the library
 * @param sources where the library can be had when the machine has no good copy
 * @param bindings what to bind; absent for a port with usage files only
 * @param runtime how the library is loaded and checked when a program runs
 * @param usage the names by which native projects and Debian packages know the library
 */
public record Portfile(
        int formatVersion,
        @Nullable String minimum,
        boolean redistributable,
        @Nullable Boolean bundle,
        @Nullable Eula eula,
        Map<String, String> packages,
        ProbeSpec probe,
        @Nullable JsonValue sources,
        @Nullable BindingsSpec bindings,
        @Nullable RuntimeSpec runtime,
        @Nullable UsageSpec usage) {

    public static final String FILE_NAME = "portfile.json";
    public static final int FORMAT_VERSION = 1;

    public Portfile with(BindingsSpec other) {
        return new Portfile(
                formatVersion, minimum, redistributable, bundle, eula, packages, probe, sources, other, runtime, usage);
    }

    /**
     * Licence terms.
     *
     * @param id what users put in {@code acceptLicenses}
     * @param name the title of the terms
     * @param url where to read them
     */
    public record Eula(String id, String name, String url) {}
}
