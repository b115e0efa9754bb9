package dev.nativeports.diagnostic;

import dev.nativeports.api.Message;
import java.util.List;

/** Why something was not taken. Each subject has a sealed family of these, and text is made from one only to show it. */
public interface Reason {
    /** It may run over several lines, the first of which stands alone. */
    String text();

    /** Whether the network alone would mend it. */
    default boolean isOffline() {
        return false;
    }

    /** What would lift it. */
    default List<Message> hints() {
        return List.of();
    }

    default String firstLine() {
        return text().lines().findFirst().orElse("");
    }
}
