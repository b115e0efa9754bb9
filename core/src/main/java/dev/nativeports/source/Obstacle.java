package dev.nativeports.source;

import org.jspecify.annotations.Nullable;

/** Why an entry cannot be used, and what would change that. */
record Obstacle(String reason, @Nullable String hint) {}
