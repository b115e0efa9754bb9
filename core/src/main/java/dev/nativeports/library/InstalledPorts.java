package dev.nativeports.library;

import dev.nativeports.port.PortId;
import java.util.List;

/**
 * The ports of the target triplet, dependencies first.
 *
 * @param roots the ports that the project names
 */
public record InstalledPorts(List<InstalledPort> ports, List<DisabledPort> disabled, List<PortId> roots) {}
