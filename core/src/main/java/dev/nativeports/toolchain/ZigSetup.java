package dev.nativeports.toolchain;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.PortException;
import dev.nativeports.diagnostic.Io;
import dev.nativeports.diagnostic.Reason;
import dev.nativeports.format.ShellWords;
import dev.nativeports.platform.Triplet;
import dev.nativeports.process.Command;
import dev.nativeports.process.Commands;
import dev.nativeports.store.Bucket;
import dev.nativeports.store.Hashes;
import dev.nativeports.store.Store;
import dev.nativeports.store.Trees;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Makes zig ready when something must first be compiled: the pinned one, or else one of that version on the PATH. */
public final class ZigSetup {
    /** The run-time libraries that zig builds for each target. zig keeps the folder in order, so it is no entry. */
    private static final Bucket BUCKET = new Bucket("zig-cache", 1);

    /** The local cache gets a copy of every object, so it lies in the working folder and goes with that. */
    private static final String LAUNCHER = """
            unset ZIG_LIB_DIR ZIG_LIBC CPATH C_INCLUDE_PATH CPLUS_INCLUDE_PATH LIBRARY_PATH
            export ZIG_GLOBAL_CACHE_DIR=%s ZIG_LOCAL_CACHE_DIR="${NATIVEPORTS_ZIG_WORK:-.zig-cache}"
            exec %s "$@"
            """;

    private final ZigProvider supply;
    private final Commands commands;
    private final Store store;
    private @Nullable Zig ready;

    public ZigSetup(ZigProvider supply, Commands commands, Store store) {
        this.supply = supply;
        this.commands = commands;
        this.store = store;
    }

    /** Its name and version. */
    String title() {
        return "zig " + supply.version();
    }

    /** Why there is none to be had. A zig on the PATH is not asked for its version yet. */
    Optional<Reason> obstacle() {
        return supply.obstacle().filter(why -> commands.machine().which("zig").isEmpty());
    }

    /** {@code target} is zig's name for the triplet. */
    synchronized Zig obtain(Triplet triplet, String target) {
        Zig zig = obtain();
        Path folder = Objects.requireNonNull(zig.exports().getParent());
        ZigSupportLibraries support = new ZigSupportLibraries(commands, zig, target, folder);
        return new Zig(zig.launcher(), zig.exports(), support.forC(triplet), support::forCxx);
    }

    private Zig obtain() {
        if (ready == null) {
            Path program = supply.obstacle()
                    .flatMap(why -> commands.machine().which("zig").map(found -> checked(found, why)))
                    .orElseGet(supply::install);
            ready = Io.get("set zig up in " + store.root(), () -> setUp(program.toRealPath()));
        }
        return ready;
    }

    /** zig knows its files by their paths, so each is named in one way, whatever links lead to it. */
    private Zig setUp(Path program) throws IOException {
        Path item = store.root()
                .resolve(BUCKET.folder())
                .resolve(Hashes.sha256(program.toString()).substring(0, 20));
        store.markUsed(item);
        Path folder = Files.createDirectories(item).toRealPath();
        return new Zig(
                launcher(program, folder),
                write(folder.resolve("exports.map"), LinkLines.EXPORTS),
                List.of(),
                List::of);
    }

    private Path checked(Path program, Reason notPinned) {
        String version =
                commands.run(Command.of(program.toString(), "version")).out().strip();
        if (!version.equals(supply.version())) {
            PortException failure = new PortException(ErrorKind.TOOL_MISSING, "could not get " + title())
                    .evidence(program + " says that its version is '" + version + "'")
                    .evidence(notPinned.text());
            notPinned.hints().forEach(failure::hint);
            throw failure;
        }
        return program;
    }

    /** A batch file would read its arguments again, so on Windows zig is called directly and keeps its usual cache. */
    private static List<String> launcher(Path program, Path folder) throws IOException {
        if (File.separatorChar != '/') {
            return List.of(program.toString());
        }
        String script = LAUNCHER.formatted(ShellWords.quote(folder.toString()), ShellWords.quote(program.toString()));
        return List.of("/bin/sh", write(folder.resolve("zig"), script).toString());
    }

    private static Path write(Path file, String text) throws IOException {
        Trees.write(file, text);
        return file;
    }
}
