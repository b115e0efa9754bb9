package dev.nativeports.format.binary;

import org.jspecify.annotations.Nullable;

/**
 * A symbol that a shared library cannot do without.
 *
 * @param library the one that must have it, as the file names it; absent if any library of the process may
 * @param eager whether the library is known not to load without it. Otherwise it may be looked up at its first use.
 */
public record Import(String symbol, @Nullable String library, boolean eager) {}
