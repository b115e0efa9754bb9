package dev.nativeports.ship;

import java.util.List;

/**
 * What may go into a jar.
 *
 * @param bundle ports whose libraries go in although their portfile says not to
 * @param symbolCeilings the newest versioned symbols that its binaries may need, such as {@code GLIBC_2.28}
 */
public record ShipPolicy(List<String> bundle, List<String> symbolCeilings) {}
