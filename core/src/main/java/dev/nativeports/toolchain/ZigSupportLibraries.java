package dev.nativeports.toolchain;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.PortException;
import dev.nativeports.diagnostic.Io;
import dev.nativeports.platform.Triplet;
import dev.nativeports.process.Command;
import dev.nativeports.process.Commands;
import dev.nativeports.store.CodeLocation;
import dev.nativeports.store.Hashes;
import dev.nativeports.store.Trees;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Builds what zig's run-time libraries lack, for one target. */
final class ZigSupportLibraries {
    private final Commands commands;
    private final Zig zig;
    private final String target;
    private final Path folder;

    /** {@code target} is zig's name for a triplet. Each file lies in the folder once it is whole. */
    ZigSupportLibraries(Commands commands, Zig zig, String target, Path folder) {
        this.commands = commands;
        this.zig = zig;
        this.target = target;
        this.folder = folder;
    }

    /** What every link needs. The first is the part of other compilers' libraries that tells a processor's features. */
    List<String> forC(Triplet triplet) {
        // A resolver calls it before a stack protector has been set up.
        String cpu = obtain("cpu", "cpu-" + triplet.architecture() + ".c", ".a", "-Os", "-fno-stack-protector");
        return triplet.isWindows() ? List.of(cpu, obtain("exports", "dll-exports.c", ".o", "-Os")) : List.of(cpu);
    }

    /** What lets the copies of libc++ in two libraries work together. */
    List<String> forCxx() {
        return List.of(obtain(
                "libcxx",
                "libcxx-copies.cpp",
                ".a",
                "-O2",
                "-std=c++23",
                "-w",
                "-DNDEBUG",
                "-D_LIBCXXABI_BUILDING_LIBRARY",
                "-fvisibility=hidden"));
    }

    /** The {@code ending} chooses between an archive, which is linked only if it is needed, and an object. */
    private String obtain(String name, String resource, String ending, String... flags) {
        byte[] source = CodeLocation.resource(ZigSupportLibraries.class, resource);
        Path file =
                folder.resolve(name + "-" + target + "-" + Hashes.sha256(source).substring(0, 12) + ending);
        if (!Files.isRegularFile(file)) {
            Io.run("set zig up in " + folder, () -> {
                Path work = Files.createTempDirectory(folder, name);
                try {
                    Files.write(work.resolve(resource), source);
                    Command compile = Command.of(zig.compiler(resource.endsWith(".c") ? "cc" : "c++", target));
                    run(
                            compile.and(List.of(flags)).and(List.of("-fPIC", "-c", resource, "-o", name + ".o")),
                            work,
                            resource);
                    run(Command.of(zig.tool("ar")).and(List.of("rcs", name + ".a", name + ".o")), work, resource);
                    Trees.write(file, Files.readAllBytes(work.resolve(name + ending)));
                } finally {
                    Trees.delete(work);
                }
            });
        }
        return file.toString();
    }

    private void run(Command command, Path work, String file) {
        Commands.Result result = commands.run(command.in(work).within(Toolchain.STEP_LIMIT));
        if (!result.ok()) {
            throw new PortException(
                            ErrorKind.TOOL_MISSING, "zig could not compile " + file + " for its run-time library")
                    .evidence(result.err().lines().limit(5).toList())
                    .hint("check that the cache's disk has room, or install a C compiler");
        }
    }
}
