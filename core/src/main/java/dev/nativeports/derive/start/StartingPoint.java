package dev.nativeports.derive.start;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.FilePosition;
import dev.nativeports.api.PortException;
import dev.nativeports.derive.draft.DerivedPort;
import dev.nativeports.derive.input.DerivationInput;
import dev.nativeports.port.DerivedFrom;
import dev.nativeports.port.portfile.SourceKind;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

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

    /** Whether these lines, which include missing files, show what else to install. {@link #prepare} then gives more. */
    default boolean learnsFrom(String subject, List<FilePosition> failedIncludes, DerivationInput input) {
        return false;
    }

    /** What {@code deriving} makes of the input; empty if it is to be prepared and derived again. */
    default Optional<DerivedPort> attempt(String subject, DerivationInput input, Supplier<DerivedPort> deriving) {
        DerivedPort port;
        try {
            port = deriving.get();
        } catch (PortException e) {
            if (e.kind() == ErrorKind.IO) {
                throw e;
            } else if (learnsFrom(subject, e.position().stream().toList(), input)) {
                return Optional.empty();
            }
            throw explain(subject, e, input);
        }
        return Optional.of(port).filter(any -> !learnsFrom(subject, port.failedIncludes(), input));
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
