package dev.nativeports.source.apt;

import dev.nativeports.process.Command;
import dev.nativeports.process.Commands;
import dev.nativeports.process.Machine;
import java.util.List;

/** The names in the package lists that the system has already. Nothing is fetched or written. */
public final class AptNames {

    private final Machine machine;
    private final Commands commands;

    public AptNames(Machine machine, Commands commands) {
        this.machine = machine;
        this.commands = commands;
    }

    /** None on a machine with no apt. */
    public List<String> all() {
        return machine.which("apt-cache").stream()
                .map(program -> commands.run(Command.of(
                        program.toString(),
                        "-o",
                        "Dir::Cache::pkgcache=",
                        "-o",
                        "Dir::Cache::srcpkgcache=",
                        "pkgnames")))
                .flatMap(result -> result.out().lines())
                .sorted()
                .toList();
    }
}
