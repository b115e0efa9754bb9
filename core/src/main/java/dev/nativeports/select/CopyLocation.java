package dev.nativeports.select;

import dev.nativeports.port.portfile.SourceKind;
import dev.nativeports.source.FallbackOffer;
import java.nio.file.Path;

/** Where a copy of a library is, or would come from. */
public sealed interface CopyLocation {
    String label();

    /** Tells it from the port's other copies, whatever was chosen for the port's dependencies. */
    default String key() {
        return label();
    }

    record OnMachine(Path path) implements CopyLocation {
        @Override
        public String label() {
            return path.toString();
        }
    }

    record Fallback(FallbackOffer offer) implements CopyLocation {
        @Override
        public String label() {
            return offer.label();
        }

        @Override
        public String key() {
            return offer.source() + " " + offer.index();
        }
    }

    /** A source that has nothing to offer. */
    record WholeSource(SourceKind source) implements CopyLocation {
        @Override
        public String label() {
            return source.id();
        }
    }
}
