package dev.nativeports.source.build;

import dev.nativeports.diagnostic.Log;
import dev.nativeports.net.Mirror;
import dev.nativeports.process.Commands;
import dev.nativeports.store.Store;
import org.jspecify.annotations.Nullable;

/**
 * How this build reaches git repositories.
 *
 * @param mirror when present, it answers in place of them
 */
public record GitAccess(
        Commands commands, Store store, @Nullable Mirror mirror, Log log) {}
