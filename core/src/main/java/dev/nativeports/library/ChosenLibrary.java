package dev.nativeports.library;

import org.jspecify.annotations.Nullable;

/**
 * What was settled for a dependency, so that a depending port can agree with it.
 *
 * @param library absent in a plan whose fallback is not installed yet
 */
public record ChosenLibrary(
        String name, @Nullable String version, @Nullable Library library) {}
