package dev.nativeports.source;

import dev.nativeports.port.portfile.SourceKind;
import org.jspecify.annotations.Nullable;

/**
 * A fallback that could be installed.
 *
 * @param index its position among the portfile's entries for the source
 * @param label names it for people, such as {@code conda:libuv=1.52.1}
 * @param version absent when only installing can tell
 * @param rejection why it cannot be used
 * @param hint what would lift the rejection
 */
public record Offer(
        SourceKind source,
        int index,
        String label,
        @Nullable String version,
        @Nullable String rejection,
        @Nullable String hint) {}
