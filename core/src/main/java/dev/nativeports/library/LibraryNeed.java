package dev.nativeports.library;

import dev.nativeports.platform.Linkage;
import dev.nativeports.platform.Triplet;
import dev.nativeports.port.Port;
import dev.nativeports.port.portfile.Portfile;
import dev.nativeports.port.portfile.SourceKind;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A resolved port together with what the project demands of its library.
 *
 * @param minimum the highest of the portfile's minimum and every requested one
 * @param linkage the request's choice; when absent, the port's variables and then the triplet decide
 * @param root where the library must be
 */
public record LibraryNeed(
        Port port,
        Portfile portfile,
        @Nullable String minimum,
        List<SourceKind> sources,
        @Nullable Linkage linkage,
        @Nullable Path root) {

    public String name() {
        return port.name();
    }

    /** As a request would say it, such as {@code libuv>=1.40}. */
    public String label() {
        return name() + (minimum == null ? "" : ">=" + minimum);
    }

    public Triplet triplet() {
        return port.triplet();
    }
}
