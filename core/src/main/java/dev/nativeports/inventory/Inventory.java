package dev.nativeports.inventory;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The native code in an archive and in those nested in it. A location has {@code !/} behind each archive.
 *
 * @param generated the JNI libraries and loaders that a build compiled
 * @param foreign the native files that no build of ours put there
 * @param gaps what could not be read
 */
public record Inventory(List<FoundPort> ports, List<Generated> generated, List<Foreign> foreign, List<String> gaps) {
    /** One to add to. */
    static Inventory empty() {
        return new Inventory(new ArrayList<>(), new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    }

    public Inventory without(Predicate<FoundPort> unwanted) {
        return new Inventory(ports.stream().filter(unwanted.negate()).toList(), generated, foreign, gaps);
    }

    /**
     * A port's folder.
     *
     * @param folder the location of the port's folder, with a slash at its end
     * @param notes why the record may not be the whole truth
     */
    public record FoundPort(PortRecord port, String platform, String folder, List<String> notes) {}

    /** A file that a build compiled. JavaCPP's own library has no {@code port}, since all share it. */
    public record Generated(String location, @Nullable String port, String platform, String sha256) {
        public String name() {
            return ArchiveEntries.fileName(location);
        }
    }

    /**
     * A native file of which nothing is recorded.
     *
     * @param kind what its headers say, such as {@code ELF shared library for x64}; absent if they cannot be read
     * @param soname the name that it gives itself
     */
    public record Foreign(
            String location,
            @Nullable String kind,
            @Nullable String soname,
            String sha256) {
        public String name() {
            return ArchiveEntries.fileName(location);
        }

        /** It has no version, and the hash is all that tells it from another. */
        public String purl() {
            return PortRecorder.nameOnly(name()) + "?checksum=sha256:" + sha256;
        }
    }
}
