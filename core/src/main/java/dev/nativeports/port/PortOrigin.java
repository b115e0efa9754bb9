package dev.nativeports.port;

/**
 * Where a port came from.
 *
 * @param label the registry or the overlay, in words
 */
public record PortOrigin(String label, boolean overlay) {

    @Override
    public String toString() {
        return label;
    }
}
