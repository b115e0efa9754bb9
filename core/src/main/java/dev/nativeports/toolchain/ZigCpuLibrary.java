package dev.nativeports.toolchain;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.PortException;
import dev.nativeports.platform.Triplet;
import dev.nativeports.process.Command;
import dev.nativeports.process.Commands;
import dev.nativeports.store.CodeLocation;
import dev.nativeports.store.Hashes;
import dev.nativeports.store.Trees;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Builds the part of other compilers' run-time libraries that tells a program its processor's features, which zig's lacks. */
final class ZigCpuLibrary {
    private final Commands commands;
    private final Zig zig;

    ZigCpuLibrary(Commands commands, Zig zig) {
        this.commands = commands;
        this.zig = zig;
    }

    /** The static library for a triplet, whose name in zig is {@code target}. It lies in the folder once it is whole. */
    Path obtain(Triplet triplet, String target, Path folder) throws IOException {
        String source = new String(
                CodeLocation.resource(ZigCpuLibrary.class, "cpu-" + triplet.architecture() + ".c"),
                StandardCharsets.UTF_8);
        Path library =
                folder.resolve("cpu-" + target + "-" + Hashes.sha256(source).substring(0, 12) + ".a");
        if (!Files.isRegularFile(library)) {
            Path work = Files.createTempDirectory(folder, "cpu");
            try {
                Trees.write(work.resolve("cpu.c"), source);
                // A resolver calls it before a stack protector has been set up.
                run(
                        zig.compiler("cc", target),
                        work,
                        "-Os",
                        "-fPIC",
                        "-fno-stack-protector",
                        "-c",
                        "cpu.c",
                        "-o",
                        "cpu.o");
                run(zig.tool("ar"), work, "rcs", "cpu.a", "cpu.o");
                Trees.write(library, Files.readAllBytes(work.resolve("cpu.a")));
            } finally {
                Trees.delete(work);
            }
        }
        return library;
    }

    private void run(List<String> tool, Path work, String... arguments) {
        Commands.Result result =
                commands.run(Command.of(tool).and(List.of(arguments)).in(work).within(Toolchain.STEP_LIMIT));
        if (!result.ok()) {
            throw new PortException(ErrorKind.TOOL_MISSING, "zig could not compile its support for processor features")
                    .evidence(result.err().lines().limit(5).toList())
                    .hint("check that the cache's disk has room, or install a C compiler");
        }
    }
}
