package dev.nativeports.lock;

import dev.nativeports.api.Hint;
import dev.nativeports.api.PortException;
import dev.nativeports.format.json.Json;
import dev.nativeports.format.json.JsonValue;
import dev.nativeports.format.purl.PackageUrl;
import dev.nativeports.net.Download;
import dev.nativeports.port.LibraryPin;
import dev.nativeports.port.PortGraph;
import dev.nativeports.port.Request;
import dev.nativeports.port.manifest.Dependency;
import dev.nativeports.port.manifest.Version;
import dev.nativeports.port.portfile.SourceKind;
import dev.nativeports.secret.Urls;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * {@code nativeports.lock.json}. Every list is sorted, and nothing in it names a place on the machine that wrote it.
 *
 * @param requests what the project asked for when it was locked
 * @param platforms the triplets that it was resolved for; a cross build is {@code TARGET on HOST}
 * @param registries the registries that the ports came from
 * @param ports the ports of all those platforms together
 * @param libraries the libraries that were chosen for them; absent unless they are pinned
 */
public record LockFile(
        int formatVersion,
        List<String> requests,
        List<String> platforms,
        List<LockedRegistry> registries,
        List<LockedPort> ports,
        @Nullable List<LockedLibrary> libraries) {

    public static final String FILE_NAME = "nativeports.lock.json";
    public static final int FORMAT_VERSION = 1;
    public static final LockFile EMPTY = new LockFile(FORMAT_VERSION, List.of(), List.of(), List.of(), List.of(), null);

    /** A file that pins no library has no such key, and so stays as earlier releases wrote it. */
    public LockFile {
        libraries = libraries == null || libraries.isEmpty() ? null : libraries;
    }

    /**
     * A registry.
     *
     * @param id its kind and settings
     * @param revision the commit of a git registry, or the hash of a released Maven one
     */
    public record LockedRegistry(String id, @Nullable String revision) {
        /** A file that has a token in an address names the same registry as one that has not. */
        public LockedRegistry {
            id = Urls.withoutSecrets(id);
        }
    }

    /**
     * One version of a port.
     *
     * @param name the port's name
     * @param version the selected version
     * @param portVersion its port-version
     * @param baseline the version that selection started from, if a minimum raised it
     * @param overridden true if an override chose the version
     * @param registry the registry's id, {@code overlay}, or what the port is derived from
     * @param contentHash git's tree hash of the port's files; empty for a derived port
     * @param downloads every file that the port may download
     * @param sources for a port that is derived from a conda package, its entries as a portfile would have them
     */
    public record LockedPort(
            String name,
            String version,
            int portVersion,
            @Nullable String baseline,
            @Nullable Boolean overridden,
            String registry,
            String contentHash,
            List<Download> downloads,
            @Nullable JsonValue sources) {

        public LockedPort {
            registry = Urls.withoutSecrets(registry);
            if (baseline != null && Version.parse(baseline).isEmpty()) {
                throw new IllegalArgumentException("the baseline is not a version");
            }
        }

        public Version selected() {
            return new Version(version, portVersion);
        }

        /** The version that selection started from. */
        Version start() {
            return baseline == null ? selected() : Version.parse(baseline).orElseThrow();
        }

        /** Whether it is neither an overlay port nor a derived one. */
        public boolean isFromRegistry() {
            return !registry.equals("overlay") && !contentHash.isEmpty();
        }

        /** The name and version, which no other entry of the file has. */
        public String key() {
            return name + " " + selected();
        }
    }

    /**
     * The library of one port on one platform.
     *
     * @param name the port's name
     * @param triplet the platform
     * @param version the library's version; absent when nothing states one
     * @param source where it came from when it was locked
     * @param packages the packages and archives that it came in, as far as they are known
     */
    public record LockedLibrary(
            String name, String triplet, @Nullable String version, String source, List<LockedPackage> packages) {
        public String key() {
            return name + " on " + triplet;
        }

        private @Nullable LibraryPin pin(String target, boolean strict) {
            if (version == null) {
                return null;
            }
            SourceKind kind = new SourceKind(source);
            Map<String, String> hashes = new TreeMap<>();
            packages.forEach(one -> Optional.ofNullable(one.hash()).ifPresent(hash -> hashes.put(hash, one.purl())));
            return new LibraryPin(
                    version,
                    kind.isSystem() ? null : kind,
                    !triplet.equals(target),
                    packages.stream().map(LockedPackage::purl).toList(),
                    hashes,
                    strict);
        }
    }

    /**
     * A package.
     *
     * @param purl its package URL
     * @param hash that of its file; absent for one that was installed on the machine
     */
    public record LockedPackage(String purl, @Nullable String hash) {
        public LockedPackage {
            purl = PackageUrl.withoutSecrets(purl);
        }
    }

    /** A request as the file lists it. Whatever does not bear on resolution is left out. */
    static String line(Request request) {
        return Dependency.on(request.name(), request.features())
                + (request.from() == null ? "" : " from " + request.from())
                + request.range()
                + (request.optional() ? "?" : "");
    }

    public List<LockedLibrary> pinnedLibraries() {
        return Objects.requireNonNullElse(libraries, List.of());
    }

    public LockFile withLibraries(List<LockedLibrary> others) {
        return new LockFile(
                formatVersion,
                requests,
                platforms,
                registries,
                ports,
                others.stream().sorted(Comparator.comparing(LockedLibrary::key)).toList());
    }

    /** The graph with this file's libraries. A platform that has none of its own gets another's versions. */
    public PortGraph pin(PortGraph graph, boolean strict) {
        if (libraries == null) {
            return graph;
        }
        Map<String, List<LockedLibrary>> byName =
                libraries.stream().collect(Collectors.groupingBy(LockedLibrary::name));
        return new PortGraph(
                graph.ports().stream()
                        .map(port -> port.pinnedTo(byName.getOrDefault(port.name(), List.of()).stream()
                                .min(Comparator.comparing(library -> !library.triplet()
                                        .equals(port.id().triplet().name())))
                                .map(library -> library.pin(port.id().triplet().name(), strict))
                                .orElse(null)))
                        .toList(),
                graph.roots());
    }

    public static LockFile read(Path file) {
        try {
            return Json.read(file, LockFile.class);
        } catch (PortException e) {
            throw e.hint("after a merge conflict, take either side's " + FILE_NAME + " and run ", Hint.goal("lock"));
        }
    }

    /** Each registry's revision, by its id. */
    public Map<String, String> revisions() {
        Map<String, String> revisions = new TreeMap<>();
        for (LockedRegistry registry : registries) {
            if (registry.revision() != null) {
                revisions.put(registry.id(), registry.revision());
            }
        }
        return revisions;
    }
}
