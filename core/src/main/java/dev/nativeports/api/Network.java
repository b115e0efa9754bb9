package dev.nativeports.api;

import dev.nativeports.secret.Urls;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Servers and Maven repositories, reached with the host's proxies, credentials and mirrors. It only transfers: the
 * engine checks what arrives, and words the errors. Coordinates are {@code group:artifact[:extension[:classifier]]:version}.
 */
public interface Network {
    boolean offline();

    /** How long a server may stay silent during a download. */
    Duration timeout();

    /** How the engine's own HTTP client reaches a URL. It asks again after each redirect. */
    Route route(URI url);

    /** Downloads a URL that the engine's client cannot reach, and returns false for any other. */
    default boolean downloadInstead(URI url, Path file) throws TransferException {
        return false;
    }

    /** The repositories that the project's dependencies come from. */
    List<Repository> projectRepositories();

    /** An artifact of the project's repositories, under their checksum policies; empty when none has it. */
    Optional<Path> resolve(String coordinates) throws TransferException;

    /** The mirror that the host's settings put in a repository's place. */
    Optional<Repository> mirrorOf(Repository repository);

    /** An artifact of one repository, or of its mirror if that may serve. A bad checksum fails, and no earlier miss is trusted. */
    Optional<Path> resolve(Repository repository, boolean useMirror, String coordinates) throws TransferException;

    /**
     * The versions that a repository, or its mirror, lists today above that of the coordinates, in Maven's order.
     *
     * @param repository absent for the project's repositories
     */
    List<String> laterVersions(@Nullable Repository repository, String coordinates) throws TransferException;

    /** A repository at its own address, past mirrors and any local copy. */
    Connection connect(Repository repository);

    /** The files of one Maven repository, by their paths below its address. */
    interface Connection {
        /** A file that is not there fails with the status 404, whatever the protocol. */
        void get(String path, Path file) throws TransferException;

        /** Uploads one small file, with no checksum. */
        void put(String path, String text) throws TransferException;

        /** Uploads the files of one version, by their coordinates, with checksums and metadata. */
        void deploy(Map<String, Path> artifacts) throws TransferException;
    }

    /** A Maven repository. Its id selects the credentials. */
    record Repository(String id, String url) {
        public boolean isFolder() {
            return url.startsWith("file:");
        }

        /** Whether the address has a password or a token in it, and so must not be logged. */
        public boolean holdsSecret() {
            return !Urls.withoutSecrets(url).equals(url);
        }

        /** The address as it may be shown. */
        public String redactedUrl() {
            return Urls.redacted(url);
        }

        @Override
        public String toString() {
            return id + " (" + redactedUrl() + ")";
        }
    }

    /** How to reach a URL: through which proxy, if any, and with which request headers. */
    record Route(@Nullable InetSocketAddress proxy, Map<String, String> headers) {
        public static final Route DIRECT = new Route(null, Map.of());

        /** The value of an authorization header. */
        public static String basic(String user, String password) {
            return "Basic "
                    + Base64.getEncoder().encodeToString((user + ":" + password).getBytes(StandardCharsets.UTF_8));
        }

        @Override
        public String toString() {
            return proxy == null ? "direct" : "through " + proxy.getHostString() + ":" + proxy.getPort();
        }
    }

    /** A transfer that failed. The message is the client's own account of it. */
    final class TransferException extends IOException {
        /** The status of a failure that no server answered. */
        public static final int NO_STATUS = 0;

        private static final long serialVersionUID = 1L;

        private final int status;
        private final boolean badChecksum;

        public TransferException(String message, int status, boolean badChecksum, @Nullable Throwable cause) {
            super(message, cause);
            this.status = status;
            this.badChecksum = badChecksum;
        }

        /** The HTTP status that the server answered with. */
        public int status() {
            return status;
        }

        public boolean badChecksum() {
            return badChecksum;
        }
    }
}
