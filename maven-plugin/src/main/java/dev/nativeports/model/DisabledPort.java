package dev.nativeports.model;

/** An optional port that could not be had. */
public record DisabledPort(Port port, String reason) {}
