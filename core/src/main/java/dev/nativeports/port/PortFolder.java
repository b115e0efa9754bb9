package dev.nativeports.port;

import java.nio.file.Path;

/** The files of one version of a port, wherever its registry keeps them. */
public interface PortFolder {
    /** A readable folder with the port's files. It may lie in a zip file system, and may be fetched on first use. */
    Path path();

    /** Git's tree hash of the folder. */
    String contentHash();
}
