package dev.nativeports.derive;

import dev.nativeports.format.json.Json;
import dev.nativeports.library.LibraryNeed;
import dev.nativeports.platform.Triplet;
import dev.nativeports.port.Port;
import dev.nativeports.port.PortFolder;
import dev.nativeports.port.PortId;
import dev.nativeports.port.manifest.Manifest;
import dev.nativeports.port.manifest.Version;
import dev.nativeports.port.portfile.Portfile;
import dev.nativeports.port.portfile.SourceKind;
import dev.nativeports.store.Hashes;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A portfile in the making, which the probe and the installer can try before anything is written. */
final class DraftPortfile implements PortFolder {
    private static final List<String> ORDER = List.of(
            "formatVersion",
            "redistributable",
            "packages",
            "probe",
            "sources",
            "bindings",
            "runtime",
            "header",
            "libraries",
            "pkgConfig",
            "morePkgConfig",
            "includeDirs",
            "definitions",
            "eitherLinkage",
            "version",
            "places");

    private final String name;
    private final Triplet triplet;
    private final Map<String, Object> top = new TreeMap<>(Comparator.comparingInt(ORDER::indexOf));
    private final Map<String, Object> probe = new TreeMap<>(Comparator.comparingInt(ORDER::indexOf));

    DraftPortfile(String name, Triplet triplet) {
        this.name = name;
        this.triplet = triplet;
        top.put("formatVersion", Portfile.FORMAT_VERSION);
        top.put("probe", probe);
        probe.put("header", name + ".h");
    }

    String name() {
        return name;
    }

    Triplet triplet() {
        return triplet;
    }

    void set(String key, Object value) {
        top.put(key, value);
    }

    /** Sets a field of the probe, or leaves it out if that means the same. */
    void probe(String key, Object value) {
        if (value.equals(List.of()) || value.equals(false)) {
            probe.remove(key);
        } else {
            probe.put(key, value);
        }
    }

    String text() {
        return Json.text(top);
    }

    LibraryNeed need(@Nullable Path root) {
        return need(
                Json.bind(Json.tree(text().getBytes(StandardCharsets.UTF_8), "the new portfile"), Portfile.class),
                root);
    }

    /** What the probe needs to look for this port's library by another portfile. */
    LibraryNeed need(Portfile portfile, @Nullable Path root) {
        Port port = new Port(
                new PortId(name, triplet),
                new Version("0", 0),
                List.of(Manifest.CORE),
                List.of(),
                new Port.About("", null, null, Map.of()),
                this);
        return new LibraryNeed(port, portfile, null, List.of(SourceKind.SYSTEM), null, root);
    }

    @Override
    public Path path() {
        return Path.of(name);
    }

    @Override
    public String contentHash() {
        return Hashes.sha256(text());
    }
}
