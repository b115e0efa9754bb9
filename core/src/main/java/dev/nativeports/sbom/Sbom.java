package dev.nativeports.sbom;

import dev.nativeports.api.Application;
import dev.nativeports.format.json.Json;
import dev.nativeports.inventory.FileRecord;
import dev.nativeports.inventory.Inventory;
import dev.nativeports.inventory.PortRecord;
import dev.nativeports.store.Hashes;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Lists the native libraries that a project ships or loads, in CycloneDX 1.6. The output has no timestamp and no path. */
public final class Sbom {
    private static final int HASH_DIGITS = 12;

    private final Map<String, Component> components = new LinkedHashMap<>();
    private final Map<String, Set<String>> edges = new LinkedHashMap<>();
    private final Set<String> direct = new TreeSet<>();
    private final List<Listed> ports = new ArrayList<>();

    /** The reference of each library, by what tells it from another of its name. */
    private final Map<String, String> references = new HashMap<>();

    private record Bom(
            String bomFormat,
            String specVersion,
            @Nullable String serialNumber,
            int version,
            Metadata metadata,
            Collection<Component> components,
            List<Dependency> dependencies) {}

    private record Metadata(
            Map<String, List<Map<String, String>>> tools,
            @Nullable Component component) {}

    private record Dependency(String ref, Set<String> dependsOn) {}

    /** The {@code jar} is empty for one of the project's own ports. */
    private record Listed(String ref, PortRecord port, String jar) {}

    /** Adds one of the project's own ports. With {@code named}, the project asks for it itself. */
    public void addOwn(PortRecord port, boolean named) {
        String ref = add(port, "", List.of());
        if (named) {
            direct.add(ref);
        }
    }

    /** Adds what a jar has. A library that is listed already stays one component. */
    public void add(Inventory jar) {
        for (Inventory.FoundPort found : jar.ports()) {
            String ref = add(found.port(), found.folder().replaceFirst("!?/.*", ""), found.notes());
            if (jar.ports().stream()
                    .noneMatch(other ->
                            other.port().dependencies().contains(found.port().name()))) {
                direct.add(ref);
            }
        }
        for (Inventory.Foreign file : jar.foreign()) {
            String ref = file.name() + "#" + file.sha256().substring(0, HASH_DIGITS);
            component(ref, () -> Component.ofForeign(ref, file)).note("location", file.location());
            direct.add(ref);
        }
    }

    private String add(PortRecord port, String jar, List<String> notes) {
        String id = port.name() + ":" + port.target();
        String identity = port.identity();
        // Jars with different package prefixes can have two builds of one port.
        String ref =
                references.computeIfAbsent(identity, any -> components.containsKey(id) ? unique(id, identity) : id);
        Component component = component(ref, () -> Component.ofPort(ref, port));
        noteUse(component, port.carried(), jar);
        notes.forEach(note -> component.note("note", note));
        ports.add(new Listed(ref, port, jar));
        for (FileRecord file : port.files()) {
            if (!file.own()) {
                // With no version, two ports' files of one name need not be the same library.
                String other = unique(
                        file.name(),
                        String.join(" ", port.target(), file.purl(), file.version() == null ? file.sha256() : ""));
                noteUse(component(other, () -> Component.ofFile("library", other, file)), file.carried(), jar);
                dependenciesOf(ref).add(other);
            }
        }
        return ref;
    }

    private static void noteUse(Component component, boolean carried, String jar) {
        component.note("use", carried ? "carried" : "loaded");
        component.note("jar", jar.isEmpty() ? null : jar);
    }

    private static String unique(String name, String identity) {
        return name + "#" + Hashes.sha256(identity).substring(0, HASH_DIGITS);
    }

    private Component component(String ref, Supplier<Component> first) {
        dependenciesOf(ref);
        return components.computeIfAbsent(ref, any -> first.get());
    }

    private Set<String> dependenciesOf(String ref) {
        return edges.computeIfAbsent(ref, any -> new TreeSet<>());
    }

    /** The document. */
    public String text(@Nullable Application application) {
        ports.forEach(this::link);
        Component project = application == null ? null : Component.ofProject(application);
        if (project != null) {
            edges.put(Objects.requireNonNull(project.ref()), direct);
        }
        String content = Json.text(document(null, project));
        return Json.text(
                document("urn:uuid:" + UUID.nameUUIDFromBytes(content.getBytes(StandardCharsets.UTF_8)), project));
    }

    /** A port's dependency is the one in its own jar, or else the first on the class path. */
    private void link(Listed user) {
        for (String name : user.port().dependencies()) {
            List<Listed> candidates = ports.stream()
                    .filter(other -> other.port().name().equals(name)
                            && other.port().target().equals(user.port().target()))
                    .toList();
            candidates.stream()
                    .filter(other -> other.jar().equals(user.jar()))
                    .findFirst()
                    .or(() -> candidates.stream().findFirst())
                    .ifPresent(other -> dependenciesOf(user.ref()).add(other.ref()));
        }
    }

    private Bom document(@Nullable String serialNumber, @Nullable Component project) {
        Map<String, String> tool = new TreeMap<>(Map.of("type", "application", "name", "nativeports"));
        return new Bom(
                "CycloneDX",
                "1.6",
                serialNumber,
                1,
                new Metadata(Map.of("components", List.of(tool)), project),
                components.values(),
                edges.entrySet().stream()
                        .map(edge -> new Dependency(edge.getKey(), edge.getValue()))
                        .toList());
    }
}
