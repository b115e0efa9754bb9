package dev.nativeports.format.c;

/** The place in a header where something is written. */
public record Origin(String file, int line) {}
