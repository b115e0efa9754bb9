package dev.nativeports.publish;

import dev.nativeports.api.Log;
import dev.nativeports.api.PortException;
import dev.nativeports.format.template.Template;
import dev.nativeports.platform.Target;
import dev.nativeports.platform.Triplet;
import dev.nativeports.port.JavaNames;
import dev.nativeports.port.UsageExample;
import dev.nativeports.port.manifest.Dependency;
import dev.nativeports.port.manifest.Manifest;
import dev.nativeports.port.manifest.ManifestReader;
import dev.nativeports.port.manifest.TripletTraits;
import dev.nativeports.port.portfile.Portfile;
import dev.nativeports.port.portfile.UsageSpec;
import dev.nativeports.registry.VersionEntry;
import dev.nativeports.source.Sources;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the catalogue shows about a port.
 *
 * @param versions every version that the registry has
 * @param portfile absent for a port that can be resolved but not installed
 * @param usage its usage page, with the placeholders that need no install filled in
 * @param platforms one for each target, in their order
 */
record PortListing(
        Manifest manifest,
        List<VersionEntry> versions,
        @Nullable Portfile portfile,
        String usage,
        List<Availability> platforms) {

    /** How a port can be had on one platform. Where it is supported, the machine's own copy serves too. */
    record Availability(Target target, boolean supported, List<Sources.Serving> fallbacks) {
        List<String> kinds() {
            return fallbacks.stream().map(one -> one.kind().id()).distinct().toList();
        }
    }

    /** Reads ports' folders. */
    static final class Reader {

        private final Sources sources;
        private final Log log;

        Reader(Sources sources, Log log) {
            this.sources = sources;
            this.log = log;
        }

        PortListing read(Path folder, List<VersionEntry> versions) {
            Manifest manifest = ManifestReader.portIn(folder);
            Portfile portfile = portfile(manifest.name(), folder.resolve(Portfile.FILE_NAME));
            List<Availability> platforms = Stream.of(Target.values())
                    .map(target -> availability(manifest, portfile, target))
                    .toList();
            return new PortListing(manifest, versions, portfile, usage(manifest.name(), folder), platforms);
        }

        // A registry may hold ports for a later release of the plugin, and must still be published.
        private @Nullable Portfile portfile(String name, Path file) {
            try {
                return Files.isRegularFile(file) ? sources.portfile(file) : null;
            } catch (PortException e) {
                log.warn("the catalogue shows no sources for " + name + ": " + e.what());
                return null;
            }
        }

        private Availability availability(Manifest manifest, @Nullable Portfile portfile, Target target) {
            Triplet usual = target.triplet();
            // A Windows machine builds with MSVC, and "targets" builds for it with MinGW.
            List<Triplet> supported = (usual.isWindows()
                            ? Stream.of(Triplet.parse(target.id()), usual)
                            : Stream.of(usual))
                    .filter(triplet -> manifest.core()
                            .supports()
                            .holds(identifier -> TripletTraits.of(triplet).isTrue(identifier, triplet)))
                    .toList();
            List<Sources.Serving> fallbacks = portfile == null ? List.of() : sources.serving(portfile, supported);
            return new Availability(target, !supported.isEmpty(), fallbacks);
        }

        private static String usage(String name, Path folder) {
            Path file = folder.resolve(UsageSpec.TEMPLATE);
            if (!Files.isRegularFile(file)) {
                return "";
            }
            Template template = Template.read(UsageSpec.TEMPLATE, file);
            Map<String, String> values = new HashMap<>(JavaNames.DEFAULT.variables(name));
            values.put("name", name);
            template.unknown(values.keySet()).forEach(left -> values.put(left.name(), "{{" + left.name() + "}}"));
            return template.render(values);
        }
    }

    String name() {
        return manifest.name();
    }

    /** The ports that it needs whatever its features. */
    List<String> needs() {
        return manifest.core().dependencies().stream()
                .map(Dependency::name)
                .distinct()
                .toList();
    }

    List<Map.Entry<String, Manifest.Feature>> features() {
        return manifest.features().entrySet().stream()
                .filter(feature -> !feature.getKey().equals(Manifest.CORE))
                .sorted(Map.Entry.comparingByKey())
                .toList();
    }

    /** The example that {@code test-port} runs. */
    Optional<UsageExample> example() {
        return UsageExample.first(usage, portfile == null || portfile.bindings() != null);
    }

    /** The usage page's paragraphs, without its headings and code, and without those that speak of one install. */
    List<String> notes() {
        return Stream.of(usage.replaceAll("(?ms)^ *```.*?(^ *```$|\\z)", "")
                        .replaceAll("(?m)^#+ .*", "")
                        .split("\n\\s*\n", -1))
                .map(String::strip)
                .filter(paragraph -> !paragraph.isEmpty() && !paragraph.contains("{{"))
                .toList();
    }
}
