package dev.nativeports.source.conda;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.PortException;
import dev.nativeports.diagnostic.Io;
import dev.nativeports.format.json.Json;
import dev.nativeports.format.json.JsonPaths;
import dev.nativeports.format.json.JsonValue;
import dev.nativeports.net.Download;
import dev.nativeports.net.Transport;
import dev.nativeports.process.Command;
import dev.nativeports.process.Commands;
import dev.nativeports.source.PackageClients;
import dev.nativeports.store.Hashes;
import dev.nativeports.store.Trees;
import java.io.IOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where a client keeps packages: in the folder that it was given, unless one of the user's own {@code pkgs_dirs} has them
 * already. No setting takes those away.
 */
final class PackageFolders {
    private static final String RECORD = "info/repodata_record.json";
    private static final int DEPTH = 8;

    private final Commands commands;
    private final Transport transport;
    private final Path program;
    private final Path scratch;
    private @Nullable List<Path> theirs;

    /** {@code scratch} is where the client ran. */
    PackageFolders(Commands commands, Transport transport, Path program, Path scratch) {
        this.commands = commands;
        this.transport = transport;
        this.program = program;
        this.scratch = scratch;
    }

    /** A package's file. If the user has cleaned it away and kept what was in it, it is fetched from where it came. */
    Path file(Download pinned) throws IOException {
        Predicate<Path> named =
                file -> file.endsWith(pinned.name() + ".conda") || file.endsWith(pinned.name() + ".tar.bz2");
        Optional<Path> found = contents(scratch.resolve(CondaProgram.PACKAGES)).stream()
                .filter(named)
                .findFirst();
        if (found.isEmpty()) {
            found = theirs().stream()
                    .filter(named)
                    .filter(file -> pinned.hash().endsWith(Hashes.sha256(file)))
                    .findFirst();
        }
        if (found.isPresent()) {
            return found.get();
        }
        String url = records(pinned.name())
                .flatMap(record -> Stream.ofNullable(record.stringOf("url")))
                .findFirst()
                .orElseThrow(() -> new PortException(
                                ErrorKind.DOWNLOAD_FAILED, program + " did not download " + pinned.name())
                        .hint("update it"));
        Path file = scratch.resolve(pinned.name());
        transport.download(URI.create(url), file);
        return file;
    }

    /** What the channel's index said of the user's unpacked packages of this {@code name-version-build}. */
    Stream<JsonValue> records(String name) {
        return theirs().stream()
                .filter(folder -> folder.endsWith(name))
                .map(folder -> folder.resolve(RECORD))
                .filter(Files::isRegularFile)
                .map(Json::tree);
    }

    private List<Path> theirs() {
        if (theirs == null) {
            String answer = PackageClients.check(
                    commands,
                    Command.of(program.toString(), "info", "--json").in(scratch),
                    "ask " + program + " for its folders");
            JsonValue info = Json.tree(answer.getBytes(StandardCharsets.UTF_8), "the answer of " + program);
            theirs = Stream.of("pkgs_dirs.*", "package cache.*")
                    .flatMap(key -> JsonPaths.texts(info, key).stream())
                    .flatMap(folder -> Io.get("list " + folder, () -> contents(scratch.resolve(folder))).stream())
                    .toList();
        }
        return theirs;
    }

    /** The files and the unpacked packages, which some versions keep below the channel's address. */
    private static List<Path> contents(Path top) throws IOException {
        List<Path> all = new ArrayList<>();
        List<Path> level = List.of(top);
        for (int depth = 0; depth < DEPTH; depth++) {
            List<Path> next = new ArrayList<>();
            for (Path folder : level) {
                next.addAll(Trees.children(folder));
            }
            all.addAll(next);
            level = next.stream()
                    .filter(path -> Files.isDirectory(path) && !Files.exists(path.resolve("info")))
                    .toList();
        }
        return all;
    }
}
