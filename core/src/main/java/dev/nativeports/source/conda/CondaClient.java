package dev.nativeports.source.conda;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.Log;
import dev.nativeports.api.Message;
import dev.nativeports.api.PortException;
import dev.nativeports.net.Download;
import dev.nativeports.net.Transport;
import dev.nativeports.platform.Triplet;
import dev.nativeports.process.Command;
import dev.nativeports.process.Commands;
import dev.nativeports.process.Machine;
import dev.nativeports.secret.Urls;
import dev.nativeports.source.InstallObstacle;
import dev.nativeports.source.PackageClients;
import dev.nativeports.store.Hashes;
import dev.nativeports.store.Store;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The user's own conda client, so that its mirrors and credentials apply. */
public final class CondaClient {
    static final String CHANNEL = "conda-forge";
    static final List<String> PROGRAMS = List.of("micromamba", "mamba", "conda");
    static final InstallObstacle MISSING = new InstallObstacle.NoClient(
            PROGRAMS, List.of(Message.of("install micromamba, a single program that needs no root")));

    /** A version of a virtual package that meets any minimum. */
    static final String ANY = "99";

    static final String PACKAGES = "pkgs";
    private static final Duration LONGEST_INDEX_AGE = Duration.ofHours(1);

    private final Commands commands;
    private final Machine machine;
    private final Log log;
    private final Store store;
    private final Transport transport;
    private final Triplet host;
    private final @Nullable CondaChannel channel;

    /**
     * @param channel when present, it serves the packages, and the client is needed only for solving
     */
    public CondaClient(
            Commands commands, Store store, Transport transport, Triplet host, @Nullable CondaChannel channel) {
        this.commands = commands;
        this.machine = commands.machine();
        this.log = commands.log();
        this.store = store;
        this.transport = transport;
        this.host = host;
        this.channel = channel;
    }

    Triplet host() {
        return host;
    }

    /** Whether packages can be downloaded, from a channel of the user's own or by a client. */
    boolean canDownload() {
        return channel != null || program().isPresent();
    }

    /** The folder of the user's channel, if that is on this machine. */
    Optional<Path> localChannel() {
        return Optional.ofNullable(channel).flatMap(CondaChannel::folder);
    }

    boolean worksOffline() {
        return channel != null && channel.isLocal();
    }

    Commands commands() {
        return commands;
    }

    /** {@code scratch} is where {@code program} ran. */
    PackageFolders packageFolders(Path program, Path scratch) {
        return new PackageFolders(commands, transport, program, scratch);
    }

    /** The channel as a client's command line names it. */
    public String channelName() {
        return channel == null ? CHANNEL : channel.base();
    }

    public Optional<Path> program() {
        // An activated shell has a function in place of the program, and the program's path in a variable.
        return PROGRAMS.stream()
                .flatMap(name -> machine.which(name).stream())
                .findFirst()
                .or(() -> Stream.of("MAMBA_EXE", "CONDA_EXE")
                        .flatMap(name -> machine.env(name).stream())
                        .map(Path::of)
                        .filter(machine::isFile)
                        .findFirst());
    }

    /** Downloads packages, each given with its {@code name=version=build}, and returns their files in the same order. */
    List<Path> download(Map<Download, String> specs, Triplet target, Path scratch) throws IOException {
        if (channel != null) {
            List<Path> files = new ArrayList<>();
            for (Download pinned : specs.keySet()) {
                files.add(channel.download(pinned, subdir(target), scratch));
            }
            return files;
        }
        Path client = program().orElseThrow(() -> new PortException(ErrorKind.TOOL_MISSING, MISSING.text()));
        String all = String.join(", ", specs.values());
        log.progress("downloading " + all + " with " + client.getFileName());
        Command command = create(client, target, null, scratch)
                .and(List.of("--quiet", "--no-deps", "--download-only"))
                .and(List.copyOf(specs.values()));
        PackageClients.check(commands, command, "download " + all + " from " + CHANNEL);
        PackageFolders folders = packageFolders(client, scratch);
        List<Path> files = new ArrayList<>();
        for (Download pinned : specs.keySet()) {
            files.add(folders.file(pinned));
        }
        return files;
    }

    /**
     * The start of a command that makes an environment in an empty folder. The client is told of the newest system with the
     * plainest processor and a GPU, in place of this machine.
     *
     * @param glibc the system's, where it is not to be the newest
     */
    Command create(Path client, Triplet target, @Nullable String glibc, Path scratch) throws IOException {
        shareIndex(Files.createDirectory(scratch.resolve(PACKAGES)));
        Command command = Command.of(
                        client.toString(),
                        "create",
                        "--yes",
                        "--prefix",
                        scratch.resolve("env").toString())
                .and(List.of("--override-channels", "--channel", channelName()))
                .in(scratch)
                // The variable is a list, so a comma in an absolute path would part it.
                .env("CONDA_PKGS_DIRS", PACKAGES)
                .env(
                        "CONDA_LOCAL_REPODATA_TTL",
                        Long.toString(sinceTheBuildBegan().toSeconds() + 2))
                .env("CONDA_REGISTER_ENVS", "false")
                .env("CONDA_SUBDIR", subdir(target))
                .env("CONDA_OVERRIDE_ARCHSPEC", target.gnuArchitecture())
                .env("CONDA_OVERRIDE_CUDA", ANY)
                .within(PackageClients.DOWNLOAD_LIMIT);
        return target.isLinux()
                ? command.env("CONDA_OVERRIDE_LINUX", ANY + ".0")
                        .env("CONDA_OVERRIDE_GLIBC", Objects.requireNonNullElse(glibc, "2." + ANY))
                : command.env(target.isMac() ? "CONDA_OVERRIDE_OSX" : "CONDA_OVERRIDE_WIN", ANY);
    }

    /** The client keeps the channel's index in the cache, and takes what this build has fetched as current. */
    private void shareIndex(Path packages) {
        if (!Urls.withoutSecrets(channelName()).equals(channelName())) {
            // The client writes the channel's address into its index.
            return;
        }
        Path index = store.root()
                .resolve("conda-index-v1")
                .resolve(Hashes.sha256(channelName()).substring(0, 20));
        try {
            store.markUsed(index);
            Files.createSymbolicLink(
                    packages.resolve("cache"), Files.createDirectories(index).toAbsolutePath());
        } catch (IOException e) {
            log.debug("the client fetches its index for this call alone: " + e);
        }
    }

    private Duration sinceTheBuildBegan() {
        Duration age =
                Duration.between(machine.session().start(), Instant.now()).abs();
        return age.compareTo(LONGEST_INDEX_AGE) < 0 ? age : LONGEST_INDEX_AGE;
    }

    static String subdir(Triplet triplet) {
        return (triplet.isWindows() ? "win" : triplet.system()) + "-"
                + switch (triplet.architecture()) {
                    case "x64" -> "64";
                    case "x86" -> "32";
                    case "arm64" -> triplet.isLinux() ? "aarch64" : "arm64";
                    default -> triplet.architecture();
                };
    }
}
