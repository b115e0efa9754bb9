package dev.nativeports.net;

import java.net.URI;
import java.nio.file.Path;
import java.util.Optional;

/** The network, as Maven's settings shape it: proxies, credentials, mirrors and offline mode. */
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
     * Copies an artifact to a file straight from the repository that {@link #deploy} writes to, past mirrors and the
     * local repository, with no check of its content. False when the repository says that it has none.
     */
    default boolean copy(String repositoryIdAndUrl, String coordinates, Path file) {
        Optional<Path> found = find(repositoryIdAndUrl, coordinates);
        found.ifPresent(source -> download(source.toUri(), file));
        return found.isPresent();
    }

    /** Uploads a file, with its checksums, to a repository given as {@code id::url}. */
    void deploy(String repositoryIdAndUrl, String coordinates, Path file);
}
