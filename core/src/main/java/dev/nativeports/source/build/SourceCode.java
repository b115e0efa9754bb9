package dev.nativeports.source.build;

import dev.nativeports.api.PortException;
import dev.nativeports.net.Download;
import dev.nativeports.process.Command;
import dev.nativeports.source.Fetcher;
import dev.nativeports.store.CacheKey;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Where the code of a {@code build} entry comes from. */
sealed interface SourceCode permits ArchiveCode, PackageCode, GitCode, FolderCode {
    /** Names it for people. */
    String label();

    Fetcher fetcher();

    /** The library's version, where the code's origin states one. */
    default Optional<String> version() {
        return Optional.empty();
    }

    /** Adds what tells this code from other code, unless the hashes of the supply's files do. */
    default CacheKey key(CacheKey base) {
        return base;
    }

    default boolean keyNeedsFiles() {
        return false;
    }

    /** What a lock file and a bill of materials say that the library was made from. */
    default List<Download> origins() {
        return fetcher().downloads();
    }

    /** The programs that {@link #unpack} runs. */
    default List<String> tools() {
        return List.of();
    }

    /**
     * Writes the code into the new folder {@code target}, and returns its top.
     *
     * @param files the supply's
     * @param run runs a command that must succeed, and logs it with the build
     */
    Path unpack(List<Path> files, Path target, Consumer<Command> run) throws IOException;

    /** A file that {@link #unpack} wrote into {@code copy} with other content than the key has. */
    default Optional<Path> changedFile(Path copy) {
        return Optional.empty();
    }

    /** The failure of a build step, as the user should see it. The step built {@code copy} in {@code build}. */
    default PortException explain(PortException failure, Path copy, Path build, Path log) throws IOException {
        return failure;
    }
}
