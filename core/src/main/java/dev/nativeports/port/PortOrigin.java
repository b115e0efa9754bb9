package dev.nativeports.port;

import dev.nativeports.api.PortException;
import org.jspecify.annotations.Nullable;

/**
 * Where a port came from.
 *
 * @param label the registry, the overlay or what the port is derived from, in words
 * @param overlay whether it is from no registry
 * @param derivedFrom absent for a port that someone wrote
 * @param underived why a port could not be derived, so that it has only a name
 * @param provisional whether it stands in for a port that can be derived only once its library is installed
 */
public record PortOrigin(
        String label,
        boolean overlay,
        DerivedFrom.@Nullable Kind derivedFrom,
        @Nullable PortException underived,
        boolean provisional) {

    public static PortOrigin registry(String label) {
        return new PortOrigin(label, false, null, null, false);
    }

    public static PortOrigin overlay(String label) {
        return new PortOrigin(label, true, null, null, false);
    }

    public static PortOrigin derived(DerivedFrom from) {
        return new PortOrigin(from.toString(), true, from.kind(), null, false);
    }

    public PortOrigin asProvisional() {
        return new PortOrigin(label, overlay, derivedFrom, underived, true);
    }

    public PortOrigin failedWith(PortException why) {
        return new PortOrigin(label, overlay, derivedFrom, why, provisional);
    }

    public boolean isDerived() {
        return derivedFrom != null;
    }

    @Override
    public String toString() {
        return label;
    }
}
