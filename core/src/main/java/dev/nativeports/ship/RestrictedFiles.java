package dev.nativeports.ship;

import dev.nativeports.library.InstalledPort;
import java.util.Set;
import java.util.TreeSet;

/**
 * Marks in a port's descriptor what may not be redistributed. A project that packages the jar as a dependency may not
 * know the port, so the jar must say so itself.
 */
public final class RestrictedFiles {
    /** The key whose value is the linkage of a library that may not be redistributed. */
    public static final String LINKAGE = "restricted";

    /** Each key that starts so names one of its files, by its path below the port's folder. */
    public static final String FILE = "restrictedFile.";

    private RestrictedFiles() {}

    static void mark(InstalledPort port, BundledFiles bundled, DescriptorText text) {
        if (port.need().portfile().redistributable()) {
            return;
        }
        Set<String> files = new TreeSet<>();
        sonames(port).forEach(soname -> files.add(bundled.name(soname)));
        files.retainAll(bundled.libraries().keySet());
        files.addAll(bundled.plugins().keySet());
        files.addAll(bundled.data().keySet());
        text.put(LINKAGE, port.library().linkage().id());
        int index = 0;
        for (String file : files) {
            text.put(FILE + index++, file);
        }
    }

    /** The names of a port's libraries and of those that they load. */
    public static Set<String> sonames(InstalledPort port) {
        Set<String> names = new TreeSet<>(LoadedLibraries.own(port.library()).keySet());
        names.addAll(LoadedLibraries.needed(port.library()).keySet());
        return names;
    }
}
