package dev.nativeports.author;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.Hint;
import dev.nativeports.api.Log;
import dev.nativeports.api.PortException;
import dev.nativeports.derive.input.DerivationInput;
import dev.nativeports.derive.input.LibraryOrigin;
import dev.nativeports.derive.input.SourceEntries;
import dev.nativeports.derive.install.InstallProvenance;
import dev.nativeports.derive.start.TrialInstaller;
import dev.nativeports.format.archive.Archives;
import dev.nativeports.net.Transport;
import dev.nativeports.port.portfile.SourceKind;
import dev.nativeports.process.Machine;
import dev.nativeports.secret.Urls;
import dev.nativeports.source.PinnedFile;
import dev.nativeports.source.SourceEntry;
import dev.nativeports.source.archive.ArchiveEntry;
import dev.nativeports.source.archive.ArchiveSource;
import dev.nativeports.source.build.BuildEntry;
import dev.nativeports.source.build.BuildFiles;
import dev.nativeports.source.build.BuildSource;
import dev.nativeports.store.Hashes;
import dev.nativeports.store.Store;
import dev.nativeports.store.Trees;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Pins an archive, works out how it is built, and installs it into the cache so that the result can be studied. */
public final class SourceArchive {
    private static final Pattern VERSION = Pattern.compile("(?:^|[-_:v])([0-9]+(?:[.][0-9]+)+)");

    private final TrialInstaller installer;
    private final Transport transport;
    private final Machine machine;
    private final Store store;
    private final Path baseDir;
    private final Log log;

    public SourceArchive(
            TrialInstaller installer, Transport transport, Machine machine, Store store, Path baseDir, Log log) {
        this.installer = installer;
        this.transport = transport;
        this.machine = machine;
        this.store = store;
        this.baseDir = baseDir;
        this.log = log;
    }

    /** An archive's file, and the URLs or the Maven coordinates by which a portfile names it. */
    private record Fetched(
            Path file, List<String> urls, @Nullable String coordinates) {}

    private record Installed(Path prefix, SourceEntry entry) {}

    /** Installs by the first entry that works. */
    LibraryOrigin install(DerivationInput input, String archive, List<String> options) {
        try {
            Path scratch = store.scratch("new");
            try {
                Fetched fetched = fetch(archive, scratch.resolve("download"));
                Path file = fetched.file();
                String sha512 = Hashes.sha512(file);
                Archives.unpack(file, scratch.resolve("files"));
                Path top = Archives.content(scratch.resolve("files"));
                boolean prebuilt = isPrebuilt(top);
                String platform =
                        input.triplet().architecture() + "-" + input.triplet().system();
                List<? extends SourceEntry> entries = prebuilt
                        ? List.of(ArchiveEntry.of(platform, fetched.urls(), fetched.coordinates(), sha512))
                        : builds(top, fetched, sha512, options, archive);
                SourceKind source = prebuilt ? ArchiveSource.KIND : BuildSource.KIND;
                Installed installed = first(input, source, entries, file);
                return new LibraryOrigin(
                        installed.prefix(),
                        List.of(),
                        SourceEntries.of(source, installed.entry()),
                        version(top, archive).orElse(null),
                        InstallProvenance.licenceIn(machine, top).orElse(null),
                        null);
            } finally {
                Trees.delete(scratch);
            }
        } catch (IOException e) {
            throw PortException.io("unpack " + Urls.redacted(archive), e);
        }
    }

    private Fetched fetch(String archive, Path target) {
        if (archive.matches("(?s)(https?|file):/.*")) {
            URI url = url(archive);

            transport.download(url, target);
            return new Fetched(target, List.of(url.toString()), null);
        }
        if (PinnedFile.COORDINATES.accepts(archive)) {
            return new Fetched(transport.artifact(archive), List.of(), archive);
        }
        Path file = localFile(archive)
                .orElseThrow(() -> new PortException(
                                ErrorKind.INVALID_REQUEST, "the archive " + Urls.redacted(archive) + " is not a file")
                        .hint("give a file, an http or https URL, or group:artifact:extension[:classifier]:version"));

        log.info(
                "The port names the archive by its path on this machine. Put its URL in \"urls\" before you share the port.");
        return new Fetched(file, List.of(file.toUri().toASCIIString()), null);
    }

    private Optional<Path> localFile(String archive) {
        try {
            return Optional.of(baseDir.resolve(archive).normalize()).filter(Files::isRegularFile);
        } catch (InvalidPathException e) {
            return Optional.empty();
        }
    }

    private static URI url(String text) {
        try {
            if (PinnedFile.URL.accepts(text)) {
                return new URI(text);
            }
        } catch (URISyntaxException e) {
            throw new PortException(ErrorKind.INVALID_REQUEST, Urls.redacted(text) + " is not a URL: " + e.getReason())
                    .hint("write a space as %20");
        }
        throw new PortException(ErrorKind.INVALID_REQUEST, "a port cannot hold the address " + Urls.redacted(text))
                .hint(
                        "leave the user and password out, and put them in a ",
                        Hint.Term.SERVER,
                        " of ",
                        Hint.Term.SETTINGS_FILE);
    }

    private Installed first(DerivationInput input, SourceKind source, List<? extends SourceEntry> entries, Path file) {
        PortException all =
                new PortException(ErrorKind.TOOL_FAILED, "could not install " + input.name() + " from its archive");
        for (SourceEntry entry : entries) {
            installer.adopt(input, source, entry, file);
            String label = entry instanceof BuildEntry build ? "building with " + build.system() : "unpacking";
            log.info(input.name() + ": " + label);
            try {
                return new Installed(installer.install(input, source, entry).prefix(), entry);
            } catch (PortException e) {
                if (e.kind() == ErrorKind.IO) {
                    throw e;
                }
                all.evidence(label + ": ", e.message());
            }
        }
        throw all.hint("pass what the build needs with ", Hint.option("buildOptions", "OPTION,OPTION"));
    }

    private static boolean isPrebuilt(Path top) throws IOException {
        return Files.isDirectory(top.resolve("include"))
                && BuildFiles.SYSTEMS.stream().noneMatch(file -> Files.exists(top.resolve(file.getKey())))
                && Trees.files(top).stream()
                        .noneMatch(file ->
                                file.toString().matches(".*[.](c|cc|cpp)") && !file.startsWith(top.resolve("share")));
    }

    /** The ways to build, those of the top folder first. */
    private static List<BuildEntry> builds(
            Path top, Fetched fetched, String sha512, List<String> options, String archive) {
        Map<String, BuildEntry> builds = new LinkedHashMap<>();
        for (String subfolder : List.of("", "build/cmake", "cmake", "build/meson", "src", "source", "lib")) {
            for (Map.Entry<String, String> file : BuildFiles.SYSTEMS) {
                if (Files.isRegularFile(top.resolve(subfolder).resolve(file.getKey()))) {
                    BuildEntry build = BuildEntry.ofArchive(
                            fetched.urls(),
                            fetched.coordinates(),
                            sha512,
                            file.getValue(),
                            subfolder.isEmpty() ? null : subfolder,
                            options);
                    builds.putIfAbsent(file.getValue(), build);
                }
            }
        }
        if (builds.isEmpty()) {
            throw new PortException(
                            ErrorKind.BAD_ARCHIVE,
                            Urls.redacted(archive) + " has no build file, and no prebuilt include folder")
                    .evidence("looked for "
                            + BuildFiles.SYSTEMS.stream().map(Map.Entry::getKey).collect(Collectors.joining(", ")))
                    .hint("install the library by hand, and start from there with ", Hint.option("prefix", "FOLDER"));
        }
        return List.copyOf(builds.values());
    }

    private Optional<String> version(Path top, String archive) {
        return Stream.of(top.toFile().getName(), archive.replaceAll("[?].*|.*[/\\\\]", ""))
                .flatMap(name -> VERSION.matcher(name).results())
                .map(found -> found.group(1))
                .findFirst()
                .or(() -> BuildFiles.version(top, machine));
    }
}
