package dev.nativeports.port;

import dev.nativeports.diagnostic.PortException;
import org.jspecify.annotations.Nullable;

/**
 * Where a port came from.
 *
 * @param label the registry, the overlay or what the port is derived from, in words
 * @param underived why an optional port could not be derived, so that it has only a name
 */
public record PortOrigin(
        String label, boolean overlay, @Nullable PortException underived) {
    public PortOrigin(String label, boolean overlay) {
        this(label, overlay, null);
    }

    @Override
    public String toString() {
        return label;
    }
}
