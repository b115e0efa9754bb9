package dev.nativeports.select;

/**
 * A copy of the library that was not taken.
 *
 * @param path a folder or file, or a fallback such as {@code conda:libuv=1.52.1}
 * @param reason why it was not taken
 */
public record Rejection(String path, String reason) {}
