package dev.nativeports.source.conda;

import dev.nativeports.api.PortException;
import dev.nativeports.format.json.Json;
import dev.nativeports.format.json.JsonValue;
import dev.nativeports.net.Download;
import dev.nativeports.platform.Triplet;
import dev.nativeports.process.Command;
import dev.nativeports.process.Commands;
import dev.nativeports.source.PackageClients;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** conda, mamba or micromamba, which share a command line. */
final class CondaProgram implements ClientProgram {
    static final String PACKAGES = "pkgs";

    private final ClientAccess access;

    CondaProgram(ClientAccess access) {
        this.access = access;
    }

    @Override
    public Path path() {
        return access.program();
    }

    @Override
    public List<SolvedPackage> solve(CondaQuery query, SolveSettings settings, Path scratch) throws IOException {
        Commands.Result result = access.commands()
                .run(create(query.target(), query.glibc(), settings, scratch)
                        .and(List.of("--dry-run", "--json"))
                        .and(query.specs())
                        .env(ChannelIndexCheck.LOG_LEVEL, ChannelIndexCheck.INFO));
        Optional<JsonValue> answer = answer(result);
        answer.ifPresent(top -> ChannelIndexCheck.require(top, CondaClient.subdir(query.target()), access));
        JsonValue actions = answer.flatMap(top -> top.find("actions"))
                .filter(found -> result.ok())
                .orElseThrow(() -> failure(query, result, answer));
        PackageFolders folders = folders(scratch);
        Map<String, SolvedPackage> chosen = new LinkedHashMap<>();
        for (String step : List.of("FETCH", "LINK")) {
            for (JsonValue record : actions.itemsOf(step)) {
                chosen.computeIfAbsent(
                        record.require("name").string(),
                        name -> SolvedPackage.read(
                                whole(record, folders).orElseThrow(() -> SolveErrors.undescribed(path(), name))));
            }
        }
        return List.copyOf(chosen.values());
    }

    @Override
    public List<Path> download(Map<Download, String> specs, Triplet target, Path scratch) throws IOException {
        String all = String.join(", ", specs.values());
        access.commands().log().progress("downloading " + all + " with " + path().getFileName());
        Command command = create(target, null, SolveSettings.NEWEST, scratch)
                .and(List.of("--quiet", "--no-deps", "--download-only"))
                .and(List.copyOf(specs.values()));
        PackageClients.check(access.commands(), command, "download " + all + " from " + CondaClient.CHANNEL);
        PackageFolders folders = folders(scratch);
        List<Path> files = new ArrayList<>();
        for (Download pinned : specs.keySet()) {
            files.add(folders.file(pinned));
        }
        return files;
    }

    /** The start of a command that makes an environment in an empty folder. */
    private Command create(Triplet target, @Nullable String glibc, SolveSettings settings, Path scratch)
            throws IOException {
        shareIndex(Files.createDirectory(scratch.resolve(PACKAGES)));
        Command command = Command.of(
                        path().toString(),
                        "create",
                        "--yes",
                        "--prefix",
                        scratch.resolve("env").toString())
                .and(List.of("--override-channels", "--channel", access.channelName()))
                .in(scratch)
                // The variable is a list, so a comma in an absolute path would part it.
                .env("CONDA_PKGS_DIRS", PACKAGES)
                .env(
                        "CONDA_LOCAL_REPODATA_TTL",
                        Long.toString(access.indexes().allowedAge().toSeconds()))
                .env("CONDA_REGISTER_ENVS", "false")
                .env("CONDA_SUBDIR", CondaClient.subdir(target))
                .env("CONDA_OVERRIDE_ARCHSPEC", target.gnuArchitecture())
                .env("CONDA_OVERRIDE_CUDA", settings.gpu() ? SolveSettings.ANY : "0")
                .within(PackageClients.DOWNLOAD_LIMIT);
        if (settings.avoided() != null) {
            // A pin binds a package only if it is needed.
            String pin = settings.avoided() + SolveSettings.NO_VERSION;
            command = command.env(Map.of("CONDA_PINNED_PACKAGES", pin, "MAMBA_PINNED_PACKAGES", pin));
        }
        if (target.isLinux()) {
            return command.env("CONDA_OVERRIDE_LINUX", SolveSettings.ANY + ".0")
                    .env("CONDA_OVERRIDE_GLIBC", SolveSettings.glibcOrNewest(glibc));
        }
        return target.isMac()
                ? command.env("CONDA_OVERRIDE_OSX", settings.macos())
                : command.env("CONDA_OVERRIDE_WIN", SolveSettings.ANY);
    }

    private void shareIndex(Path packages) {
        access.indexes().folder(access.channelName()).ifPresent(index -> {
            try {
                Files.createSymbolicLink(packages.resolve("cache"), index);
            } catch (IOException e) {
                access.commands().log().debug("the client cannot be led to the cached index: " + e);
            }
        });
    }

    private PackageFolders folders(Path scratch) {
        return new PackageFolders(access.commands(), access.transport(), path(), scratch);
    }

    /** conda gives whole records only of what it would fetch. The others lie beside what the user has unpacked. */
    private static Optional<JsonValue> whole(JsonValue linked, PackageFolders folders) {
        return Optional.of(linked)
                .filter(record -> record.find("sha256").isPresent())
                .or(() -> folders.records(String.valueOf(linked.stringOf("dist_name")))
                        .filter(record -> Objects.equals(record.stringOf("subdir"), linked.stringOf("platform")))
                        .findFirst());
    }

    private Optional<JsonValue> answer(Commands.Result result) {
        try {
            return Optional.of(Json.tree(result.out().getBytes(StandardCharsets.UTF_8), "the answer of " + path()))
                    .filter(JsonValue::isObject);
        } catch (PortException e) {
            // A client that fails early writes plain text, which the failure quotes.
            return Optional.empty();
        }
    }

    private PortException failure(CondaQuery query, Commands.Result result, Optional<JsonValue> answer) {
        List<String> logged = answer.stream()
                .flatMap(top -> Stream.concat(Stream.of(top), top.itemsOf("log_history").stream()))
                .filter(part -> !ChannelIndexCheck.INFO.equals(part.stringOf("level")))
                .flatMap(part -> Stream.ofNullable(part.stringOf("message")))
                .flatMap(String::lines)
                .toList();
        List<String> said = logged.isEmpty() ? result.lastLines(15) : logged;
        return answer.filter(CondaProgram::isUnsolvable).isPresent()
                ? SolveErrors.nothingFits(query, access, said)
                : SolveErrors.failed(query, path(), result.exitCode(), said);
    }

    /** mamba and micromamba list the problems, and conda names its exception. */
    private static boolean isUnsolvable(JsonValue answer) {
        String exception = Objects.requireNonNullElse(answer.stringOf("exception_name"), "");
        return answer.find("solver_problems").isPresent()
                || exception.matches(".*(PackagesNotFound|PackageNotFound|Unsatisfiable).*");
    }
}
