package dev.nativeports.source;

import dev.nativeports.api.Message;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The package managers that a source can work through, as this machine has them.
 *
 * @param verdict how the source gets its files here, if the clients alone do not show that
 * @param hints what would give it a client
 */
public record ClientSurvey(List<Client> clients, @Nullable Message verdict, List<Message> hints) {
    static final ClientSurvey NONE = new ClientSurvey(List.of(), null, List.of());

    /** A package manager, with no {@code program} if it was not found. */
    public record Client(String name, @Nullable Path program) {}
}
