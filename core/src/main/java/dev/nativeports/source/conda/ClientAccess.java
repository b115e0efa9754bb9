package dev.nativeports.source.conda;

import dev.nativeports.net.Transport;
import dev.nativeports.process.Commands;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A client's program, and what it is run with.
 *
 * @param channel the user's own, in place of the one that the client knows as conda-forge
 */
record ClientAccess(
        Path program, @Nullable CondaChannel channel, Commands commands, Transport transport, IndexCache indexes) {

    String channelName() {
        return CondaChannel.nameOf(channel);
    }

    /** The folder of the channel, if that is on this machine. */
    Optional<Path> localChannel() {
        return Optional.ofNullable(channel).flatMap(CondaChannel::folder);
    }
}
