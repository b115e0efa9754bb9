package dev.nativeports.library;

import java.util.List;

/** The ports of the target triplet, dependencies first. */
public record InstalledPorts(List<InstalledPort> ports, List<DisabledPort> disabled) {}
