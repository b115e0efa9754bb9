package dev.nativeports.sbom;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.nativeports.api.Application;
import dev.nativeports.diagnostic.Io;
import dev.nativeports.format.json.Json;
import dev.nativeports.format.purl.PackageUrl;
import dev.nativeports.format.spdx.PackageLicence;
import dev.nativeports.library.CarriedLibrary;
import dev.nativeports.library.InstalledPort;
import dev.nativeports.library.InstalledPorts;
import dev.nativeports.library.Library;
import dev.nativeports.library.LibraryFile;
import dev.nativeports.library.LibraryLicences;
import dev.nativeports.net.Download;
import dev.nativeports.platform.PackageRecords;
import dev.nativeports.port.Port;
import dev.nativeports.port.PortId;
import dev.nativeports.process.Commands;
import dev.nativeports.process.Machine;
import dev.nativeports.ship.LoadedLibraries;
import dev.nativeports.store.Hashes;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lists the native libraries that a build uses, in CycloneDX 1.6. The output has no timestamp and no path. */
public final class Sbom {
    private final PackageRecords records;
    private final LibraryLicences licences;
    private final Map<String, Component> components = new LinkedHashMap<>();
    private final Map<String, Set<String>> edges = new LinkedHashMap<>();

    private Sbom(Machine machine, Commands commands) {
        this.records = new PackageRecords(machine, commands);
        this.licences = new LibraryLicences(commands);
    }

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

    private record Component(
            String type,
            @JsonProperty("bom-ref") String ref,
            String name,
            @Nullable String version,
            @Nullable String description,
            @Nullable String purl,
            @Nullable String cpe,
            List<Map<String, Object>> licenses,
            List<Hash> hashes,
            List<Reference> externalReferences,
            List<Property> properties,
            List<Component> components) {}

    private record Hash(String alg, String content) {}

    private record Reference(String type, String url) {}

    private record Property(String name, String value) {}

    private record Dependency(String ref, Set<String> dependsOn) {}

    /**
     * The document's text.
     *
     * @param targets the libraries of each target
     * @param carried for a portable jar, the libraries that it carries for each port, by their names
     */
    public static String of(
            Machine machine,
            Commands commands,
            List<InstalledPorts> targets,
            Map<PortId, Map<String, Path>> carried,
            @Nullable Application application) {
        List<InstalledPort> ports =
                targets.stream().flatMap(target -> target.ports().stream()).toList();
        Sbom sbom = new Sbom(machine, commands);
        for (InstalledPort port : ports) {
            Io.run(
                    "read the libraries for the bill of materials",
                    () -> sbom.add(port, carried.getOrDefault(port.id(), Map.of())));
        }
        Component project = application == null ? null : project(application);
        if (project != null) {
            Set<String> named = ports.stream()
                    .filter(port ->
                            targets.stream().anyMatch(target -> target.roots().contains(port.id())))
                    .map(Sbom::ref)
                    .collect(Collectors.toCollection(TreeSet::new));
            sbom.edges.put(project.ref(), named);
        }
        String content = Json.text(sbom.document(null, project));
        return Json.text(
                sbom.document("urn:uuid:" + UUID.nameUUIDFromBytes(content.getBytes(StandardCharsets.UTF_8)), project));
    }

    private Bom document(@Nullable String serialNumber, @Nullable Component project) {
        Map<String, String> tool = new TreeMap<>(Map.of("type", "application", "name", "nativeports-maven-plugin"));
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

    private void add(InstalledPort installed, Map<String, Path> carried) throws IOException {
        Port port = installed.need().port();
        Library library = installed.library();
        List<Path> files = new ArrayList<>();
        for (LibraryFile file : library.realLibraries()) {
            files.add(file.code().toRealPath());
        }
        Path main = files.isEmpty() ? library.header().toRealPath() : files.get(0);
        List<Download> downloads = installed.installation() == null
                ? List.of()
                : installed.installation().downloads();
        String purl = downloads.stream()
                .map(Sbom::purl)
                .findFirst()
                .or(() -> records.packageUrl(main))
                .orElse(PackageUrl.of("generic", "", port.name(), library.version())
                        .canonical());

        String ref = ref(installed);
        List<Component> parts = new ArrayList<>();
        Map<String, Path> named = new LinkedHashMap<>();
        files.forEach(file -> named.put(String.valueOf(file.getFileName()), file));
        LibraryLicences.archives(installed).forEach(named::putIfAbsent);
        Map<String, CarriedLibrary> described = described(installed, named);
        named.forEach((name, file) ->
                parts.add(ofFile("file", ref + "/" + name, Objects.requireNonNull(described.get(name)), sha256(file))));
        for (Download download : downloads) {
            String[] stated = download.hash().split(":", 2);
            Hash hash = new Hash(stated[0].toUpperCase(Locale.ROOT).replace("SHA", "SHA-"), stated[1]);
            parts.add(ofDownload(ref + "/download/" + download.name(), download, hash));
        }
        List<Property> properties = List.of(
                new Property("nativeports:origin", installed.origin().id()),
                new Property("nativeports:triplet", port.triplet().name()),
                new Property("nativeports:linkage", library.linkage().id()));
        Component component = new Component(
                "library",
                ref,
                port.name(),
                library.version(),
                port.about().description(),
                purl,
                cpe(installed),
                licenses(licence(installed, described.get(String.valueOf(main.getFileName())))),
                files.isEmpty() ? List.of(sha256(main)) : parts.get(0).hashes(),
                website(port.about().homepage()),
                properties,
                parts);
        components.put(ref, component);
        Set<String> dependsOn = new TreeSet<>();
        installed.dependencies().forEach(other -> dependsOn.add(ref(other)));
        edges.put(ref, dependsOn);
        addClosure(installed, files, carried, dependsOn);
    }

    /** The port's words are the more exact, unless the library's own package asks more or less than they do. */
    private static PackageLicence licence(InstalledPort port, @Nullable CarriedLibrary main) {
        PackageLicence ofThePort = LibraryLicences.stated(port);
        String stated = port.need().port().about().license();
        if (main != null && (main.owner() != null || main.licence().kind() != ofThePort.kind())) {
            return main.licence();
        }
        return stated == null ? ofThePort : new PackageLicence(stated, true, ofThePort.kind());
    }

    private Map<String, CarriedLibrary> described(InstalledPort port, Map<String, Path> files) {
        return licences.of(port, files).stream().collect(Collectors.toMap(CarriedLibrary::name, library -> library));
    }

    /** The schema has a field for SPDX expressions, and another for any other words. */
    private static List<Map<String, Object>> licenses(PackageLicence licence) {
        if (licence.equals(PackageLicence.UNSTATED)) {
            return List.of();
        }
        return List.of(
                licence.isSpdx()
                        ? Map.of("expression", licence.text())
                        : Map.of("license", Map.of("name", licence.text())));
    }

    /** A lock file has the version 0 where nothing states one. */
    private static String purl(Download download) {
        return download.purl().replaceFirst("^(pkg:generic/[^@?]+)@0(?=[?]|$)", "$1");
    }

    /** With no version, a scanner would report every flaw that the library ever had. */
    private static @Nullable String cpe(InstalledPort port) {
        String product = port.need().portfile().cpe();
        String version = port.library().version();
        return product == null || version == null
                ? null
                : product + ":" + version.replaceAll("[^\\w.-]", "\\\\$0") + ":*".repeat(7);
    }

    /** The shared libraries that are loaded along with a port's, and are no port themselves. */
    private void addClosure(InstalledPort port, List<Path> own, Map<String, Path> carried, Set<String> dependsOn)
            throws IOException {
        Set<String> ofPorts = port.allDependencies().stream()
                .flatMap(other -> other.library().libraries().stream())
                .map(LibraryFile::loadedName)
                .collect(Collectors.toSet());
        Map<String, Path> loaded = LoadedLibraries.byName(port.library().runtimeClosure());
        // A portable jar may carry another file than the one that the building JVM has under that name.
        loaded.putAll(carried);
        Map<String, CarriedLibrary> described = described(port, loaded);
        for (Map.Entry<String, Path> needed : loaded.entrySet()) {
            Path file = needed.getValue().toRealPath();
            if (!ofPorts.contains(needed.getKey()) && !own.contains(file)) {
                Hash hash = sha256(file);
                String ref = needed.getKey() + "#" + hash.content().substring(0, 12);
                components.putIfAbsent(
                        ref, ofFile("library", ref, Objects.requireNonNull(described.get(needed.getKey())), hash));
                dependsOn.add(ref);
            }
        }
    }

    private static Component project(Application application) {
        String purl = PackageUrl.of("maven", application.groupId(), application.artifactId(), application.version())
                .canonical();
        return new Component(
                "application",
                purl,
                application.artifactId(),
                application.version(),
                application.description(),
                purl,
                null,
                application.licenses().stream()
                        .map(name -> Map.<String, Object>of("license", Map.of("name", name)))
                        .toList(),
                List.of(),
                website(application.url()),
                List.of(),
                List.of());
    }

    private static Component ofFile(String type, String ref, CarriedLibrary library, Hash hash) {
        PackageRecords.Owner owner = library.owner();
        String purl = owner == null ? null : owner.url().canonical();
        return plain(type, ref, library.name(), purl, licenses(library.licence()), hash);
    }

    private static Component ofDownload(String ref, Download download, Hash hash) {
        return plain("library", ref, download.name(), purl(download), List.of(), hash);
    }

    private static Component plain(
            String type,
            String ref,
            String name,
            @Nullable String purl,
            List<Map<String, Object>> licenses,
            Hash hash) {
        return new Component(
                type, ref, name, null, null, purl, null, licenses, List.of(hash), List.of(), List.of(), List.of());
    }

    /** The schema takes only well-formed addresses. */
    private static List<Reference> website(@Nullable String url) {
        return Stream.ofNullable(url)
                .filter(text -> text.matches("https?://([\\w.~:/?#@!$&'()*+,;=-]|%\\p{XDigit}{2})++"))
                .map(text -> new Reference("website", text))
                .toList();
    }

    private static Hash sha256(Path file) {
        return new Hash("SHA-256", Hashes.sha256(file));
    }

    private static String ref(InstalledPort port) {
        return port.need().port().id().toString();
    }
}
