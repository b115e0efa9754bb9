package dev.nativeports.author;

import dev.nativeports.derive.Clues;
import dev.nativeports.derive.Delivery;
import dev.nativeports.derive.InstallProvenance;
import dev.nativeports.derive.TrialInstaller;
import dev.nativeports.diagnostic.ErrorKind;
import dev.nativeports.diagnostic.Log;
import dev.nativeports.diagnostic.PortException;
import dev.nativeports.diagnostic.Urls;
import dev.nativeports.format.archive.Archives;
import dev.nativeports.net.Transport;
import dev.nativeports.port.portfile.SourceKind;
import dev.nativeports.process.Machine;
import dev.nativeports.source.PinnedFile;
import dev.nativeports.source.archive.ArchiveSource;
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

/** Pins an archive, works out how it is built, and installs it into the cache so that the result can be studied. */
public record SourceArchive(
        TrialInstaller installer, Transport transport, Machine machine, Store store, Path baseDir, Log log) {
    private static final Pattern VERSION = Pattern.compile("(?:^|[-_:v])([0-9]+(?:[.][0-9]+)+)");

    private record Installed(Path prefix, Map<String, Object> entry) {}

    /** Installs by the first entry that works. */
    Delivery install(Clues clues, String archive, List<String> options) {
        try {
            Path scratch = store.scratch("new");
            try {
                Map<String, Object> pin = new LinkedHashMap<>();
                Path file = fetch(archive, scratch.resolve("download"), pin);
                pin.put("sha512", Hashes.sha512(file));
                Archives.unpack(file, scratch.resolve("files"));
                Path top = Archives.content(scratch.resolve("files"));
                boolean prebuilt = isPrebuilt(top);
                String platform =
                        clues.triplet().architecture() + "-" + clues.triplet().system();
                List<Map<String, Object>> entries =
                        prebuilt ? List.of(Map.of("platform", platform)) : builds(top, options, archive);
                SourceKind source = prebuilt ? ArchiveSource.KIND : BuildSource.KIND;
                Installed installed = first(clues, source, entries, pin, file);
                return new Delivery(
                        installed.prefix(),
                        List.of(),
                        Map.of(source.id(), List.of(installed.entry())),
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

    private Path fetch(String archive, Path target, Map<String, Object> pin) {
        if (archive.matches("(?s)(https?|file):/.*")) {
            URI url = url(archive);
            pin.put("urls", List.of(url.toString()));
            transport.download(url, target);
            return target;
        }
        if (PinnedFile.COORDINATES.accepts(archive)) {
            pin.put("coordinates", archive);
            return transport.artifact(archive);
        }
        Path file = localFile(archive)
                .orElseThrow(() -> new PortException(
                                ErrorKind.INVALID_REQUEST, "the archive " + Urls.redacted(archive) + " is not a file")
                        .hint("give a file, an http or https URL, or group:artifact:extension[:classifier]:version"));
        pin.put("urls", List.of(file.toUri().toASCIIString()));
        log.info(
                "The port names the archive by its path on this machine. Put its URL in \"urls\" before you share the port.");
        return file;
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
                .hint("leave the user and password out, and put them in a <server> of settings.xml");
    }

    private Installed first(
            Clues clues, SourceKind source, List<Map<String, Object>> entries, Map<String, Object> pin, Path file) {
        PortException all =
                new PortException(ErrorKind.TOOL_FAILED, "could not install " + clues.name() + " from its archive");
        for (Map<String, Object> how : entries) {
            Map<String, Object> entry = new LinkedHashMap<>(pin);
            entry.putAll(how);
            installer.adopt(clues, source, entry, file);
            String label = source.equals(BuildSource.KIND) ? "building with " + how.get("system") : "unpacking";
            log.info(clues.name() + ": " + label);
            try {
                return new Installed(installer.install(clues, source, entry).prefix(), entry);
            } catch (PortException e) {
                if (e.kind() == ErrorKind.IO) {
                    throw e;
                }
                all.evidence(label + ": " + e.getMessage());
            }
        }
        throw all.hint("pass what the build needs with -Dnativeports.buildOptions=OPTION,OPTION");
    }

    private static boolean isPrebuilt(Path top) throws IOException {
        return Files.isDirectory(top.resolve("include"))
                && BuildFiles.SYSTEMS.stream().noneMatch(file -> Files.exists(top.resolve(file.getKey())))
                && Trees.files(top).stream()
                        .noneMatch(file ->
                                file.toString().matches(".*[.](c|cc|cpp)") && !file.startsWith(top.resolve("share")));
    }

    /** The ways to build, those of the top folder first. */
    private static List<Map<String, Object>> builds(Path top, List<String> options, String archive) {
        Map<String, Map<String, Object>> builds = new LinkedHashMap<>();
        for (String subfolder : List.of("", "build/cmake", "cmake", "build/meson", "src", "source", "lib")) {
            for (Map.Entry<String, String> file : BuildFiles.SYSTEMS) {
                if (Files.isRegularFile(top.resolve(subfolder).resolve(file.getKey()))) {
                    Map<String, Object> build = new LinkedHashMap<>(Map.of("system", file.getValue()));
                    if (!subfolder.isEmpty()) {
                        build.put("subfolder", subfolder);
                    }
                    if (!options.isEmpty()) {
                        build.put("options", options);
                    }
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
                    .hint("install the library by hand, and start from there with -Dnativeports.prefix=FOLDER");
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
