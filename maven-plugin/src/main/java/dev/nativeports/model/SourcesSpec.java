package dev.nativeports.model;

/** Where the library can be had when the machine has no good copy. */
public record SourcesSpec() {}
