package dev.nativeports.source;

import dev.nativeports.library.LibraryNeed;
import dev.nativeports.platform.Triplet;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The words by which a portfile limits an entry, a package or an option. */
public final class EntryConditions {
    private EntryConditions() {}

    /** Whether each word of a platform, such as {@code x64-linux} or {@code mingw}, describes the triplet. */
    public static boolean onPlatform(@Nullable String platform, Triplet triplet) {
        return platform == null
                || Arrays.stream(platform.split("-", -1))
                        .allMatch(word -> word.equals(triplet.architecture())
                                || word.equals(triplet.system())
                                || (word.equals("windows") && triplet.isWindows()));
    }

    public static boolean withFeature(@Nullable String feature, LibraryNeed need) {
        return feature == null
                || need.port().features().contains(feature.replaceFirst("^!", "")) != feature.startsWith("!");
    }
}
