package dev.nativeports.fetch;

import java.net.URI;
import java.nio.file.Path;

/** The network, as Maven's settings shape it: proxies, credentials, mirrors and offline mode. */
public interface Transport {
    boolean offline();

    /** Writes the bytes at a URL to a file, exactly as the server holds them. */
    void download(URI url, Path file);

    /** The file of a Maven artifact, given as {@code group:artifact[:extension[:classifier]]:version}. */
    Path artifact(String coordinates);
}
