package dev.nativeports.source.apt;

import dev.nativeports.process.Command;
import dev.nativeports.process.Commands;
import dev.nativeports.process.Machine;
import java.util.List;
import java.util.stream.Stream;

/** The names and versions in the package lists that the system has already. Nothing is fetched or written. */
public final class AptNames {

    private static final String VERSION = "Version:";

    private final Machine machine;
    private final Commands commands;

    public AptNames(Machine machine, Commands commands) {
        this.machine = machine;
        this.commands = commands;
    }

    /** None on a machine with no apt. */
    public List<String> all() {
        return ask(List.of("pkgnames")).sorted().toList();
    }

    /** Every version that the lists have of these packages. */
    public List<String> versions(List<String> packages) {
        // A name that no package has would otherwise be taken for a pattern.
        return ask(Stream.concat(Stream.of("-o", "APT::Cmd::Pattern-Only=true", "show"), packages.stream())
                        .toList())
                .filter(line -> line.startsWith(VERSION))
                .map(line -> line.substring(VERSION.length()).strip())
                .toList();
    }

    private Stream<String> ask(List<String> arguments) {
        return machine.which("apt-cache").stream()
                .map(program -> commands.run(
                        Command.of(program.toString(), "-o", "Dir::Cache::pkgcache=", "-o", "Dir::Cache::srcpkgcache=")
                                .and(arguments)))
                .flatMap(result -> result.out().lines());
    }
}
