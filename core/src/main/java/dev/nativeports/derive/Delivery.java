package dev.nativeports.derive;

import dev.nativeports.source.apt.AptSource;
import dev.nativeports.source.build.BuildSource;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Where a library lies, and what its package or archive says of it.
 *
 * @param root the one prefix to look in; without it, the machine is searched
 * @param ownFiles the library's files, where others lie among them; when empty, all below {@code root} may be
 * @param sources the portfile's section, such as {@code {"conda": [{...}]}}; with none, a {@code root} becomes one of the
 *     probe's places, and what dpkg installed gets an apt source
 * @param version it counts when the library's files state none
 * @param licence it counts when the library's files state none
 */
public record Delivery(
        @Nullable Path root,
        List<Path> ownFiles,
        Map<String, ?> sources,
        @Nullable String version,
        @Nullable Licence licence,
        @Nullable String description) {
    public static final Delivery ON_THE_MACHINE = new Delivery(null, List.of(), Map.of(), null, null, null);

    /** A prefix that someone filled by hand, perhaps with other libraries too. */
    public static Delivery in(Path prefix) {
        return new Delivery(prefix, List.of(), Map.of(), null, null, null);
    }

    /** A library that these sources have yet to install. */
    static Delivery by(Map<String, ?> sources) {
        return new Delivery(null, List.of(), sources, null, null, null);
    }

    /** Whether it is the project's own code, which needs no licence to go into the project's jar. */
    boolean isOwnCode() {
        return sources.get(BuildSource.KIND.id()) instanceof List<?> entries
                && entries.stream()
                        .allMatch(entry -> entry instanceof Map<?, ?> fields && fields.containsKey("folder"));
    }

    /** The Debian packages that hold the library, if it was named by one. */
    List<?> aptPackages() {
        return sources.get(AptSource.KIND.id()) instanceof List<?> entries
                        && entries.get(0) instanceof Map<?, ?> entry
                        && entry.get("packages") instanceof List<?> names
                ? names
                : List.of();
    }

    boolean isHandMade() {
        return root != null && sources.isEmpty();
    }
}
