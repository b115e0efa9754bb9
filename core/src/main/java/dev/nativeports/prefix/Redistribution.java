package dev.nativeports.prefix;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.Hint;
import dev.nativeports.api.PortException;
import dev.nativeports.library.InstalledPort;
import dev.nativeports.platform.Linkage;
import dev.nativeports.source.build.BuildSource;

/** The rule for libraries whose binaries may not be passed on. They are left out, unless they are inside another file. */
public final class Redistribution {
    private Redistribution() {}

    /** Refuses a library that was built here with such a one linked into it. */
    public static void requireNoneLinkedInto(InstalledPort port) {
        if (holdsStaticDependencies(port)) {
            port.allDependencies()
                    .forEach(below -> requireNotLinkedInto(
                            below, port.library().mainFile().toFile().getName()));
        }
    }

    static boolean holdsStaticDependencies(InstalledPort port) {
        return port.origin().equals(BuildSource.KIND) && port.library().linkage() == Linkage.DYNAMIC;
    }

    private static void requireNotLinkedInto(InstalledPort port, String file) {
        if (!port.need().portfile().redistributable() && port.library().linkage() == Linkage.STATIC) {
            throw linkedInto(port.name(), file);
        }
    }

    public static PortException linkedInto(String port, String file) {
        return new PortException(ErrorKind.PACKAGING_FAILED, port + " may not be redistributed")
                .evidence("it is linked statically into " + file)
                .hint("ask for its shared library with ", Hint.field("linkage", "dynamic"));
    }
}
