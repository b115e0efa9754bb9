package dev.nativeports.derive;

import dev.nativeports.port.portfile.SourceKind;
import dev.nativeports.source.apt.AptSource;
import dev.nativeports.source.build.BuildSource;
import dev.nativeports.store.Trees;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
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
    private static final String FOLDER = "folder";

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
        return ownCode().isPresent();
    }

    /** The folder of the project's own code. */
    Optional<Path> ownCode() {
        return entry(BuildSource.KIND).get(FOLDER) instanceof String folder
                ? Optional.of(Path.of(folder))
                : Optional.empty();
    }

    /** The sources of a port that is kept in a folder. It names own code from there, so that the two can move together. */
    Map<String, ?> sourcesFor(@Nullable Path portFolder) {
        Optional<Path> code = ownCode();
        if (portFolder == null
                || code.isEmpty()
                || !Objects.equals(portFolder.getRoot(), code.get().getRoot())) {
            return sources;
        }
        Map<Object, Object> entry = new LinkedHashMap<>(entry(BuildSource.KIND));
        entry.put(FOLDER, Trees.relative(portFolder, code.get()));
        return Map.of(BuildSource.KIND.id(), List.of(entry));
    }

    /** The Debian packages that hold the library, if it was named by one. */
    List<?> aptPackages() {
        return entry(AptSource.KIND).get("packages") instanceof List<?> names ? names : List.of();
    }

    /** A source's first entry, which is empty if there is none. */
    private Map<?, ?> entry(SourceKind source) {
        return sources.get(source.id()) instanceof List<?> entries && entries.get(0) instanceof Map<?, ?> entry
                ? entry
                : Map.of();
    }

    boolean isHandMade() {
        return root != null && sources.isEmpty();
    }
}
