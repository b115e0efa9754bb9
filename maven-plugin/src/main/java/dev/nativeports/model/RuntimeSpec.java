package dev.nativeports.model;

/** How the library is loaded and checked when the user's program runs. */
public record RuntimeSpec() {}
