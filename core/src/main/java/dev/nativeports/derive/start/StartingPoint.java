package dev.nativeports.derive.start;

import dev.nativeports.api.PortException;
import dev.nativeports.derive.input.DerivationInput;
import dev.nativeports.port.DerivedFrom;
import dev.nativeports.port.portfile.SourceKind;
import java.util.List;
import java.util.Optional;

/** One kind of thing that a port can be derived from. To add a kind, implement this and list it in {@code BuildServices}. */
public interface StartingPoint {
    static StartingPoint of(DerivedFrom from, List<StartingPoint> all) {
        return all.stream()
                .filter(one -> one.kind().equals(from.kind().id()))
                .findFirst()
                .orElseThrow();
    }

    /** What stands before the colon, as {@code apt} does in {@code apt:libqrencode-dev}. */
    String kind();

    /** Adds what the subject tells to the requester's input. It installs the library into the cache, if it must. */
    DerivationInput prepare(String subject, DerivationInput asked);

    /** Adds the sources and the version, as far as they are known with nothing installed. */
    default DerivationInput preview(String subject, DerivationInput asked) {
        return asked;
    }

    /** Whether a failure to derive has shown what else to install, so that {@link #prepare} now gives more. */
    default boolean learnsFrom(String subject, PortException failure, DerivationInput input) {
        return false;
    }

    /** A failure to derive from what {@link #prepare} gave, with what this kind of origin knows of the cause. */
    default PortException explain(String subject, PortException failure, DerivationInput input) {
        return failure;
    }

    /** The source that {@link #prepare} installs from, unless the library is at hand. */
    default Optional<SourceKind> downloadsFrom(String subject, DerivationInput asked) {
        return Optional.empty();
    }
}
