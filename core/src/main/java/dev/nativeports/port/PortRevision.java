package dev.nativeports.port;

import dev.nativeports.port.manifest.Manifest;

/**
 * One version of a port.
 *
 * @param registry where it came from, in words
 */
public record PortRevision(Manifest manifest, PortFolder folder, String registry) {
    public static final String OVERLAY = "overlay";
}
