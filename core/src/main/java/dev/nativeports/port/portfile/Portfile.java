package dev.nativeports.port.portfile;

import dev.nativeports.format.json.JsonValue;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A port's {@code portfile.json}.
 *
 * @param minimum the oldest library that the port works with
 * @param redistributable whether the library's binaries may be uploaded, packaged and bundled
 * @param bundle false keeps a fallback library out of the jar even though its licence would allow it
 * @param eula terms that the user must accept before a fallback is installed
 * @param driver how to read the version of a driver that some fallbacks need
 * @param cpe the library's name for scanners, as {@code cpe:2.3:a:vendor:product}
 * @param packages the development package by package manager (apt, dnf, zypper, pacman, apk, brew), for hints
 * @param probe how to recognise an install of the library
 * @param sources where the library can be had when the machine has no good copy
 * @param allowedSources the only sources that may supply the library, as when the port patches it; all when absent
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
        @Nullable Driver driver,
        @Nullable String cpe,
        Map<String, String> packages,
        ProbeSpec probe,
        @Nullable JsonValue sources,
        List<String> allowedSources,
        @Nullable BindingsSpec bindings,
        @Nullable RuntimeSpec runtime,
        @Nullable UsageSpec usage) {

    public static final String FILE_NAME = "portfile.json";
    public static final int FORMAT_VERSION = 1;

    public Portfile with(BindingsSpec other) {
        return new Portfile(
                formatVersion,
                minimum,
                redistributable,
                bundle,
                eula,
                driver,
                cpe,
                packages,
                probe,
                sources,
                allowedSources,
                other,
                runtime,
                usage);
    }

    public boolean allows(SourceKind source) {
        return allowedSources.isEmpty() || allowedSources.contains(source.id());
    }

    /** Whether a program must load the very copy that its build installed. */
    public boolean refusesMachineCopies() {
        return !allows(SourceKind.SYSTEM);
    }

    /** Whether its binaries may be passed on with no one's consent. */
    public boolean isFree() {
        return redistributable && eula == null;
    }

    /** The sonames that belong to the machine which runs a program. A build's machine may lack them. */
    public List<String> drivers() {
        return Stream.concat(
                        RuntimeSpec.Carry.of(this).drivers().stream(),
                        probe.features().values().stream().flatMap(feature -> feature.stubs().values().stream()))
                .toList();
    }

    /** Every header that it names, with any feature. */
    public Stream<String> headers() {
        BindingsSpec bound = Objects.requireNonNullElse(bindings, BindingsSpec.EMPTY);
        return Stream.of(
                        Stream.of(probe.header()),
                        probe.features().values().stream().flatMap(feature -> feature.headers().stream()),
                        bound.headers().stream(),
                        bound.features().values().stream().flatMap(feature -> feature.headers().stream()),
                        bound.cppHeaders().stream(),
                        bound.features().values().stream().flatMap(feature -> feature.cppHeaders().stream()))
                .flatMap(Function.identity());
    }

    /**
     * A driver. Its version is the variable's, or else in the library's file name, or else in the file.
     *
     * @param name what people call it
     * @param variable an environment variable that states the version
     * @param library the soname of its library, whose links are followed
     * @param file an absolute path, such as one below {@code /sys}
     * @param pattern a regular expression that finds the version in that name or text
     */
    public record Driver(
            String name,
            String variable,
            @Nullable String library,
            @Nullable String file,
            String pattern) {
        public Driver {
            Pattern.compile(pattern);
        }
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
