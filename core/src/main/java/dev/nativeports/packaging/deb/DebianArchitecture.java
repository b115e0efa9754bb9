package dev.nativeports.packaging.deb;

import dev.nativeports.format.debian.DebianNames;
import dev.nativeports.platform.Triplet;
import org.jspecify.annotations.Nullable;

/** A Debian architecture, with the folder below {@code usr/lib} that holds its libraries. */
record DebianArchitecture(String name, String multiarch) {
    /** Of a package with no native code. */
    static final DebianArchitecture ALL = new DebianArchitecture("all", "");

    static DebianArchitecture of(@Nullable String processor) {
        return processor == null
                ? ALL
                : new DebianArchitecture(
                        DebianNames.architecture(processor),
                        Triplet.parse(processor + "-linux").gnuTarget());
    }

    String libraryFolder() {
        return multiarch.isEmpty() ? "usr/lib" : "usr/lib/" + multiarch;
    }
}
