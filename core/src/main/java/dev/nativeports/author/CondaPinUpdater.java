package dev.nativeports.author;

import dev.nativeports.api.PortException;
import dev.nativeports.diagnostic.Io;
import dev.nativeports.format.json.Json;
import dev.nativeports.format.json.JsonPaths;
import dev.nativeports.format.json.JsonSplice;
import dev.nativeports.format.json.JsonValue;
import dev.nativeports.port.Port;
import dev.nativeports.port.manifest.Manifest;
import dev.nativeports.port.manifest.ManifestReader;
import dev.nativeports.port.portfile.Portfile;
import dev.nativeports.port.portfile.ProbeSpec;
import dev.nativeports.source.conda.CondaPackage;
import dev.nativeports.source.conda.CondaPinner;
import dev.nativeports.store.Trees;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Renews the conda entries in a port's portfile. */
public final class CondaPinUpdater {

    private final CondaPinner pinner;
    private final AvailablePorts available;

    public CondaPinUpdater(CondaPinner pinner, AvailablePorts available) {
        this.pinner = pinner;
        this.available = available;
    }

    /** What became of one entry. */
    public sealed interface Outcome {
        String platform();
    }

    /** The entry is as the solver and the files have it. {@code before} and {@code after} are its specs. */
    public record Pinned(String platform, boolean rewritten, List<String> before, List<String> after)
            implements Outcome {}

    /** The entry is left as it was. */
    public record Failed(String platform, PortException cause) implements Outcome {}

    public List<Outcome> renew(Path folder) {
        Path file = folder.resolve(Portfile.FILE_NAME);
        JsonValue top = Json.tree(file);
        List<JsonValue> entries = top.find("sources").stream()
                .flatMap(sources -> sources.itemsOf("conda").stream())
                .toList();
        if (entries.isEmpty()) {
            return List.of();
        }
        pinner.requireClient();
        ProbeSpec probe = Json.bind(top, Portfile.class).probe();
        Map<String, CondaPinner.Libraries> features = new TreeMap<>();
        ManifestReader.portIn(folder).features().forEach((name, feature) -> {
            List<String> supplied = available.closure(feature.dependencies()).stream()
                    .filter(Port::hasPortfile)
                    .flatMap(port -> libraries(port).stream())
                    .toList();
            features.put(name, new CondaPinner.Libraries(libraries(probe, name), supplied));
        });
        CondaPinner.Libraries core = Objects.requireNonNull(features.remove(Manifest.CORE));

        String text = Io.get("read " + file, () -> Files.readString(file));
        List<Outcome> outcomes = new ArrayList<>();
        for (JsonValue entry : entries) {
            String platform = entry.require("platform").string();
            try {
                CondaPinner.Pins pins = pinner.pin(entry, core, features);
                Map<String, Object> members = members(entry, pins);
                JsonValue renewed = Json.tree(Json.text(members).getBytes(StandardCharsets.UTF_8), file.toString());
                boolean differs = !Objects.equals(renewed.plain(), entry.plain());
                if (differs) {
                    text = JsonSplice.replace(text, "/sources/conda/" + outcomes.size(), members);
                    Trees.save(file, text);
                }
                List<String> after =
                        pins.packages().stream().map(CondaPackage::spec).toList();
                outcomes.add(new Pinned(platform, differs, JsonPaths.texts(entry, "packages.*.spec"), after));
            } catch (PortException e) {
                outcomes.add(new Failed(platform, e));
            }
        }
        return outcomes;
    }

    /** The entry's members in their order, with a new {@code glibc} after the platform and other new ones last. */
    private static Map<String, Object> members(JsonValue entry, CondaPinner.Pins pins) {
        Map<String, Object> members = new LinkedHashMap<>();
        entry.members().forEach((key, value) -> {
            members.put(key, value);
            if (key.equals("platform") && entry.find("glibc").isEmpty()) {
                set(members, "glibc", pins.glibc());
            }
        });
        set(members, "version", pins.version());
        set(members, "glibc", pins.glibc());
        set(members, "packages", pins.packages());
        set(members, "privateLibraries", pins.privateLibraries().isEmpty() ? null : pins.privateLibraries());
        return members;
    }

    private static void set(Map<String, Object> members, String key, @Nullable Object value) {
        members.compute(key, (same, old) -> value);
    }

    private static List<String> libraries(Port port) {
        ProbeSpec probe = Json.read(port.portfile(), Portfile.class).probe();
        return Stream.concat(Stream.of(Manifest.CORE), port.features().stream())
                .flatMap(feature -> libraries(probe, feature).stream())
                .toList();
    }

    /** The libraries that a feature adds, by each of their names. */
    private static List<String> libraries(ProbeSpec probe, String feature) {
        ProbeSpec.Feature added = probe.features().get(feature);
        List<String> names =
                feature.equals(Manifest.CORE) ? probe.libraries() : added == null ? List.of() : added.libraries();
        return names.stream()
                .flatMap(name -> Stream.concat(Stream.of(name), probe.aliases().getOrDefault(name, List.of()).stream()))
                .toList();
    }
}
