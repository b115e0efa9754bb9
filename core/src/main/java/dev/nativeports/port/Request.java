package dev.nativeports.port;

import dev.nativeports.format.version.VersionRange;
import dev.nativeports.platform.Linkage;
import dev.nativeports.port.portfile.SourceKind;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One port that the user asks for.
 *
 * @param range bounds on the library really used
 * @param sources the allowed sources in order, or empty for the project's
 * @param root where the library must be
 * @param dependencies the ports that a folder's code is said to use
 * @param from what the port is derived from; absent for a port of a registry or an overlay
 */
public record Request(
        String name,
        List<String> features,
        VersionRange range,
        boolean optional,
        List<SourceKind> sources,
        @Nullable Linkage linkage,
        @Nullable Path root,
        @Nullable DerivedFrom from,
        BindingAdditions additions,
        List<Request> dependencies) {

    /** For a written port as it is. */
    public Request(
            String name,
            List<String> features,
            @Nullable String minimum,
            boolean optional,
            List<SourceKind> sources,
            @Nullable Linkage linkage,
            @Nullable Path root) {
        this(
                name,
                features,
                VersionRange.from(minimum),
                optional,
                sources,
                linkage,
                root,
                null,
                BindingAdditions.NONE,
                List.of());
    }

    public @Nullable String minimum() {
        return range.minimum();
    }

    /** The same port from one source, and not optional. */
    public Request onlyFrom(SourceKind source) {
        return new Request(name, features, range, false, List.of(source), linkage, null, from, additions, dependencies);
    }

    public Request having(List<String> others) {
        return new Request(name, others, range, optional, sources, linkage, root, from, additions, dependencies);
    }

    public Request within(VersionRange other) {
        return new Request(name, features, other, optional, sources, linkage, root, from, additions, dependencies);
    }

    public boolean isFolder() {
        return from != null && from.kind() == DerivedFrom.Kind.FOLDER;
    }

    public Request asOptional() {
        return new Request(name, features, range, true, sources, linkage, root, from, additions, dependencies);
    }

    public static Request of(String name) {
        return new Request(name, List.of(), null, false, List.of(), null, null);
    }
}
