package dev.nativeports.net;

import dev.nativeports.diagnostic.Io;
import dev.nativeports.store.Trees;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** The network, as the host's settings shape it: proxies, credentials, mirrors and offline mode. */
public interface Transport {
    boolean offline();

    /** Writes the bytes at a URL to a file, exactly as the server holds them. */
    void download(URI url, Path file);

    /** The file of a Maven artifact, given as {@code group:artifact[:extension[:classifier]]:version}. */
    Path artifact(String coordinates);

    /**
     * An artifact of one repository, given as {@code id::url}; empty when the repository says that it has none. An
     * earlier "not found" is not trusted, and a bad checksum is an error. Offline, only a {@code file:} repository and
     * the local one are read, and a miss in the latter is an {@code OFFLINE} error.
     */
    Optional<Path> find(String repositoryIdAndUrl, String coordinates);

    /**
     * An artifact that need not exist, such as a signature, with no complaint if it does not.
     *
     * @param repositoryIdAndUrl empty for the project's repositories
     */
    default Optional<Path> findOptional(String repositoryIdAndUrl, String coordinates) {
        return find(repositoryIdAndUrl, coordinates);
    }

    /**
     * The versions of an artifact that were published after the one in its coordinates, oldest first.
     *
     * @param repositoryIdAndUrl empty for the project's repositories
     */
    default List<String> laterVersions(String repositoryIdAndUrl, String coordinates) {
        return List.of();
    }

    /**
     * Copies an artifact to a file straight from the repository that {@link #deploy} writes to, past mirrors and the
     * local repository, with no check of its content. False when the repository says that it has none.
     */
    default boolean copy(String repositoryIdAndUrl, String coordinates, Path file) {
        Optional<Path> found = find(repositoryIdAndUrl, coordinates);
        found.ifPresent(source -> download(source.toUri(), file));
        return found.isPresent();
    }

    /** As {@link #find}, but from the address that {@link #deploy} writes to, which no mirror in the settings replaces. */
    default Optional<Path> findAtItsAddress(String repositoryIdAndUrl, String coordinates) {
        return find(repositoryIdAndUrl, coordinates);
    }

    /**
     * Uploads a file, with its checksums, to a repository given as {@code id::url}. It fails first unless an {@link
     * UploadGuard} has proof that what {@link #copy} did not find is not there.
     */
    void deploy(String repositoryIdAndUrl, String coordinates, Path file);

    /** Uploads the files of a snapshot, by their coordinates, under one timestamp. */
    default void deployTogether(String repositoryIdAndUrl, Map<String, Path> files) {
        files.forEach((coordinates, file) -> deploy(repositoryIdAndUrl, coordinates, file));
    }

    /** Uploads a file unless the repository has it, since many refuse a second upload. Says whether it did. */
    default boolean deployIfLacking(String repositoryIdAndUrl, String coordinates, Path file) {
        boolean lacking = !withCopy(
                        repositoryIdAndUrl,
                        coordinates,
                        theirs -> Io.get("read " + file, () -> Files.mismatch(theirs, file)) < 0)
                .orElse(false);
        if (lacking) {
            deploy(repositoryIdAndUrl, coordinates, file);
        }
        return lacking;
    }

    /** Reads a passing {@link #copy} of an artifact; empty when the repository has none. */
    default <T> Optional<T> withCopy(String repositoryIdAndUrl, String coordinates, Function<Path, T> reader) {
        return Io.get("copy " + coordinates, () -> {
            Path scratch = Files.createTempDirectory("nativeports-");
            try {
                Path file = scratch.resolve("copy");
                return copy(repositoryIdAndUrl, coordinates, file) ? Optional.of(reader.apply(file)) : Optional.empty();
            } finally {
                Trees.delete(scratch);
            }
        });
    }
}
