package dev.nativeports.source;

import dev.nativeports.port.portfile.SourceKind;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A fallback that could be installed.
 *
 * @param index its position among the portfile's entries for the source
 * @param label names it for people, such as {@code conda:libuv=1.52.1}
 * @param version absent when only installing can tell
 * @param facts by dependency port, the version that it was built for
 * @param obstacle why it cannot be installed here
 */
public record FallbackOffer(
        SourceKind source,
        int index,
        String label,
        @Nullable String version,
        Map<String, String> facts,
        @Nullable InstallObstacle obstacle) {}
