package dev.nativeports.select;

import dev.nativeports.port.portfile.SourceKind;
import dev.nativeports.source.Offer;
import java.nio.file.Path;

/** Where a copy of a library is, or would come from. */
public sealed interface Place {
    String label();

    /** Tells it from the port's other copies, whatever was chosen for the port's dependencies. */
    default String key() {
        return label();
    }

    record OnMachine(Path path) implements Place {
        @Override
        public String label() {
            return path.toString();
        }
    }

    record Fallback(Offer offer) implements Place {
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
    record WholeSource(SourceKind source) implements Place {
        @Override
        public String label() {
            return source.id();
        }
    }
}
