package dev.nativeports.ship;

import dev.nativeports.format.Wildcards;
import dev.nativeports.library.Installation;
import dev.nativeports.library.InstalledPort;
import dev.nativeports.process.Machine;
import dev.nativeports.source.apt.AptSource;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/** Finds the {@link Companions} of libraries. A distribution's have none, since their paths cannot be changed. */
public final class CompanionFinder {
    private final LicenceRule rule;
    private final Machine machine;
    private final Map<String, Pattern> excluded = new LinkedHashMap<>();
    private final Set<String> matched = ConcurrentHashMap.newKeySet();
    private volatile boolean foundAny;

    /** {@code excluded} are paths from a prefix, in which {@code *} stands for any text. */
    public CompanionFinder(LicenceRule rule, List<String> excluded, Machine machine) {
        this.rule = rule;
        this.machine = machine;
        for (String entry : excluded) {
            String path = entry.replace('\\', '/').replaceAll("^[.]?/|/$", "");
            this.excluded.put(entry, Wildcards.pattern(List.of(path, path + "/*")));
        }
    }

    /** The exclusions that left nothing out so far. There are none in a jar with no data or plugins, which may only inherit them. */
    public List<String> idleExclusions() {
        return excluded.keySet().stream()
                .filter(entry -> foundAny && !matched.contains(entry))
                .toList();
    }

    boolean isExcluded(String path) {
        List<String> entries = excluded.entrySet().stream()
                .filter(entry -> entry.getValue().matcher(path).matches())
                .map(Map.Entry::getKey)
                .toList();
        matched.addAll(entries);
        return !entries.isEmpty();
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
        if (installation == null || port.origin().equals(AptSource.KIND) || libraries.isEmpty()) {
            return Companions.none("");
        }
        Set<String> listed = PortableFiles.listedData(port, machine).keySet();
        Companions found = new CompanionSearch(
                        port, installation, libraries, rule, this::isExcluded, listed, ownPackagesOnly)
                .run();
        if (!found.isEmpty()) {
            foundAny = true;
        }
        return found;
    }
}
