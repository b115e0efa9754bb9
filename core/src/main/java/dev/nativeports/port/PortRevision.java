package dev.nativeports.port;

import dev.nativeports.port.manifest.Manifest;

/** One version of a port, as its registry or overlay has it. */
public record PortRevision(Manifest manifest, PortFolder folder, PortOrigin origin) {}
