package dev.nativeports.port;

import java.util.List;

/**
 * The library that the lock file has for a port.
 *
 * @param packages the package URLs of what it was taken from
 * @param strict whether no other version may stand in for it
 */
public record LibraryPin(String version, List<String> packages, boolean strict) {}
