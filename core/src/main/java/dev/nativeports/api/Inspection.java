package dev.nativeports.api;

import java.util.List;

/** The native libraries in a jar, as lines for people and as a JSON document. */
public record Inspection(List<String> lines, String json) {}
