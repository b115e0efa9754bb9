package dev.nativeports.packaging;

import dev.nativeports.diagnostic.ErrorKind;
import dev.nativeports.diagnostic.PortException;
import dev.nativeports.format.binary.Binaries;
import dev.nativeports.format.binary.Binary;
import dev.nativeports.format.binary.PrefixPaths;
import dev.nativeports.format.debian.DebianNames;
import dev.nativeports.platform.Triplet;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/** A Debian architecture, with the folder below {@code usr/lib} that holds its libraries. */
record DebianArchitecture(String name, String multiarch) {
    /** Of a package with no native code. */
    static final DebianArchitecture ALL = new DebianArchitecture("all", "");

    private static final Set<String> PROCESSORS = Set.of("x64", "arm64", "ppc64le");

    /** What the files themselves were compiled for. */
    static DebianArchitecture of(String owner, Collection<Path> payload) {
        Map<DebianArchitecture, String> found = new LinkedHashMap<>();
        for (Path file : payload) {
            Binary binary = Binaries.read(file);
            String processor = binary.architecture();
            if (binary.format() != Binary.Format.ELF || !PROCESSORS.contains(processor)) {
                throw new PortException(ErrorKind.PACKAGING_FAILED, owner + " cannot go into a Debian package")
                        .evidence(file.getFileName() + " is " + binary.format() + " for " + processor)
                        .hint("build for x64, arm64 or ppc64le Linux");
            }
            DebianArchitecture architecture = new DebianArchitecture(
                    DebianNames.architecture(processor),
                    Triplet.parse(processor + "-linux").gnuTarget());
            found.putIfAbsent(architecture, file.getFileName() + " is for " + architecture.name());
        }
        if (found.size() > 1) {
            throw new PortException(ErrorKind.PACKAGING_FAILED, owner + " mixes architectures")
                    .evidence(found.values())
                    .hint("run mvn clean, and build for one triplet");
        }
        return found.keySet().stream().findFirst().orElse(ALL);
    }

    String libraryFolder() {
        return multiarch.isEmpty() ? "usr/lib" : "usr/lib/" + multiarch;
    }

    /** Where a path below an install's prefix belongs on a Debian system, without the leading slash. */
    String place(String relative) {
        return PrefixPaths.systemPlace(relative)
                .replaceFirst("^usr/lib(64)?(/[^/]+-linux-gnu)?(?=/|$)", libraryFolder());
    }
}
