package dev.nativeports.ship;

import dev.nativeports.bind.api.ShippedRuntime;
import dev.nativeports.platform.Triplet;
import dev.nativeports.process.Command;
import dev.nativeports.process.Commands;
import dev.nativeports.store.Bucket;
import dev.nativeports.store.CacheKey;
import dev.nativeports.store.Hashes;
import dev.nativeports.store.Store;
import dev.nativeports.store.Trees;
import dev.nativeports.toolchain.CommandLines;
import dev.nativeports.toolchain.Jdk;
import dev.nativeports.toolchain.Toolchain;
import dev.nativeports.toolchain.Toolchains;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Compiles the native methods of the runtime, once for each platform. */
public final class LinkerLibrary {
    private static final Bucket BUCKET = new Bucket("linker", 1);
    private static final String PURPOSE = "compile the library loader";

    private final Commands commands;
    private final Toolchains toolchains;
    private final Store store;

    public LinkerLibrary(Commands commands, Toolchains toolchains, Store store) {
        this.commands = commands;
        this.toolchains = toolchains;
        this.store = store;
    }

    public Path obtain(Triplet target) {
        byte[] source = ShippedRuntime.linkerSource();
        // The files of several jars may be unpacked into one folder.
        String name = CommandLines.libraryFileName(target, "nativeports_linker_" + ShippedRuntime.NAME);
        // Any compiler's result will do, so a machine with none can take it from a binary cache.
        CacheKey key = CacheKey.of("linker")
                .with("platform", target.jarPlatform())
                .with("source", Hashes.sha256(source))
                .shared(true);
        return store.obtain(BUCKET, toolchains.keyed(key, target), stage -> compile(target, source, stage, name))
                .resolve(name);
    }

    private void compile(Triplet target, byte[] source, Path stage, String name) throws IOException {
        CommandLines lines = new CommandLines(toolchains.require(target, PURPOSE), target, List.of(), List.of());
        Path work = Files.createDirectory(stage.resolve("work"));
        Files.write(work.resolve("linker.c"), source);
        Jdk.writeJniHeaders(commands.machine(), work, PURPOSE);
        // The GNU linker turns LD_RUN_PATH into an rpath.
        commands.check(
                Command.of(lines.standaloneLibrary("linker.c", name))
                        .in(work)
                        .env("LD_RUN_PATH", "")
                        .within(Toolchain.STEP_LIMIT),
                PURPOSE);
        Files.move(work.resolve(name), stage.resolve(name));
        Trees.delete(work);
    }
}
