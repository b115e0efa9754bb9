package dev.nativeports.library;

import dev.nativeports.format.version.VersionRange;
import dev.nativeports.platform.Linkage;
import dev.nativeports.platform.Triplet;
import dev.nativeports.port.LibraryPin;
import dev.nativeports.port.Port;
import dev.nativeports.port.portfile.BindingsSpec;
import dev.nativeports.port.portfile.Portfile;
import dev.nativeports.port.portfile.SourceKind;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A resolved port, with the project's requirements for its library.
 *
 * @param range what the portfile's minimum and every request leave
 * @param linkage the request's choice; when absent, the port's variables and then the triplet decide
 * @param root where the library must be
 * @param pin the library that the lock file has
 */
public record LibraryNeed(
        Port port,
        Portfile portfile,
        VersionRange range,
        List<SourceKind> sources,
        @Nullable Linkage linkage,
        @Nullable Path root,
        @Nullable LibraryPin pin) {

    /** With no bound but a minimum. */
    public LibraryNeed(
            Port port,
            Portfile portfile,
            @Nullable String minimum,
            List<SourceKind> sources,
            @Nullable Linkage linkage,
            @Nullable Path root) {
        this(port, portfile, VersionRange.from(minimum), sources, linkage, root, null);
    }

    public @Nullable String minimum() {
        return range.minimum();
    }

    /** Whether some version of the library would not do. */
    public boolean mindsVersion() {
        return !range.isAny() || pin != null;
    }

    public LibraryNeed pinnedTo(@Nullable LibraryPin other) {
        return new LibraryNeed(port, portfile, range, sources, linkage, root, other);
    }

    public String name() {
        return port.name();
    }

    /** Whether classes are generated from its C++ headers. */
    public boolean bindsCpp() {
        BindingsSpec bindings = portfile.bindings();
        return bindings != null && bindings.bindsCpp();
    }

    /** As a request would say it, such as {@code libuv>=1.40}. */
    public String label() {
        return name() + range;
    }

    public Triplet triplet() {
        return port.triplet();
    }
}
