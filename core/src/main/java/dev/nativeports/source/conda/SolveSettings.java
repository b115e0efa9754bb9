package dev.nativeports.source.conda;

import dev.nativeports.platform.Target;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What a client is told in place of what it would find on this machine. Unless they say otherwise, that is the newest
 * system, with the plainest processor and a GPU.
 *
 * @param macos the system's version, if the target is a Mac
 * @param avoided a package to do without
 */
record SolveSettings(boolean gpu, String macos, @Nullable String avoided) {
    /** A version of a virtual package that meets any minimum. */
    static final String ANY = "99";

    /** A bound that no version meets. */
    static final String NO_VERSION = "<0a0";

    static final SolveSettings NEWEST = new SolveSettings(true, ANY, null);

    SolveSettings withoutGpu() {
        return new SolveSettings(false, macos, avoided);
    }

    SolveSettings onOldestMacOs() {
        return new SolveSettings(gpu, Target.MACOS, avoided);
    }

    SolveSettings avoiding(String name) {
        return new SolveSettings(gpu, macos, name);
    }

    static String glibcOrNewest(@Nullable String glibc) {
        return Objects.requireNonNullElse(glibc, "2." + ANY);
    }
}
