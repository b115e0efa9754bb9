package dev.nativeports.port;

import java.util.List;

/**
 * The result of resolution.
 *
 * @param ports every port after those that it depends on
 * @param roots the ports that the project names
 */
public record PortGraph(List<ResolvedPort> ports, List<PortId> roots) {}
