package dev.nativeports.toolchain;

import dev.nativeports.diagnostic.Log;
import dev.nativeports.platform.Triplet;
import dev.nativeports.process.Commands;
import dev.nativeports.process.Machine;
import dev.nativeports.store.Store;
import java.nio.file.Path;

/** The means that every step may use. */
public record Services(Machine machine, Commands commands, Toolchains toolchains, Store store, Log log) {

    public static Services of(Machine machine, Triplet host, Path cache, Log log) {
        return of(machine, host, new Store(cache, log), log);
    }

    public static Services of(Machine machine, Triplet host, Store store, Log log) {
        return new Services(machine, new Commands(machine, log), new Toolchains(machine, host), store, log);
    }
}
