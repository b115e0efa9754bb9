package dev.nativeports.port;

/**
 * Where a port came from.
 *
 * @param label the registry or the overlay, in words
 */
public record PortOrigin(String label, boolean overlay) {
    public static PortOrigin registry(String label) {
        return new PortOrigin(label, false);
    }

    @Override
    public String toString() {
        return label;
    }
}
