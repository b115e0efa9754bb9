package dev.nativeports.select;

import dev.nativeports.library.Library;
import dev.nativeports.source.Offer;
import org.jspecify.annotations.Nullable;

/** One thing that a port's plan says about one copy of its library. */
public sealed interface Step {

    /** Take the machine's copy. */
    record UseSystem(Library library) implements Step {}

    /** Install a fallback; if that fails, go on to the next step. */
    record Install(Offer offer) implements Step {}

    /** Pass a copy over. */
    record Reject(Rejection rejection, @Nullable String hint) implements Step {}
}
