package dev.nativeports.fetch;

import dev.nativeports.model.Download;
import dev.nativeports.model.ErrorKind;
import dev.nativeports.model.PortException;
import java.nio.file.Path;

/** A Maven repository that holds copies of everything a project needs, each under a name derived from its content. */
public record Mirror(Transport transport, String repository) {
    private static final String GROUP = "dev.nativeports.mirror";

    /** The coordinates of the file of this kind, such as {@code sha256}, with this hex key. */
    public static String coordinates(String kind, String key) {
        // Some file systems and repository managers limit the length of a name.
        return GROUP + ":" + kind + ":bin:" + key.substring(0, Math.min(64, key.length()));
    }

    public static String coordinates(Download download) {
        String[] hash = download.hash().split(":", 2);
        return coordinates(hash[0], hash[1]);
    }

    /** @param name what the file is, for the error when it is missing */
    public Path get(String coordinates, String name) {
        return transport
                .find(repository, coordinates)
                .orElseThrow(() -> new PortException(ErrorKind.DOWNLOAD_FAILED, "the mirror lacks " + name)
                        .evidence(coordinates + " is not in " + Urls.redacted(repository))
                        .hint("run nativeports:mirror for this project and triplet on a machine with a network"));
    }

    public void put(String coordinates, Path file) {
        transport.deploy(repository, coordinates, file);
    }
}
