package dev.nativeports.model;

/** How native consumers and packages name the library. */
public record UsageSpec() {}
