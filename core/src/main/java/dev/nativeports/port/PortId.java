package dev.nativeports.port;

import dev.nativeports.platform.Triplet;

/** A node of the port graph. */
public record PortId(String name, Triplet triplet) {
    @Override
    public String toString() {
        return name + ":" + triplet;
    }
}
