package dev.nativeports.lock;

import dev.nativeports.diagnostic.PortException;
import dev.nativeports.format.json.Json;
import dev.nativeports.format.json.JsonValue;
import dev.nativeports.net.Download;
import dev.nativeports.port.manifest.Version;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * {@code nativeports.lock.json}. Every list is sorted, and nothing in it names a place on the machine that wrote it.
 *
 * @param requests what the project asked for when it was locked
 * @param platforms the triplets that it was resolved for; a cross build is {@code TARGET on HOST}
 * @param registries the registries that the ports came from
 * @param ports the ports of all those platforms together
 */
public record LockFile(
        int formatVersion,
        List<String> requests,
        List<String> platforms,
        List<LockedRegistry> registries,
        List<LockedPort> ports) {

    public static final String FILE_NAME = "nativeports.lock.json";
    public static final int FORMAT_VERSION = 1;
    public static final LockFile EMPTY = new LockFile(FORMAT_VERSION, List.of(), List.of(), List.of(), List.of());

    /**
     * A registry.
     *
     * @param id its kind and settings
     * @param revision the commit of a git registry, or the hash of a released Maven one
     */
    public record LockedRegistry(String id, @Nullable String revision) {}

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
            if (baseline != null && Version.parse(baseline).isEmpty()) {
                throw new IllegalArgumentException("the baseline is not a version");
            }
        }

        public Version selected() {
            return new Version(version, portVersion);
        }

        /** The name and version, which no other entry of the file has. */
        public String key() {
            return name + " " + selected();
        }
    }

    public static LockFile read(Path file) {
        try {
            return Json.read(file, LockFile.class);
        } catch (PortException e) {
            throw e.hint("after a merge conflict, take either side's " + FILE_NAME + " and run nativeports:lock");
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
