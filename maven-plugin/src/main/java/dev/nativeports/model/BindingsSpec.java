package dev.nativeports.model;

import java.util.List;

/**
 * What to bind.
 *
 * @param headers the headers to include, in order
 */
public record BindingsSpec(List<String> headers) {}
