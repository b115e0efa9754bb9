package dev.nativeports.port;

import dev.nativeports.platform.Linkage;
import dev.nativeports.port.portfile.SourceKind;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One port that the user asks for.
 *
 * @param minimum a threshold on the library really used; it does not select a port version
 * @param sources the allowed sources in order, or empty for the project's
 * @param root where the library must be
 */
public record Request(
        String name,
        List<String> features,
        @Nullable String minimum,
        boolean optional,
        List<SourceKind> sources,
        @Nullable Linkage linkage,
        @Nullable Path root) {

    public static Request of(String name) {
        return new Request(name, List.of(), null, false, List.of(), null, null);
    }
}
