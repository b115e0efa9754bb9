package dev.nativeports.author;

import dev.nativeports.diagnostic.ErrorKind;
import dev.nativeports.diagnostic.Log;
import dev.nativeports.diagnostic.PortException;
import dev.nativeports.format.json.Json;
import dev.nativeports.format.json.JsonValue;
import dev.nativeports.format.spdx.Licences;
import dev.nativeports.format.spdx.LicenseExpression;
import dev.nativeports.format.version.LibraryVersions;
import dev.nativeports.library.InstalledPort;
import dev.nativeports.library.LibraryFile;
import dev.nativeports.platform.Triplet;
import dev.nativeports.port.manifest.Manifest;
import dev.nativeports.port.manifest.ManifestFormat;
import dev.nativeports.port.manifest.ManifestReader;
import dev.nativeports.port.manifest.PortNames;
import dev.nativeports.port.manifest.Scheme;
import dev.nativeports.port.portfile.Portfile;
import dev.nativeports.port.portfile.PortfileRules;
import dev.nativeports.probe.Prober;
import dev.nativeports.process.Machine;
import dev.nativeports.usage.UsageFiles;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes a port for a library. It writes nothing until the port is known, and never replaces a file. */
public record NewPort(
        Triplet triplet,
        AvailablePorts neighbours,
        SourceArchive archives,
        Prober prober,
        TrialCompilers compilers,
        Machine machine,
        Log log) {

    /** Writes the port below {@code ports}, and returns its folder. */
    public Path write(NewPortOptions hints, Path ports) {
        Optional<Path> given = Optional.ofNullable(hints.manifest())
                .map(path -> Files.isDirectory(path) ? path.resolve(Manifest.FILE_NAME) : path);
        String name = name(hints, given);
        Path folder = ports.resolve(name);
        Path ownManifest = folder.resolve(Manifest.FILE_NAME);
        check(hints, folder, given.filter(file -> !file.equals(ownManifest)).isPresent());
        Optional<ImportedManifest> imported = given.or(
                        () -> Optional.of(ownManifest).filter(Files::exists))
                .map(file -> new ImportedManifest(file, name, neighbours));
        List<InstalledPort> dependencies = imported.map(ImportedManifest::required)
                .filter(requests -> !requests.isEmpty())
                .map(neighbours::install)
                .orElse(List.of());
        Map<String, Object> manifest = imported.map(ImportedManifest::members).orElseGet(LinkedHashMap::new);
        manifest.put("name", name);

        DraftPortfile draft = new DraftPortfile(name, triplet, folder);
        Optional<SourceArchive.Installed> built = Optional.ofNullable(hints.archive())
                .map(archive -> archives.install(draft, archive, hints.buildOptions(), dependencies));
        Path root = built.map(SourceArchive.Installed::prefix).orElse(hints.prefix());
        Optional<PortDeriver.Result> study =
                study(draft, hints, root, dependencies, imported.isPresent() && root == null);
        Optional<InstallProvenance> provenance =
                study.map(found -> new InstallProvenance(machine, name, found.library()));
        Map<String, String> about = study.map(PortDeriver.Result::about).orElse(Map.of());

        Optional<String> version =
                study.map(PortDeriver.Result::version).or(() -> built.map(SourceArchive.Installed::version));
        provenance.filter(found -> !found.packages().isEmpty()).ifPresent(found -> addPackages(draft, found, version));
        if (hints.prefix() != null
                && provenance.map(InstallProvenance::packages).orElse(List.of()).isEmpty()) {
            draft.probe("places", List.of(hints.prefix().toString().replace('\\', '/')));
        }
        describe(manifest, hints, about, version.or(() -> provenance.flatMap(InstallProvenance::packageVersion)));
        license(
                manifest,
                draft,
                hints,
                () -> provenance
                        .flatMap(found -> found.licence(about))
                        .or(() -> built.map(SourceArchive.Installed::licence)));

        Map<String, String> files = new LinkedHashMap<>();
        files.put(
                Manifest.FILE_NAME,
                ManifestFormat.text(
                        Json.tree(Json.text(manifest).getBytes(StandardCharsets.UTF_8), "the new vcpkg.json")));
        files.put(UsageFiles.TEMPLATE, usage(study));
        files.put(Portfile.FILE_NAME, draft.text());
        boolean kept = Files.exists(ownManifest);
        imported.ifPresent(found -> found.omissions()
                .forEach(line ->
                        log.warn(kept ? "Remove from " + ownManifest + " " + line + "." : "Left out " + line + ".")));
        create(folder, files);
        return folder;
    }

    private static String name(NewPortOptions hints, Optional<Path> manifest) {
        String name = Optional.ofNullable(hints.port())
                .or(() -> manifest.map(
                        file -> ManifestReader.project(Json.tree(file)).name()))
                .orElse("");
        if (name.isEmpty()) {
            throw refusal("the new port has no name").hint("pass -Dnativeports.port=NAME");
        }
        if (!PortNames.isValid(name)) {
            throw refusal(JsonValue.quote(name) + " is not a valid name for a port")
                    .hint(PortNames.advice(name));
        }
        return name;
    }

    private static void check(NewPortOptions hints, Path folder, boolean bringsManifest) {
        for (String file :
                bringsManifest ? List.of(Portfile.FILE_NAME, Manifest.FILE_NAME) : List.of(Portfile.FILE_NAME)) {
            if (Files.exists(folder.resolve(file), LinkOption.NOFOLLOW_LINKS)) {
                throw refusal(folder.resolve(file) + " already exists")
                        .hint("edit it, remove it, or choose another name; nothing was changed");
            }
        }
        if (hints.prefix() != null && hints.archive() != null) {
            throw refusal("both a prefix and an archive are given").hint("start from one of them");
        }
        if (hints.prefix() != null && !Files.isDirectory(hints.prefix())) {
            throw refusal("the prefix " + hints.prefix() + " is not a folder")
                    .hint("name the folder that holds include and lib");
        }
        if (hints.license() != null && !LicenseExpression.isValid(hints.license())) {
            throw refusal(JsonValue.quote(hints.license()) + " is not an SPDX licence expression")
                    .hint("write one such as MIT, or LicenseRef-NAME");
        }
        hints.headers()
                .forEach(header -> require(header, PortfileRules.HEADER.pattern() + "|/[^<>\"\\n]+", "a header"));
        hints.libraries()
                .forEach(library ->
                        require(library, PortfileRules.LIBRARY.pattern(), "a library's name, without lib and .so"));
        hints.definitions()
                .forEach(definition -> require(definition, PortfileRules.DEFINITION.pattern(), "NAME or NAME=value"));
    }

    private static void require(String value, String pattern, String expected) {
        if (!value.matches(pattern)) {
            throw refusal(JsonValue.quote(value) + " is not " + expected).hint("put commas between several");
        }
    }

    /** A manifest may be brought over before its library is installed, and then gets a portfile of guesses. */
    private Optional<PortDeriver.Result> study(
            DraftPortfile draft,
            NewPortOptions hints,
            @Nullable Path root,
            List<InstalledPort> dependencies,
            boolean mayGuess) {
        try {
            PortDeriver.Result found =
                    new PortDeriver(machine, prober, compilers, log, draft, hints, root, dependencies).run();
            log.info(draft.name() + " " + Objects.requireNonNullElse(found.version(), "(version unknown)") + " in "
                    + found.library().prefix());
            log.info("  headers: " + String.join(", ", found.headers()));
            log.info("  libraries: "
                    + (found.library().libraries().isEmpty()
                            ? "none"
                            : found.library().libraries().stream()
                                    .map(LibraryFile::name)
                                    .collect(Collectors.joining(", "))));
            return Optional.of(found);
        } catch (PortException e) {
            if (!mayGuess || e.kind() != ErrorKind.NOT_FOUND) {
                throw e;
            }
            log.warn(e.getMessage());
            log.warn(
                    "The portfile's header and libraries are unchecked guesses. Correct them before you use the port.");
            List<String> headers = hints.headers().isEmpty()
                    ? List.of(draft.name().replaceFirst("^lib-?(?=.)", "") + ".h")
                    : hints.headers();
            draft.probe("header", headers.get(0));
            draft.probe(
                    "libraries",
                    hints.libraries().isEmpty() && hints.pkgConfig() == null
                            ? List.of(draft.name().replaceFirst("^lib-?(?=.)", ""))
                            : hints.libraries());
            draft.probe("pkgConfig", List.of(Objects.requireNonNullElse(hints.pkgConfig(), draft.name())));
            draft.probe("definitions", hints.definitions());
            draft.probe("eitherLinkage", false);
            draft.set("bindings", Map.of("headers", headers));
            return Optional.empty();
        }
    }

    private static void addPackages(DraftPortfile draft, InstallProvenance provenance, Optional<String> version) {
        Map<String, Object> entry = new LinkedHashMap<>(Map.of("packages", provenance.packages()));
        if (version.isPresent()
                && !LibraryVersions.agree(
                        version.get(), provenance.packageVersion().orElse(""))) {
            entry.put("unrelatedVersion", true);
        }
        draft.set("packages", Map.of("apt", String.join(" ", provenance.packages())));
        draft.set("sources", Map.of("apt", List.of(entry)));
    }

    private void describe(
            Map<String, Object> manifest, NewPortOptions hints, Map<String, String> about, Optional<String> found) {
        List<String> keys = Stream.of(Scheme.values()).map(Scheme::key).toList();
        // A pinned archive is offered as the port's version, so that must be the archive's.
        if (hints.version() != null || (hints.archive() != null && found.isPresent())) {
            manifest.keySet().removeAll(keys);
            manifest.remove("port-version");
        }
        if (keys.stream().noneMatch(manifest::containsKey)) {
            String version = Optional.ofNullable(hints.version())
                    .or(() -> found)
                    .orElseGet(() -> {
                        log.warn(
                                "Nothing states the library's version, so the port's is 0. -Dnativeports.libraryVersion sets it.");
                        return "0";
                    });
            manifest.put(
                    Stream.of(Scheme.DATE, Scheme.RELAXED)
                            .filter(scheme -> scheme.accepts(version))
                            .findFirst()
                            .orElse(Scheme.STRING)
                            .key(),
                    version);
        }
        String description = about.getOrDefault("description", "");
        manifest.putIfAbsent(
                "description", description.isBlank() ? "The " + manifest.get("name") + " library" : description);
        Optional.ofNullable(about.get("url"))
                .filter(url -> url.matches("https?://\\S+"))
                .ifPresent(url -> manifest.putIfAbsent("homepage", url));
    }

    private void license(
            Map<String, Object> manifest,
            DraftPortfile draft,
            NewPortOptions hints,
            Supplier<Optional<InstallProvenance.Licence>> detected) {
        Optional<InstallProvenance.Licence> licence = Optional.ofNullable(hints.license())
                .map(given -> new InstallProvenance.Licence(given, "the command line"))
                .or(() -> Optional.ofNullable((JsonValue) manifest.get("license"))
                        .map(stated -> new InstallProvenance.Licence(stated.string(), Manifest.FILE_NAME)))
                .or(detected);
        boolean free = licence.filter(found -> Licences.allowRedistribution(found.expression()))
                .isPresent();
        draft.set("redistributable", free);
        licence.ifPresentOrElse(
                found -> {
                    manifest.put("license", found.expression());
                    log.info("  licence: " + found.expression() + ", from " + found.source());
                },
                () -> log.warn(
                        "The licence could not be detected. Put it in \"license\" in " + Manifest.FILE_NAME + "."));
        if (!free) {
            log.warn("Set \"redistributable\" in " + Portfile.FILE_NAME
                    + " if the licence lets you pass the binaries on.");
        }
    }

    private static String usage(Optional<PortDeriver.Result> study) {
        if (study.isPresent() && !study.get().bound()) {
            return "## Example\n\n```cpp\n"
                    + study.get().headers().stream()
                            .map(header -> "#include <" + header + ">\n")
                            .collect(Collectors.joining())
                    + "\nint main() {}\n```\n";
        }
        return """
                ## Example

                ```java
                import static {{className}}.*;

                public class Example {
                    public static void main(String[] args) throws Exception {
                        %s
                    }
                }
                ```
                """.formatted(study.map(PortDeriver.Result::versionCall)
                .map(call -> "System.out.println(" + call + ");")
                .orElse("System.out.println(\"Loaded \" + Class.forName(\"{{className}}\").getName());"));
    }

    private void create(Path folder, Map<String, String> files) {
        try {
            Files.createDirectories(folder);
            for (Map.Entry<String, String> file : files.entrySet()) {
                Path path = folder.resolve(file.getKey());
                if (Files.exists(path, LinkOption.NOFOLLOW_LINKS)) {
                    log.info("kept " + path);
                } else {
                    Files.writeString(path, file.getValue(), StandardOpenOption.CREATE_NEW);
                    log.info("wrote " + path);
                }
            }
        } catch (IOException e) {
            throw PortException.io("write " + folder, e);
        }
    }

    private static PortException refusal(String what) {
        return new PortException(ErrorKind.INVALID_REQUEST, what);
    }
}
