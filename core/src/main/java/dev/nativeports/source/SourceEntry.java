package dev.nativeports.source;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the portfile's entries state whatever their source. */
public interface SourceEntry {
    @Nullable
    String platform();

    @Nullable
    String feature();

    List<String> linkages();

    Map<String, String> facts();
}
