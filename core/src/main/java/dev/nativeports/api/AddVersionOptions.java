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
 * @param withdraw the versions to withdraw, each as {@code name@version}, with commas between them
 * @param reason why they are withdrawn
 */
public record AddVersionOptions(
        Path registry,
        @Nullable String port,
        boolean check,
        boolean format,
        boolean overwrite,
        boolean skipVersionFormatCheck,
        @Nullable String withdraw,
        @Nullable String reason) {
    public AddVersionOptions {
        if (check && withdraw != null) {
            throw new PortException(
                            ErrorKind.INVALID_REQUEST,
                            Message.of(Hint.option("check"), " changes nothing, so it cannot withdraw a version"))
                    .hint("run the goal without it");
        }
    }
}
