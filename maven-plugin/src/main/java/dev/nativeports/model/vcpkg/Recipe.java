package dev.nativeports.model.vcpkg;

import dev.nativeports.model.PortFolder;

/**
 * One version of a port.
 *
 * @param registry where it came from, in words
 */
public record Recipe(Manifest manifest, PortFolder folder, String registry) {
    public static final String OVERLAY = "overlay";
}
