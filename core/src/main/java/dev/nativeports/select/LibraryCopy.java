package dev.nativeports.select;

import dev.nativeports.diagnostic.Reason;
import dev.nativeports.library.Installation;
import dev.nativeports.library.Library;
import dev.nativeports.port.portfile.SourceKind;
import dev.nativeports.source.FallbackOffer;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One copy of a port's library, and what is known of it. */
public sealed interface LibraryCopy {
    CopyLocation place();

    /** Its version, if it is not rejected and that is known. */
    default Optional<String> version() {
        if (this instanceof Present present) {
            return Optional.ofNullable(present.library().version());
        }
        return this instanceof Installable fallback
                ? Optional.ofNullable(fallback.offer().version())
                : Optional.empty();
    }

    /**
     * It is on the machine, and will do.
     *
     * @param installation absent for the system's own
     */
    record Present(
            SourceKind source, Library library, @Nullable Installation installation) implements LibraryCopy {
        @Override
        public CopyLocation place() {
            return new CopyLocation.OnMachine(library.mainFile());
        }
    }

    /** Nothing speaks against it, but only installing it can tell. */
    record Installable(FallbackOffer offer) implements LibraryCopy {
        @Override
        public CopyLocation place() {
            return new CopyLocation.Fallback(offer);
        }
    }

    /** It will not do. With {@code tried}, that showed only when it was installed. */
    record Rejected(CopyLocation place, Reason reason, boolean tried) implements LibraryCopy {
        public String text() {
            return place.label() + ": " + reason.text();
        }

        public String firstLine() {
            return place.label() + ": " + reason.firstLine();
        }
    }
}
