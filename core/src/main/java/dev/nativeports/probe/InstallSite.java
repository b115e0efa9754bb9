package dev.nativeports.probe;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A location that may hold one install: a prefix, with its include and library folders.
 *
 * @param includeDir the folder that holds the marking header; absent when there is none
 * @param libraryDirs the folders whose libraries belong with that header
 * @param relocates whether the pkg-config file's paths are read as lying below the prefix, wherever they say it is
 * @param library the main library's file, when the user named it
 */
record InstallSite(
        Path prefix,
        String via,
        @Nullable Path includeDir,
        List<Path> libraryDirs,
        @Nullable PcFile pc,
        boolean relocates,
        @Nullable Path library) {

    /** Equal for two routes that would have the same files judged. */
    String identity() {
        return prefix + "\n" + includeDir + "\n" + libraryDirs + "\n" + (pc == null ? "" : pc.path());
    }

    InstallSite withLibraries(List<Path> dirs, @Nullable Path file) {
        return new InstallSite(prefix, via, includeDir, dirs, pc, relocates, file);
    }
}
