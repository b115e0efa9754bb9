package dev.nativeports.source.conda;

import dev.nativeports.diagnostic.ErrorKind;
import dev.nativeports.diagnostic.Log;
import dev.nativeports.diagnostic.PortException;
import dev.nativeports.platform.Triplet;
import dev.nativeports.process.Command;
import dev.nativeports.process.Commands;
import dev.nativeports.process.Machine;
import dev.nativeports.source.Obstacle;
import dev.nativeports.source.PackageClients;
import dev.nativeports.store.Trees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The user's own conda client, so that its mirrors and credentials apply.
 *
 * @param channel when present, it serves the packages, and the client is needed only for solving
 */
public record CondaClient(
        Machine machine,
        Commands commands,
        Triplet host,
        @Nullable CondaChannel channel,
        Log log) {
    static final String CHANNEL = "conda-forge";
    static final List<String> PROGRAMS = List.of("micromamba", "mamba", "conda");
    static final Obstacle MISSING =
            new Obstacle.NoClient(PROGRAMS, List.of("install micromamba, a single program that needs no root"));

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

    /** Downloads packages, given as {@code name=version=build}, and returns their files in the same order. */
    List<Path> download(List<String> specs, Triplet target, Path scratch) throws IOException {
        Path client = program().orElseThrow(() -> new PortException(ErrorKind.TOOL_MISSING, MISSING.text()));
        log.progress("downloading " + String.join(", ", specs) + " with " + client.getFileName());
        Path packages = Files.createDirectory(scratch.resolve("pkgs"));
        Path prefix = scratch.resolve("env");
        Command command = Command.of(client.toString(), "create", "--yes", "--quiet", "--prefix", prefix.toString())
                .and(List.of("--override-channels", "--channel", CHANNEL, "--no-deps", "--download-only"))
                .and(specs)
                .in(scratch)
                .env("CONDA_PKGS_DIRS", packages.toString())
                .env("CONDA_SUBDIR", subdir(target))
                .env("CONDA_REGISTER_ENVS", "false")
                .within(PackageClients.DOWNLOAD_LIMIT);
        if (!subdir(target).equals(subdir(host))) {
            // The solver would judge another platform's packages by this machine's system.
            command = command.env("CONDA_OVERRIDE_GLIBC", "2.99");
            command = target.isMac() ? command.env("CONDA_OVERRIDE_OSX", "99") : command;
        }
        PackageClients.check(commands, command, "download " + String.join(", ", specs) + " from " + CHANNEL);
        // Where a client keeps the files differs between versions.
        List<Path> files = Trees.files(packages);
        return specs.stream()
                .map(spec -> spec.replace('=', '-'))
                .map(name -> files.stream()
                        .filter(file -> file.endsWith(name + ".conda") || file.endsWith(name + ".tar.bz2"))
                        .findFirst()
                        .orElseThrow(
                                () -> new PortException(ErrorKind.DOWNLOAD_FAILED, client + " did not download " + name)
                                        .hint("update it, and check that its settings do not fix pkgs_dirs")))
                .toList();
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
