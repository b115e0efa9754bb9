package dev.nativeports.api;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A request for a port, as the user wrote it. The engine parses and checks it. */
public sealed interface PortRequest {
    /** Any number of requests such as {@code name[feature]>=1.0?}, with commas between them. */
    record ShortForm(String text) implements PortRequest {}

    /** One request by its fields. {@code name} and {@code from} may each be a whole short form. */
    record LongForm(
            @Nullable String name,
            @Nullable String from,
            @Nullable String minimum,
            @Nullable String below,
            @Nullable String version,
            List<String> features,
            @Nullable String optional,
            List<String> sources,
            @Nullable String linkage,
            @Nullable String root,
            @Nullable String portfile,
            List<String> dependencies,
            List<String> packages,
            List<String> headers,
            List<String> definitions,
            List<String> macros,
            List<String> skip,
            @Nullable String cpp,
            List<String> templates,
            List<String> libraries)
            implements PortRequest {}
}
