package dev.nativeports.source;

import dev.nativeports.format.json.Json;
import dev.nativeports.format.json.JsonValue;
import dev.nativeports.library.InstalledPort;
import dev.nativeports.library.Library;
import dev.nativeports.library.LibraryNeed;
import dev.nativeports.net.Download;
import dev.nativeports.platform.Linkage;
import dev.nativeports.platform.Triplet;
import dev.nativeports.port.Port;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One entry of a portfile, with the source that it is for and the JSON that it was read from. */
record ParsedEntry<E extends SourceEntry>(Source<E> source, int index, E fields, JsonValue json) {

    static <E extends SourceEntry> ParsedEntry<E> read(Source<E> source, int index, JsonValue json) {
        return new ParsedEntry<>(source, index, Json.bind(json, source.entryType()), json);
    }

    boolean appliesTo(LibraryNeed need) {
        return fits(need.triplet()) && SourceEntry.withFeature(fields.feature(), need);
    }

    boolean fits(Triplet target) {
        return source.serves(target) && (fields.platform() == null || target.fits(fields.platform()));
    }

    /** Binaries for Linux are for glibc, unless their platform says musl. */
    Optional<InstallObstacle> otherLibc(Triplet target) {
        String platform = fields.platform();
        boolean suits = !target.isMusl()
                || source.isPlatformNeutral()
                || (platform != null && List.of(platform.split("-", -1)).contains("musl"));
        return suits ? Optional.empty() : Optional.of(new InstallObstacle.ForGlibc(target));
    }

    /** The entry's own gist, and what its binaries were built for. */
    String gist() {
        List<String> needs = new ArrayList<>();
        fields.facts().forEach((port, version) -> needs.add(port + " " + version));
        Optional.ofNullable(fields.glibc()).ifPresent(oldest -> needs.add("glibc " + oldest));
        return (fields.gist() + (needs.isEmpty() ? "" : " (" + String.join(", ", needs) + ")")).strip();
    }

    boolean has(Linkage linkage) {
        return fields.linkages().isEmpty()
                ? source.usualLinkages().contains(linkage)
                : fields.linkages().contains(linkage.id());
    }

    Recipe recipe(LibraryNeed need, Linkage linkage, Map<String, Library> dependencies, List<InstalledPort> ports) {
        SourcesCheck.require(source, json, need.name());
        return source.recipe(fields, new RecipeRequest(need, linkage, dependencies, ports, index));
    }

    List<Download> pinned(Port port) {
        if (!source.pins(fields)) {
            return List.of();
        }
        SourcesCheck.require(source, json, port.name());
        return source.pinned(fields, port);
    }
}
