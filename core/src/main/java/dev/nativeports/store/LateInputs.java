package dev.nativeports.store;

import java.nio.file.Path;
import java.util.Optional;

/**
 * The inputs of an entry that show only while it is made, such as the headers that a compiler reads. The entry lists
 * them in a file, and one key has an entry for each set of them, as in ccache's direct mode.
 */
@FunctionalInterface
public interface LateInputs {
    /** The entry's list. */
    String FILE = ".nativeports-read";

    /** A file in an entry that must not go to other machines. It holds the reason. */
    String KEPT_HERE = ".nativeports-kept-here";

    LateInputs NONE = list -> Optional.empty();

    /** The first input that has changed since the list was written. An entry from a binary cache may have no list. */
    Optional<String> difference(Path list);
}
