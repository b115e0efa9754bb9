package dev.nativeports.probe;

import dev.nativeports.diagnostic.Reason;
import dev.nativeports.library.Library;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One install that the probe looked at. It is usable when it has a library and no rejection.
 *
 * @param via what led there, such as {@code pkg-config} or a variable's name
 */
public record Candidate(
        Path path,
        String via,
        @Nullable Library library,
        @Nullable Reason rejection) {

    public Optional<Library> usable() {
        return rejection == null ? Optional.ofNullable(library) : Optional.empty();
    }
}
