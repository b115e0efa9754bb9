package dev.nativeports.port;

import dev.nativeports.format.version.LibraryVersions;
import dev.nativeports.format.version.VersionRange;
import dev.nativeports.port.manifest.Version;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A bound such as {@code >=1.2#3} or {@code =1.2#3} is about the port too, since a patch leaves the library's version as it was. */
public final class PortVersionBounds {
    private PortVersionBounds() {}

    /** A bound with no port-version is met by every port. */
    public static boolean meets(Version port, VersionRange bound) {
        return named(bound.version()).map(wanted -> compare(port, wanted) == 0).orElse(true)
                && named(bound.minimum())
                        .map(wanted -> compare(port, wanted) >= 0)
                        .orElse(true);
    }

    private static Optional<Version> named(@Nullable String bound) {
        return bound != null && bound.contains("#") ? Version.parse(bound) : Optional.empty();
    }

    private static int compare(Version one, Version other) {
        int order = LibraryVersions.compare(one.text(), other.text());
        return order != 0 ? order : Integer.compare(one.portVersion(), other.portVersion());
    }
}
