package dev.nativeports.source.conda;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.Hint;
import dev.nativeports.api.PortException;
import dev.nativeports.format.json.Json;
import dev.nativeports.format.json.JsonPaths;
import dev.nativeports.format.json.JsonValue;
import dev.nativeports.net.Download;
import dev.nativeports.platform.Triplet;
import dev.nativeports.process.Command;
import dev.nativeports.process.Commands;
import dev.nativeports.secret.Urls;
import dev.nativeports.source.PackageClients;
import java.io.IOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/**
 * pixi. It unpacks packages as they arrive and keeps no file whose hash could be checked, so it only says where the
 * channel is, and the files are downloaded from there.
 */
final class PixiProgram implements ClientProgram {
    private static final String UNSOLVABLE = "Cannot solve the request";

    private final ClientAccess access;

    PixiProgram(ClientAccess access) {
        this.access = access;
    }

    @Override
    public Path path() {
        return access.program();
    }

    @Override
    public List<SolvedPackage> solve(CondaQuery query, SolveSettings settings, Path scratch) throws IOException {
        Commands.Result result =
                access.commands().run(lock(PixiManifest.of(query, settings, access.channelName()), scratch));
        if (result.ok()) {
            return lockFile(scratch).packages();
        }
        // pixi draws a tree around its message, and wraps the lines.
        List<String> said = result.err()
                .lines()
                .map(line -> line.replaceFirst("^(Error:)?[\\s\\P{ASCII}]*", ""))
                .toList();
        throw String.join(" ", said).contains(UNSOLVABLE)
                ? SolveErrors.nothingFits(query, access, said)
                : SolveErrors.failed(query, path(), result.exitCode(), said);
    }

    @Override
    public List<Path> download(Map<Download, String> specs, Triplet target, Path scratch) throws IOException {
        List<CondaChannel> places = places(target, scratch);
        List<Path> files = new ArrayList<>();
        for (Download pinned : specs.keySet()) {
            try {
                files.add(CondaChannel.download(places, pinned, CondaClient.subdir(target), scratch));
            } catch (PortException e) {
                throw e.kind() == ErrorKind.DOWNLOAD_FAILED
                        ? e.hint(
                                "pixi only names the address, so the credentials and the proxy are those of ",
                                Hint.Term.SETTINGS_FILE)
                        : e;
            }
        }
        return files;
    }

    /** Where pixi would download from. Locking a workspace that asks for nothing needs no network. */
    private List<CondaChannel> places(Triplet target, Path scratch) throws IOException {
        String purpose = "ask " + path() + " where " + CondaClient.CHANNEL + " is";
        Commands commands = access.commands();
        PackageClients.check(commands, lock(PixiManifest.empty(access.channelName(), target), scratch), purpose);
        String answer = PackageClients.check(commands, command(scratch, "config", "list", "--json"), purpose);
        JsonValue settings = Json.tree(answer.getBytes(StandardCharsets.UTF_8), "the answer of " + path());
        List<String> addresses = mirrored(lockFile(scratch).channel(), settings);
        List<CondaChannel> places = addresses.stream()
                .filter(address -> address.matches("(https?|file):/\\S+"))
                .map(address -> new CondaChannel(URI.create(address), access.transport(), commands.log()))
                .toList();
        if (places.isEmpty()) {
            throw new PortException(
                            ErrorKind.DOWNLOAD_FAILED,
                            "pixi has no http, https or file address for " + CondaClient.CHANNEL)
                    .evidence(addresses.stream().map(Urls::redacted).toList())
                    .hint("add one to its mirrors, or name one with ", Hint.option("condaChannel", "URL"));
        }
        return places;
    }

    /** The mirrors of the longest address that the channel's begins with replace it. */
    private static List<String> mirrored(String channel, JsonValue settings) {
        return settings.find("mirrors").stream()
                .flatMap(mirrors -> JsonPaths.members(mirrors).entrySet().stream())
                .filter(entry -> asFolder(channel).startsWith(asFolder(entry.getKey())))
                .max(Comparator.comparing(entry -> entry.getKey().length()))
                .map(entry -> entry.getValue().items().stream()
                        .map(mirror -> asFolder(mirror.string())
                                + asFolder(channel)
                                        .substring(asFolder(entry.getKey()).length()))
                        .toList())
                .orElse(List.of(channel));
    }

    private static String asFolder(String address) {
        return address.endsWith("/") ? address : address + "/";
    }

    private Command lock(String manifest, Path scratch) throws IOException {
        Path file = Files.writeString(scratch.resolve(PixiManifest.FILE), manifest);
        return command(scratch, "lock", "--manifest-path", file.toString());
    }

    private PixiLockFile lockFile(Path scratch) throws IOException {
        return new PixiLockFile(Files.readString(scratch.resolve(PixiLockFile.FILE)), path());
    }

    /** The build may itself be a task of the user's workspace, whose variables must not apply to this one. */
    private Command command(Path scratch, String... arguments) {
        Path cache = access.indexes().folder(access.channelName()).orElse(scratch);
        return Command.of(path().toString())
                .and(List.of(arguments))
                .in(scratch)
                .env("PIXI_CACHE_DIR", cache.resolve("pixi").toString())
                .env(Map.of("PIXI_NO_INSTALL", "true", "PIXI_COLOR", "never", "PIXI_NO_PROGRESS", "true"))
                .env(Map.of("PIXI_FROZEN", "", "PIXI_LOCKED", "", "PIXI_IN_SHELL", "", "PIXI_PROJECT_MANIFEST", ""))
                .within(PackageClients.DOWNLOAD_LIMIT);
    }
}
