package dev.nativeports.library;

import dev.nativeports.port.Port;

/** An optional port that could not be had. */
public record DisabledPort(Port port, String reason) {}
