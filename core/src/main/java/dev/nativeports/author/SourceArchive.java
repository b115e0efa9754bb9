package dev.nativeports.author;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.Hint;
import dev.nativeports.api.Log;
import dev.nativeports.api.PortException;
import dev.nativeports.derive.input.DerivationInput;
import dev.nativeports.derive.input.LibraryOrigin;
import dev.nativeports.format.archive.Archives;
import dev.nativeports.net.Transport;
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
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Pins an archive of source code or binaries, and installs it. */
public final class SourceArchive {
    private final TrialBuilds builds;
    private final Transport transport;
    private final Store store;
    private final Path baseDir;
    private final Log log;

    public SourceArchive(TrialBuilds builds, Transport transport, Store store, Path baseDir, Log log) {
        this.builds = builds;
        this.transport = transport;
        this.store = store;
        this.baseDir = baseDir;
        this.log = log;
    }

    /** An archive's file, and the URLs or the Maven coordinates by which a portfile names it. */
    private record Fetched(
            Path file, List<String> urls, @Nullable String coordinates) {}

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
                        : TrialBuilds.ways(
                                top,
                                (system, subfolder) -> BuildEntry.ofArchive(
                                        fetched.urls(), fetched.coordinates(), sha512, system, subfolder, options));
                if (entries.isEmpty()) {
                    throw TrialBuilds.noBuildFile(
                            Urls.redacted(archive) + " has no build file, and no prebuilt include folder");
                }
                List<String> names = List.of(top.toFile().getName(), archive.replaceAll("[?].*|.*[/\\\\]", ""));
                return builds.install(
                        input,
                        prebuilt ? ArchiveSource.KIND : BuildSource.KIND,
                        entries,
                        new TrialBuilds.Code("its archive", top, names, file));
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

    private static boolean isPrebuilt(Path top) throws IOException {
        return Files.isDirectory(top.resolve("include"))
                && BuildFiles.SYSTEMS.stream().noneMatch(file -> Files.exists(top.resolve(file.getKey())))
                && Trees.files(top).stream()
                        .noneMatch(file ->
                                file.toString().matches(".*[.](c|cc|cpp)") && !file.startsWith(top.resolve("share")));
    }
}
