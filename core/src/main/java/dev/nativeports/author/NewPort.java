package dev.nativeports.author;

import dev.nativeports.author.InstallProvenance.Licence;
import dev.nativeports.diagnostic.ErrorKind;
import dev.nativeports.diagnostic.Io;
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
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes a port for a library. It writes nothing until the port is known, and never replaces a file. */
public record NewPort(
        Triplet triplet,
        AvailablePorts available,
        SourceArchive archives,
        Prober prober,
        TrialCompilers compilers,
        Machine machine,
        Log log) {

    /** Writes the port below {@code ports}, and returns its folder. */
    public Path write(NewPortOptions options, Path ports) {
        Optional<Path> given = Optional.ofNullable(options.manifest())
                .map(path -> Files.isDirectory(path) ? path.resolve(Manifest.FILE_NAME) : path);
        String name = name(options, given);
        Path folder = ports.resolve(name);
        Path ownManifest = folder.resolve(Manifest.FILE_NAME);
        check(options, folder, given.filter(file -> !file.equals(ownManifest)).isPresent());
        Optional<ImportedManifest> imported = given.or(
                        () -> Optional.of(ownManifest).filter(Files::exists))
                .map(file -> new ImportedManifest(file, name, available));
        List<InstalledPort> dependencies =
                available.install(imported.map(ImportedManifest::required).orElse(List.of()));
        Map<String, Object> manifest = imported.map(ImportedManifest::members).orElseGet(LinkedHashMap::new);
        manifest.put("name", name);

        DraftPortfile draft = new DraftPortfile(name, triplet, folder);
        Optional<SourceArchive.Installed> built = Optional.ofNullable(options.archive())
                .map(archive -> archives.install(draft, archive, options.buildOptions(), dependencies));
        Path root = built.map(SourceArchive.Installed::prefix).orElse(options.prefix());
        Optional<PortDeriver.Result> derived =
                derive(draft, options, root, dependencies, imported.isPresent() && root == null);
        Optional<InstallProvenance> provenance =
                derived.map(found -> new InstallProvenance(machine, name, found.library()));
        Map<String, String> about = derived.map(PortDeriver.Result::about).orElse(Map.of());

        Optional<String> version =
                derived.map(PortDeriver.Result::version).or(() -> built.map(SourceArchive.Installed::version));
        provenance.filter(found -> !found.packages().isEmpty()).ifPresent(found -> addPackages(draft, found, version));
        if (options.prefix() != null
                && provenance.map(InstallProvenance::packages).orElse(List.of()).isEmpty()) {
            draft.probe("places", List.of(options.prefix().toString().replace('\\', '/')));
        }
        describe(manifest, options, about, version.or(() -> provenance.flatMap(InstallProvenance::packageVersion)));
        Optional<Licence> licence = statedLicence(manifest, options)
                .or(() -> provenance.flatMap(found -> found.licence(about)))
                .or(() -> built.map(SourceArchive.Installed::licence));
        license(manifest, draft, licence);

        Map<String, String> files = new LinkedHashMap<>();
        byte[] unformatted = Json.text(manifest).getBytes(StandardCharsets.UTF_8);
        files.put(Manifest.FILE_NAME, ManifestFormat.text(Json.tree(unformatted, "the new vcpkg.json")));
        files.put(UsageFiles.TEMPLATE, usage(derived));
        files.put(Portfile.FILE_NAME, draft.text());
        String lead = Files.exists(ownManifest) ? "Remove from " + ownManifest + " " : "Left out ";
        imported.ifPresent(found -> found.omissions().forEach(line -> log.warn(lead + line + ".")));
        Io.run("write " + folder, () -> create(folder, files));
        return folder;
    }

    private static String name(NewPortOptions options, Optional<Path> manifest) {
        String name = Optional.ofNullable(options.port())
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

    private static void check(NewPortOptions options, Path folder, boolean bringsManifest) {
        for (String file :
                bringsManifest ? List.of(Portfile.FILE_NAME, Manifest.FILE_NAME) : List.of(Portfile.FILE_NAME)) {
            if (Files.exists(folder.resolve(file), LinkOption.NOFOLLOW_LINKS)) {
                throw refusal(folder.resolve(file) + " already exists")
                        .hint("edit it, remove it, or choose another name; nothing was changed");
            }
        }
        if (options.prefix() != null && options.archive() != null) {
            throw refusal("both a prefix and an archive are given").hint("start from one of them");
        }
        if (options.prefix() != null && !Files.isDirectory(options.prefix())) {
            throw refusal("the prefix " + options.prefix() + " is not a folder")
                    .hint("name the folder that holds include and lib");
        }
        if (options.license() != null && !LicenseExpression.isValid(options.license())) {
            throw refusal(JsonValue.quote(options.license()) + " is not an SPDX licence expression")
                    .hint("write one such as MIT, or LicenseRef-NAME");
        }
        require(options.headers(), PortfileRules.HEADER.pattern() + "|/[^<>\"\\n]+", "a header");
        require(options.libraries(), PortfileRules.LIBRARY.pattern(), "a library's name, without lib and .so");
        require(options.definitions(), PortfileRules.DEFINITION.pattern(), "NAME or NAME=value");
    }

    private static void require(List<String> values, String pattern, String expected) {
        for (String value : values) {
            if (!value.matches(pattern)) {
                throw refusal(JsonValue.quote(value) + " is not " + expected).hint("put commas between several");
            }
        }
    }

    /** A manifest may be brought over before its library is installed, and then gets a portfile of guesses. */
    private Optional<PortDeriver.Result> derive(
            DraftPortfile draft,
            NewPortOptions options,
            @Nullable Path root,
            List<InstalledPort> dependencies,
            boolean mayGuess) {
        try {
            InstallParts parts = new InstallParts(machine, prober.inventory(draft.need(root)), draft, options, root);
            PortDeriver.Result found =
                    new PortDeriver(parts, prober, compilers, log, draft, options, root, dependencies).run();
            log.info(draft.name() + " " + Objects.requireNonNullElse(found.version(), "(version unknown)") + " in "
                    + found.library().prefix());
            log.info("  headers: " + String.join(", ", found.headers()));
            List<String> libraries =
                    found.library().libraries().stream().map(LibraryFile::name).toList();
            log.info("  libraries: " + (libraries.isEmpty() ? "none" : String.join(", ", libraries)));
            return Optional.of(found);
        } catch (PortException e) {
            if (!mayGuess || e.kind() != ErrorKind.NOT_FOUND) {
                throw e;
            }
            log.warn(e.getMessage());
            log.warn(
                    "The portfile's header and libraries are unchecked guesses. Correct them before you use the port.");
            String stem = draft.name().replaceFirst("^lib-?(?=.)", "");
            List<String> headers = options.headers().isEmpty() ? List.of(stem + ".h") : options.headers();
            boolean namesLibraries = !options.libraries().isEmpty() || options.pkgConfig() != null;
            draft.probe("header", headers.get(0));
            draft.probe("libraries", namesLibraries ? options.libraries() : List.of(stem));
            draft.probe("pkgConfig", List.of(Objects.requireNonNullElse(options.pkgConfig(), draft.name())));
            draft.probe("definitions", options.definitions());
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
            Map<String, Object> manifest, NewPortOptions options, Map<String, String> about, Optional<String> found) {
        List<String> keys = Stream.of(Scheme.values()).map(Scheme::key).toList();
        // A pinned archive is offered as the port's version, so that must be the archive's.
        if (options.version() != null || (options.archive() != null && found.isPresent())) {
            manifest.keySet().removeAll(keys);
            manifest.remove("port-version");
        }
        if (keys.stream().noneMatch(manifest::containsKey)) {
            String version = Optional.ofNullable(options.version())
                    .or(() -> found)
                    .orElseGet(() -> {
                        log.warn(
                                "Nothing states the library's version, so the port's is 0. -Dnativeports.libraryVersion sets it.");
                        return "0";
                    });
            manifest.put(Scheme.bestFor(version).key(), version);
        }
        String description = about.getOrDefault("description", "");
        manifest.putIfAbsent(
                "description", description.isBlank() ? "The " + manifest.get("name") + " library" : description);
        Optional.ofNullable(about.get("url"))
                .filter(url -> url.matches("https?://\\S+"))
                .ifPresent(url -> manifest.putIfAbsent("homepage", url));
    }

    private static Optional<Licence> statedLicence(Map<String, Object> manifest, NewPortOptions options) {
        return options.license() != null
                ? Optional.of(new Licence(options.license(), "the command line"))
                : Optional.ofNullable((JsonValue) manifest.get("license"))
                        .map(stated -> new Licence(stated.string(), Manifest.FILE_NAME));
    }

    private void license(Map<String, Object> manifest, DraftPortfile draft, Optional<Licence> licence) {
        boolean free = licence.filter(found -> Licences.allowRedistribution(found.expression()))
                .isPresent();
        draft.set("redistributable", free);
        if (licence.isPresent()) {
            manifest.put("license", licence.get().expression());
            log.info("  licence: " + licence.get().expression() + ", from "
                    + licence.get().source());
        } else {
            log.warn("The licence could not be detected. Put it in \"license\" in " + Manifest.FILE_NAME + ".");
        }
        if (!free) {
            log.warn("Set \"redistributable\" in " + Portfile.FILE_NAME
                    + " if the licence lets you pass the binaries on.");
        }
    }

    private static String usage(Optional<PortDeriver.Result> derived) {
        if (derived.isPresent() && !derived.get().bound()) {
            return "## Example\n\n```cpp\n"
                    + TrialCompiler.includes(derived.get().headers())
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
                """.formatted(derived.map(PortDeriver.Result::versionCall)
                .map(call -> "System.out.println(" + call + ");")
                .orElse("System.out.println(\"Loaded \" + Class.forName(\"{{className}}\").getName());"));
    }

    private void create(Path folder, Map<String, String> files) throws IOException {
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
    }

    private static PortException refusal(String what) {
        return new PortException(ErrorKind.INVALID_REQUEST, what);
    }
}
