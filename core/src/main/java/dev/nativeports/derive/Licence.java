package dev.nativeports.derive;

/**
 * A library's licence.
 *
 * @param expression in SPDX's terms
 * @param source where it was read, for people
 */
public record Licence(String expression, String source) {}
