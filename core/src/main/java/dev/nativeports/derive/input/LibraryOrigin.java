package dev.nativeports.derive.input;

import dev.nativeports.source.SourceEntry;
import dev.nativeports.source.apt.AptEntry;
import dev.nativeports.source.build.BuildEntry;
import dev.nativeports.source.build.BuildSource;
import dev.nativeports.store.Trees;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Where a library is installed, and the metadata of the package or archive that it came from.
 *
 * @param root the one prefix to look in; without it, the machine is searched
 * @param ownFiles the library's files, where others lie among them; when empty, all below {@code root} may be
 * @param sources the portfile's; with none, a {@code root} becomes one of the
 *     probe's places, and what dpkg installed gets an apt source
 * @param version it counts when the library's files state none
 * @param licence it counts when the library's files state none
 */
public record LibraryOrigin(
        @Nullable Path root,
        List<Path> ownFiles,
        @Nullable SourceEntries sources,
        @Nullable String version,
        @Nullable DetectedLicence licence,
        @Nullable String description) {

    public static final LibraryOrigin ON_THE_MACHINE = new LibraryOrigin(null, List.of(), null, null, null, null);

    /** A prefix that someone filled by hand, perhaps with other libraries too. */
    public static LibraryOrigin in(Path prefix) {
        return new LibraryOrigin(prefix, List.of(), null, null, null, null);
    }

    /** A library that these sources have yet to install. */
    public static LibraryOrigin by(SourceEntries sources) {
        return new LibraryOrigin(null, List.of(), sources, null, null, null);
    }

    /** Whether it is the project's own code, which needs no licence to go into the project's jar. */
    public boolean isOwnCode() {
        return ownCode().isPresent();
    }

    /** The folder of the project's own code. */
    public Optional<Path> ownCode() {
        return entries(BuildEntry.class).stream()
                .findFirst()
                .map(BuildEntry::folder)
                .map(Path::of);
    }

    /** The sources of a port that is kept in a folder. It names own code from there, so that the two can move together. */
    public @Nullable SourceEntries sourcesFor(@Nullable Path portFolder) {
        Optional<Path> code = ownCode();
        if (portFolder == null
                || code.isEmpty()
                || !Objects.equals(portFolder.getRoot(), code.get().getRoot())) {
            return sources;
        }
        BuildEntry entry = entries(BuildEntry.class).get(0);
        return SourceEntries.of(
                BuildSource.KIND,
                BuildEntry.ofFolder(
                        Trees.relative(portFolder, code.get()), entry.system(), entry.options(), entry.targets()));
    }

    /** The Debian packages that hold the library, if it was named by one. */
    public List<String> aptPackages() {
        return entries(AptEntry.class).stream()
                .findFirst()
                .map(AptEntry::packages)
                .orElse(List.of());
    }

    /** Those of its sources' entries that are of one type. */
    public <E extends SourceEntry> List<E> entries(Class<E> type) {
        return sources == null ? List.of() : sources.ofType(type);
    }

    /** Whether it is a prefix that no package or build made. */
    public boolean isHandMade() {
        return root != null && sources == null;
    }
}
