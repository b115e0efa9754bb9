package dev.nativeports.select;

import dev.nativeports.api.Hint;
import dev.nativeports.api.Message;
import dev.nativeports.diagnostic.Reason;
import dev.nativeports.library.Installation;
import dev.nativeports.net.Download;
import dev.nativeports.port.LibraryPin;
import dev.nativeports.port.portfile.SourceKind;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The lock file has a fallback, and this is another copy. One of the same version may still lack its patches.
 *
 * @param locked what the lock file has instead
 */
record NotThePinnedCopy(String locked) implements Reason {

    /** {@code installation} is absent for the machine's copy, and for a fallback that is not installed yet. */
    static Optional<Reason> of(@Nullable LibraryPin pin, SourceKind source, @Nullable Installation installation) {
        if (pin == null || pin.fallback() == null) {
            return Optional.empty();
        }
        if (!source.equals(pin.fallback())) {
            return Optional.of(new NotThePinnedCopy(pin.toString()));
        }
        // Which further packages come along depends on what the machine has, so only those of both are compared.
        for (Download file : installation == null || pin.borrowed() ? List.<Download>of() : installation.downloads()) {
            for (String pinned : pin.hashes().values()) {
                if (name(pinned).equals(name(file.purl())) && !pin.hashes().containsKey(file.hash())) {
                    return Optional.of(new NotThePinnedCopy(
                            pinned.equals(file.purl()) ? "other files of " + pinned : pinned + ", not " + file.purl()));
                }
            }
        }
        return Optional.empty();
    }

    private static String name(String purl) {
        return purl.split("[@?]", 2)[0];
    }

    @Override
    public String text() {
        return "the lock file has " + locked;
    }

    @Override
    public List<Message> hints() {
        return List.of(Message.of("to lock what this machine can have, run ", Hint.run("lock")));
    }
}
