package dev.nativeports.sbom;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.nativeports.api.Application;
import dev.nativeports.format.purl.PackageUrl;
import dev.nativeports.inventory.FileRecord;
import dev.nativeports.inventory.Inventory;
import dev.nativeports.inventory.PortRecord;
import dev.nativeports.inventory.StatedLicence;
import dev.nativeports.library.Patch;
import dev.nativeports.net.Download;
import dev.nativeports.secret.Urls;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A component as CycloneDX spells it. */
record Component(
        String type,
        @JsonProperty("bom-ref") @Nullable String ref,
        String name,
        @Nullable String version,
        @Nullable String description,
        String purl,
        @Nullable String cpe,
        List<Map<String, Object>> licenses,
        List<Hash> hashes,
        List<Reference> externalReferences,
        @Nullable Pedigree pedigree,
        Set<Property> properties,
        List<Component> components) {

    /** SPDX's word for a licence that is not known. */
    private static final StatedLicence UNKNOWN = new StatedLicence("NOASSERTION", false);

    record Hash(String alg, String content) {}

    record Reference(String type, String url) {}

    record Property(String name, String value) {}

    record Pedigree(List<Component> ancestors, List<Change> patches, String notes) {}

    record Change(String type, Map<String, String> diff, List<Map<String, String>> resolves) {}

    static Component ofProject(Application application) {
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
                null,
                Set.of(),
                List.of());
    }

    /** A port, with its own files and its downloads as its parts. */
    static Component ofPort(String ref, PortRecord port) {
        List<Component> parts = new ArrayList<>();
        port.files().stream()
                .filter(FileRecord::own)
                .forEach(file -> parts.add(ofFile("file", ref + "/" + file.name(), file)));
        List<Hash> hashes = parts.isEmpty() ? List.of() : parts.get(0).hashes();
        port.downloads()
                .forEach(download -> parts.add(ofDownload(ref + "/download/" + download.name(), download, port)));
        Component component = new Component(
                "library",
                ref,
                port.name(),
                port.version(),
                port.description(),
                port.purl(),
                port.cpe(),
                licenses(port.license()),
                hashes,
                website(port.homepage()),
                pedigree(port),
                new LinkedHashSet<>(),
                parts);
        component.note("origin", port.source());
        component.note("triplet", port.target());
        component.note("linkage", port.linkage());
        component.note("portVersion", port.portVersion());
        return component;
    }

    static Component ofFile(String type, String ref, FileRecord file) {
        Component component =
                plain(type, ref, file.name(), file.version(), file.purl(), file.license(), sha256(file.sha256()));
        component.note("origin", file.source());
        return component;
    }

    static Component ofForeign(String ref, Inventory.Foreign file) {
        Component component = plain("library", ref, file.name(), null, file.purl(), null, sha256(file.sha256()));
        component.note("origin", "unknown");
        component.note("format", file.kind());
        component.note("soname", file.soname());
        return component;
    }

    /** Adds one of our properties, unless it has no value. */
    void note(String property, @Nullable String value) {
        if (value != null) {
            properties.add(new Property("nativeports:" + property, value));
        }
    }

    /** A package has the licence of its libraries. The first is the port's own. */
    private static Component ofDownload(String ref, Download download, PortRecord port) {
        String[] stated = download.hash().split(":", 2);
        List<Hash> hashes = stated.length == 2 && stated[0].matches("sha(1|256|512)")
                ? List.of(new Hash(stated[0].toUpperCase(Locale.ROOT).replace("SHA", "SHA-"), stated[1]))
                : List.of();
        String name = PackageUrl.withoutVersion(download.purl());
        StatedLicence licence = name.equals(PackageUrl.withoutVersion(port.purl()))
                ? port.license()
                : port.files().stream()
                        .filter(file -> PackageUrl.withoutVersion(file.purl()).equals(name))
                        .map(FileRecord::license)
                        .filter(Objects::nonNull)
                        .findFirst()
                        .orElse(null);
        return plain(
                "library",
                ref,
                download.name(),
                PackageUrl.versionOf(download.purl()).orElse(null),
                download.purl(),
                licence,
                hashes);
    }

    /** A patch is named and never quoted, since it may be private. */
    private static @Nullable Pedigree pedigree(PortRecord port) {
        if (port.patches().isEmpty()) {
            return null;
        }
        return new Pedigree(
                List.of(plain("library", null, port.name(), port.version(), port.purl(), port.license(), List.of())),
                port.patches().stream().map(Component::change).toList(),
                port.patches().stream()
                        .map(patch -> patch.name() + " (sha256:" + patch.sha256() + ")")
                        .collect(Collectors.joining(", ", "Built with the port's patches: ", ".")));
    }

    private static Change change(Patch patch) {
        String url = URLEncoder.encode(patch.name(), StandardCharsets.UTF_8)
                .replace("+", "%20")
                .replace("%2F", "/");
        return new Change(
                "unofficial",
                Map.of("url", url),
                patch.fixes().stream()
                        .map(id -> Map.of("type", "security", "id", id))
                        .toList());
    }

    private static Component plain(
            String type,
            @Nullable String ref,
            String name,
            @Nullable String version,
            String purl,
            @Nullable StatedLicence licence,
            List<Hash> hashes) {
        return new Component(
                type,
                ref,
                name,
                version,
                null,
                purl,
                null,
                licenses(licence),
                hashes,
                List.of(),
                null,
                new LinkedHashSet<>(),
                List.of());
    }

    /** The schema has a field for SPDX expressions, and another for any other words. */
    private static List<Map<String, Object>> licenses(@Nullable StatedLicence stated) {
        StatedLicence licence = Objects.requireNonNullElse(stated, UNKNOWN);
        return List.of(
                licence.spdx()
                        ? Map.of("expression", licence.text())
                        : Map.of("license", Map.of("name", licence.text())));
    }

    private static List<Hash> sha256(@Nullable String hash) {
        return hash == null ? List.of() : List.of(new Hash("SHA-256", hash));
    }

    /** The schema takes only well-formed addresses. */
    private static List<Reference> website(@Nullable String url) {
        return Stream.ofNullable(url)
                .map(Urls::withoutSecrets)
                .filter(text -> text.matches("https?://([\\w.~:/?#@!$&'()*+,;=-]|%\\p{XDigit}{2})++"))
                .map(text -> new Reference("website", text))
                .toList();
    }
}
