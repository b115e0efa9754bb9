package dev.nativeports.library;

import dev.nativeports.port.PortId;
import dev.nativeports.port.portfile.SourceKind;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A port with the library that it will use.
 *
 * @param installation absent for the system's copy
 * @param dependencies the direct ones on the same triplet
 */
public record InstalledPort(
        LibraryNeed need,
        SourceKind origin,
        Library library,
        @Nullable Installation installation,
        List<InstalledPort> dependencies) {

    public PortId id() {
        return need.port().id();
    }

    public String name() {
        return need.name();
    }

    /** The patches that its library was built with. */
    public List<Patch> patches() {
        return installation == null ? List.of() : installation.patches();
    }

    /** Whether it was made from no download, and so from the project's own code. */
    public boolean isOwnCode() {
        return installation != null && installation.downloads().isEmpty();
    }

    /** Every port that this one depends on, directly or not, dependencies first. */
    public List<InstalledPort> allDependencies() {
        Map<String, InstalledPort> found = new LinkedHashMap<>();
        collectDependencies(found);
        return List.copyOf(found.values());
    }

    /** This port and every one that it depends on, each before its dependencies, as static libraries need. */
    public List<InstalledPort> linkOrder() {
        List<InstalledPort> ports = new ArrayList<>(List.of(this));
        allDependencies().forEach(dependency -> ports.add(1, dependency));
        return ports;
    }

    /** The archive that a link flag names: by its path, or with {@code -l} if it came with a fallback. */
    public Optional<Path> archiveFor(String flag) {
        Optional<Path> archive = (flag.startsWith("-l") && installation != null)
                ? Optional.of(library.mainFile().resolveSibling("lib" + flag.substring(2) + ".a"))
                : Optional.of(flag).filter(word -> word.endsWith(".a")).map(Path::of);
        return archive.filter(Files::isRegularFile);
    }

    private void collectDependencies(Map<String, InstalledPort> found) {
        for (InstalledPort dependency : dependencies) {
            if (!found.containsKey(dependency.name())) {
                dependency.collectDependencies(found);
                found.put(dependency.name(), dependency);
            }
        }
    }
}
