package dev.nativeports.source;

import dev.nativeports.format.json.Findings;
import dev.nativeports.format.json.JsonValue;
import dev.nativeports.net.Download;
import dev.nativeports.platform.Linkage;
import dev.nativeports.platform.Triplet;
import dev.nativeports.port.Port;
import dev.nativeports.port.portfile.FieldRule;
import dev.nativeports.port.portfile.SourceKind;
import dev.nativeports.process.Machine;
import java.util.List;

/**
 * One kind of fallback. To add a kind, implement this in a package of its own and list it in {@code BuildServices}. Its name is
 * then a key of a portfile's {@code sources} and a value of the {@code sources} parameter, and {@code lint}, the lock file,
 * the mirror, {@code doctor} and the schema know it.
 *
 * @param <E> the record that its entries are read into
 */
public interface Source<E extends SourceEntry> {
    SourceKind kind();

    Class<E> entryType();

    /** What an entry's strings may be, by their paths from the entry. */
    List<FieldRule> rules();

    /** Reports what makes an entry useless, beyond its single strings. Both {@code lint} and the installer ask. */
    void check(JsonValue entry, Findings findings);

    /** Reports the mistakes that only {@code lint} looks for. */
    default void checkConsistency(JsonValue entry, EntryConsistencyCheck consistency) {}

    /** How to install an entry that passed {@link #check}. */
    Recipe recipe(E entry, RecipeRequest request);

    /** Whether the entry fixes its files by their hashes, as opposed to taking what a distribution has. */
    default boolean pins(E entry) {
        return true;
    }

    /** The files that such an entry pins, whatever the features. They go into the lock file. */
    List<Download> pinned(E entry, Port port);

    default boolean serves(Triplet target) {
        return true;
    }

    /** The linkages of an entry that states none. */
    default List<Linkage> usualLinkages() {
        return List.of(Linkage.DYNAMIC);
    }

    /** Whether its files are the same for every platform, as source code is. */
    default boolean isPlatformNeutral() {
        return false;
    }

    /** The package managers that it can work through. */
    default ClientSurvey clients(Machine machine) {
        return ClientSurvey.NONE;
    }
}
