package dev.nativeports.ship;

import dev.nativeports.library.Installation;
import dev.nativeports.library.InstalledPort;
import dev.nativeports.source.apt.AptSource;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Finds the {@link Companions} of libraries. A distribution's have none, since their paths cannot be changed. */
public final class CompanionFinder {
    private final LicenceRule rule;
    private final List<String> excluded;

    /** {@code excluded} are paths from a prefix, in which {@code *} stands for any text. */
    public CompanionFinder(LicenceRule rule, List<String> excluded) {
        this.rule = rule;
        this.excluded = excluded;
    }

    /** All that these libraries open, which are given by their names. */
    public Companions of(InstalledPort port, Map<String, Path> libraries) throws IOException {
        return find(port, libraries, false);
    }

    /** Only what their own packages hold, for a system that supplies the rest. */
    public Companions inTheirPackages(InstalledPort port, Map<String, Path> libraries) throws IOException {
        return find(port, libraries, true);
    }

    private Companions find(InstalledPort port, Map<String, Path> libraries, boolean ownPackagesOnly)
            throws IOException {
        Installation installation = port.installation();
        return installation == null || port.origin().equals(AptSource.KIND) || libraries.isEmpty()
                ? Companions.none("")
                : new CompanionSearch(port, installation, libraries, rule, excluded, ownPackagesOnly).run();
    }
}
