package dev.nativeports.api;

/** A line of a file that the user wrote. */
public record FilePosition(String file, int line) {}
