package dev.nativeports.source;

import dev.nativeports.library.LibraryNeed;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The fields that the entries of every source have. */
public interface SourceEntry {
    @Nullable
    String platform();

    @Nullable
    String feature();

    List<String> linkages();

    /** By dependency port, the version that the binaries were built for. A build takes those that were chosen. */
    default Map<String, String> facts() {
        return Map.of();
    }

    /** The oldest version of the port's driver that the binaries work with, if the entry says. */
    default @Nullable String driver() {
        return null;
    }

    /** The oldest glibc that the binaries load with, if the entry says. */
    default @Nullable String glibc() {
        return null;
    }

    /** A word or two that tell it from its source's other entries, such as a version or a package. */
    default String gist() {
        return "";
    }

    /** Whether a condition such as {@code name} or {@code !name} holds. An absent one does. */
    static boolean withFeature(@Nullable String feature, LibraryNeed need) {
        return feature == null
                || need.port().features().contains(feature.replaceFirst("^!", "")) != feature.startsWith("!");
    }
}
