package dev.nativeports.port.manifest;

import java.util.OptionalInt;

/** A version with the scheme that orders it. */
public record SchemedVersion(Scheme scheme, Version version) {

    /** A first packaging of a version, in the scheme that orders it best. */
    public static SchemedVersion of(String text) {
        return new SchemedVersion(Scheme.bestFor(text), new Version(text, 0));
    }

    /** Negative, zero or positive as this is older, equal or newer; empty when the two have no order. */
    public OptionalInt compare(SchemedVersion other) {
        OptionalInt order = scheme.compare(version.text(), other.scheme, other.version.text());
        return order.orElse(1) == 0
                ? OptionalInt.of(Integer.compare(version.portVersion(), other.version.portVersion()))
                : order;
    }

    public boolean isBelow(SchemedVersion other) {
        return compare(other).orElse(0) < 0;
    }

    @Override
    public String toString() {
        return version.toString();
    }
}
