package dev.nativeports.net;

/**
 * A package or archive that a fallback was made from.
 *
 * @param name its file name
 * @param purl its package URL
 * @param hash {@code sha256:…} or {@code sha512:…}
 */
public record Download(String name, String purl, String hash) {}
