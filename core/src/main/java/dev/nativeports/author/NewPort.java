package dev.nativeports.author;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.Hint;
import dev.nativeports.api.Log;
import dev.nativeports.api.NewPortOptions;
import dev.nativeports.api.PortException;
import dev.nativeports.derive.Derivation;
import dev.nativeports.derive.draft.DerivedPort;
import dev.nativeports.derive.input.DerivationInput;
import dev.nativeports.derive.input.ExplicitSettings;
import dev.nativeports.derive.input.LibraryOrigin;
import dev.nativeports.derive.input.Requester;
import dev.nativeports.derive.start.StartingPoint;
import dev.nativeports.diagnostic.Io;
import dev.nativeports.format.json.Json;
import dev.nativeports.format.json.JsonValue;
import dev.nativeports.library.InstalledPort;
import dev.nativeports.platform.Triplet;
import dev.nativeports.port.DerivedFrom;
import dev.nativeports.port.manifest.Manifest;
import dev.nativeports.port.manifest.ManifestReader;
import dev.nativeports.port.manifest.PortNames;
import dev.nativeports.port.portfile.Portfile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Writes a port for a library. It writes nothing until the port is known, and never replaces a file. */
public final class NewPort {

    private final Triplet triplet;
    private final AvailablePorts available;
    private final SourceArchive archives;
    private final SourceRepository repositories;
    private final List<StartingPoint> starts;
    private final Derivation derivation;
    private final Log log;

    public NewPort(
            Triplet triplet,
            AvailablePorts available,
            SourceArchive archives,
            SourceRepository repositories,
            List<StartingPoint> starts,
            Derivation derivation,
            Log log) {
        this.triplet = triplet;
        this.available = available;
        this.archives = archives;
        this.repositories = repositories;
        this.starts = starts;
        this.derivation = derivation;
        this.log = log;
    }

    /** Writes the port below {@code ports}, and returns its folder. */
    public Path write(NewPortOptions options, Path ports) {
        Optional<Path> given = Optional.ofNullable(options.manifest())
                .map(path -> Files.isDirectory(path) ? path.resolve(Manifest.FILE_NAME) : path);
        Optional<DerivedFrom> from = Optional.ofNullable(options.from()).map(DerivedFrom::parse);
        String name = name(options, given, from);
        Path folder = ports.resolve(name);
        Path ownManifest = folder.resolve(Manifest.FILE_NAME);
        check(options, folder, given.filter(file -> !file.equals(ownManifest)).isPresent());
        Optional<ImportedManifest> imported = given.or(
                        () -> Optional.of(ownManifest).filter(Files::exists))
                .map(file -> new ImportedManifest(file, name, available));
        List<InstalledPort> dependencies =
                available.install(imported.map(ImportedManifest::required).orElse(List.of()));
        DerivationInput input = new DerivationInput(
                name,
                triplet,
                explicit(options),
                options.prefix() == null ? LibraryOrigin.ON_THE_MACHINE : LibraryOrigin.in(options.prefix()),
                imported.map(ImportedManifest::json).orElse(null),
                List.of(),
                dependencies);
        if (options.archive() != null) {
            input = input.with(archives.install(input, options.archive(), options.buildOptions()));
        } else if (options.git() != null) {
            input = input.with(repositories.install(input, options.git(), options.commit(), options.buildOptions()));
        }

        DerivedPort port = from.isPresent()
                ? deriveFrom(from.get(), input, folder)
                : derive(input, folder, imported.isPresent() && input.origin().root() == null);
        port.summary().forEach(line -> log.info(log.spell(line)));
        port.warnings().forEach(warning -> log.warn(log.spell(warning)));
        String lead = Files.exists(ownManifest) ? "Remove from " + ownManifest + " " : "Left out ";
        imported.ifPresent(found -> found.omissions().forEach(line -> log.warn(lead + line + ".")));
        Io.run("write " + folder, () -> create(folder, port.files()));
        return folder;
    }

    private static String name(NewPortOptions options, Optional<Path> manifest, Optional<DerivedFrom> from) {
        String name = Optional.ofNullable(options.port())
                .or(() -> manifest.map(
                        file -> ManifestReader.project(Json.tree(file)).name()))
                .filter(stated -> !stated.isEmpty())
                .or(() -> from.map(DerivedFrom::portName))
                .or(() -> Optional.ofNullable(options.git()).map(SourceRepository::portName))
                .orElse("");
        if (name.isEmpty()) {
            throw refusal("the new port has no name").hint("pass ", Hint.option("port", "NAME"));
        }
        return validName(name);
    }

    static PortException alreadyExists(Path path) {
        return refusal(path + " already exists")
                .hint("edit it, remove it, or choose another name; nothing was changed");
    }

    static String validName(String name) {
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
                throw alreadyExists(folder.resolve(file));
            }
        }
        if (options.prefix() != null && options.archive() != null) {
            throw refusal("both a prefix and an archive are given").hint("start from one of them");
        }
        if (options.from() != null
                && (options.archive() != null
                        || (options.prefix() != null
                                && DerivedFrom.parse(options.from()).kind() != DerivedFrom.Kind.PKGCONFIG))) {
            throw refusal("both " + options.from() + " and " + (options.archive() != null ? "an archive" : "a prefix")
                            + " are given")
                    .hint("start from one of them");
        }
        if (options.prefix() != null && !Files.isDirectory(options.prefix())) {
            throw refusal("the prefix " + options.prefix() + " is not a folder")
                    .hint("name the folder that holds include and lib");
        }
        explicit(options).check();
    }

    private DerivedPort deriveFrom(DerivedFrom from, DerivationInput asked, Path folder) {
        StartingPoint start = StartingPoint.of(from, starts);
        DerivationInput input = start.prepare(from.subject(), asked);
        return start.attempt(from.subject(), input, () -> derivation.derive(input, folder))
                .orElseGet(() -> deriveFrom(from, asked, folder));
    }

    /** A manifest may be brought over before its library is installed, and then gets a portfile of guesses. */
    private DerivedPort derive(DerivationInput input, Path folder, boolean mayGuess) {
        try {
            return derivation.derive(input, folder);
        } catch (PortException e) {
            if (!mayGuess || e.kind() != ErrorKind.NOT_FOUND) {
                throw e;
            }
            log.warn(log.spell(e.message()));
            return derivation.guess(input);
        }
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

    private static ExplicitSettings explicit(NewPortOptions options) {
        return new ExplicitSettings(
                Requester.AUTHOR,
                options.pkgConfig(),
                options.headers(),
                options.libraries(),
                options.definitions(),
                options.license(),
                options.version(),
                options.cpp(),
                List.of());
    }
}
