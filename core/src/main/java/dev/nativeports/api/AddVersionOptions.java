package dev.nativeports.api;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * What {@code add-version} is to do.
 *
 * @param registry the folder that holds {@code ports/}
 * @param port the one port to record; all are when it is absent
 * @param check changes nothing, and fails if the index and the ports disagree
 * @param format rewrites a manifest that is not in vcpkg's standard form
 * @param overwrite replaces the files of a recorded version
 * @param skipVersionFormatCheck accepts a {@code version-string} that would fit a scheme with an order
 */
public record AddVersionOptions(
        Path registry,
        @Nullable String port,
        boolean check,
        boolean format,
        boolean overwrite,
        boolean skipVersionFormatCheck) {}
