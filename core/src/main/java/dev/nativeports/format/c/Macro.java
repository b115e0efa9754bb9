package dev.nativeports.format.c;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A macro as it stands after the last header.
 *
 * @param parameters absent for an object-like macro
 */
public record Macro(String name, @Nullable List<String> parameters, String body, Origin origin) {}
