package dev.nativeports.toolchain;

import dev.nativeports.api.PortException;
import dev.nativeports.diagnostic.Io;
import dev.nativeports.platform.Triplet;
import dev.nativeports.process.Command;
import dev.nativeports.process.Commands;
import dev.nativeports.store.Store;
import dev.nativeports.store.Trees;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Tries compilers out, since a driver may be installed without its compiler, its headers or its linker. */
public final class CompilerCheck {
    private static final String SOURCE = "check.cpp";

    private final Commands commands;
    private final Store store;

    public CompilerCheck(Commands commands, Store store) {
        this.commands = commands;
        this.store = store;
    }

    /** What goes wrong when they make a small library. */
    Optional<String> fault(Toolchain toolchain, Triplet target) {
        CommandLines lines = new CommandLines(toolchain, target, List.of(), List.of());
        return Io.get("try the compiler out in " + store.root(), () -> {
            Path folder = store.scratch("compiler");
            try {
                Files.writeString(folder.resolve(SOURCE), "#include <stddef.h>\n#include <errno.h>\nint check;\n");
                String library = CommandLines.libraryFileName(target, "check");
                return fault(toolchain, lines.compilePlainCxx(SOURCE), folder)
                        .or(() -> fault(toolchain, lines.linkPlain(library, List.of(lines.object(SOURCE))), folder));
            } finally {
                Trees.delete(folder);
            }
        });
    }

    private Optional<String> fault(Toolchain toolchain, List<String> line, Path folder) {
        String said;
        try {
            Commands.Result result = commands.run(Command.of(line).in(folder).env("LC_ALL", "C"));
            if (result.ok()) {
                return Optional.empty();
            }
            said = toolchain.messages(result).lines().findFirst().orElse("it exits with " + result.exitCode());
        } catch (PortException e) {
            said = e.what();
        }
        return Optional.of(line.get(0) + " does not work: " + said);
    }
}
