package dev.nativeports.source;

import dev.nativeports.diagnostic.PortException;
import dev.nativeports.format.binary.Binaries;
import dev.nativeports.format.version.LibraryVersions;
import dev.nativeports.platform.Triplet;
import dev.nativeports.process.Machine;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What the machine's own files say about its Linux distribution. */
public record Distribution(Machine machine) {
    /** Such as {@code debian}. */
    public String id() {
        return release("ID").orElse("unknown");
    }

    /** Such as {@code debian-12}. */
    public String name() {
        return id() + "-"
                + release("VERSION_ID").or(() -> release("VERSION_CODENAME")).orElse("unknown");
    }

    /** Why binaries that need this glibc cannot load here. Where no C library can be found, they are given a try. */
    Optional<Obstacle> lacksGlibc(String needed, Triplet host) {

        Optional<Path> glibc = Stream.of("/lib/" + host.gnuTarget(), "/lib64", "/usr/lib64", "/usr/lib", "/lib")
                .map(folder -> machine.systemPath(folder + "/libc.so.6"))
                .filter(machine::isFile)
                .findFirst();
        if (glibc.isEmpty()) {
            return machine.isFile(machine.systemPath("/lib/ld-musl-" + host.gnuArchitecture() + ".so.1"))
                    ? Optional.of(new Obstacle.NeedsGlibc(needed, null))
                    : Optional.empty();
        }
        return Binaries.read(glibc.get()).definedVersions().stream()
                .filter(version -> version.matches("GLIBC_[0-9.]+"))
                .map(version -> version.substring("GLIBC_".length()))
                .max(LibraryVersions::compare)
                .filter(found -> LibraryVersions.compare(found, needed) < 0)
                .map(found -> new Obstacle.NeedsGlibc(needed, found));
    }

    private Optional<String> release(String key) {
        Matcher line = Pattern.compile("(?m)^" + key + "=[\"']?([\\w.-]+)").matcher(read("/etc/os-release"));
        return line.find() ? Optional.of(line.group(1)) : Optional.empty();
    }

    private String read(String absolute) {
        Path file = machine.systemPath(absolute);
        try {
            return machine.isFile(file) ? Files.readString(file, StandardCharsets.ISO_8859_1) : "";
        } catch (IOException e) {
            throw PortException.io("read " + file, e);
        }
    }
}
