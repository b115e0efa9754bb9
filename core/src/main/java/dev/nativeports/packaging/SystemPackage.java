package dev.nativeports.packaging;

import dev.nativeports.process.Machine;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A package that dpkg has installed.
 *
 * @param version with its epoch and revision
 * @param files every path that it lists, folders too
 */
public record SystemPackage(String name, String version, List<Path> files, Path copyright) {
    /** The package that installed a file. */
    public static Optional<SystemPackage> owning(Machine machine, Path file) {
        return new DpkgDatabase(machine)
                .owner(file)
                .map(found -> new SystemPackage(
                        found.name(),
                        found.version(),
                        Stream.of(found.name(), found.name() + ":" + found.architecture())
                                .map(name -> machine.systemPath("/var/lib/dpkg/info/" + name + ".list"))
                                .flatMap(list ->
                                        PackageRecords.text(machine, list).lines())
                                .filter(line -> line.chars().allMatch(c -> c >= ' ' && c <= '~'))
                                .map(machine::systemPath)
                                .toList(),
                        machine.systemPath("/usr/share/doc/" + found.name() + "/copyright")));
    }
}
