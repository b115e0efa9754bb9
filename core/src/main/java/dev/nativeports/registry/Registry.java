package dev.nativeports.registry;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.Hint;
import dev.nativeports.api.PortException;
import dev.nativeports.format.json.Json;
import dev.nativeports.format.json.JsonValue;
import dev.nativeports.net.Mirror;
import dev.nativeports.port.PortOrigin;
import dev.nativeports.port.PortRevision;
import dev.nativeports.port.manifest.Manifest;
import dev.nativeports.port.manifest.PortNames;
import dev.nativeports.port.manifest.Version;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A set of ports with their versions. Nothing is read or fetched before it is asked for. */
public abstract class Registry {
    private final String label;
    private final String baselineName;
    private @Nullable Map<String, JsonValue> baseline;

    Registry(String label, String baselineName) {
        this.label = label;
        this.baselineName = baselineName;
    }

    abstract Path baselineFile();

    /** The index in which a port's version file is about to be read. */
    abstract IndexFiles indexFor(String port);

    abstract PortRevision load(String port, VersionEntry entry);

    /** The registry in words, with no secret in them. */
    final String label() {
        return label;
    }

    final PortOrigin origin() {
        return PortOrigin.registry(label);
    }

    /** The ports in the baseline. */
    Set<String> ports() {
        return baselineLines().keySet().stream()
                .filter(PortNames::isValid)
                .collect(Collectors.toCollection(TreeSet::new));
    }

    Optional<Version> baseline(String port) {
        return Optional.ofNullable(baselineLines().get(port)).map(IndexFiles::baselineVersion);
    }

    List<VersionEntry> entries(String port) {
        return indexFor(port).entries(port);
    }

    /** The start of {@link #entries}, where that costs less than all. */
    List<VersionEntry> newest(String port) {
        return indexFor(port).newest(port);
    }

    /** Why a listed version is withdrawn, by the latest that is known of the registry. */
    Optional<String> withdrawal(String port, VersionEntry entry) {
        return Optional.ofNullable(entry.withdrawn());
    }

    /** What a lock file records to get the same registry again, if the registry has such a thing. */
    public Optional<String> revision() {
        return Optional.empty();
    }

    /** The port's manifest at the baseline, if the registry can give it more cheaply than by {@link #load}. */
    Optional<Manifest> preview(String port) {
        return Optional.empty();
    }

    /** Puts what a build needs of this revision into a Maven repository, if it needs the network at all. */
    public void copyTo(Mirror mirror) {}

    /** Asks the origin for newer entries. True if there may now be some. */
    boolean refresh() {
        return false;
    }

    /** A port's line is interpreted only when that port is asked for. */
    private Map<String, JsonValue> baselineLines() {
        if (baseline == null) {
            baseline = readBaseline(baselineFile());
        }
        return baseline;
    }

    private Map<String, JsonValue> readBaseline(Path file) {
        if (!Files.isRegularFile(file)) {
            throw new PortException(ErrorKind.NO_REGISTRY, label + " has no index")
                    .evidence("neither versions/baseline.json nor registry-index/baseline.json is there")
                    .hint(
                            "check its location; ",
                            Hint.goal("add-version"),
                            " makes the index, and ",
                            Hint.parameter("overlayPorts"),
                            " needs none");
        }
        Map<String, JsonValue> all = Json.tree(file).members();
        JsonValue named = all.get(baselineName);
        if (named == null) {
            throw new PortException(ErrorKind.NOT_IN_BASELINE, label + " has no baseline named '" + baselineName + "'")
                    .evidence("its baselines: " + String.join(", ", all.keySet()))
                    .hint("set the registry's \"baseline\" to one of them");
        }
        return named.members();
    }
}
