package dev.nativeports.source;

import dev.nativeports.diagnostic.ErrorKind;
import dev.nativeports.diagnostic.PortException;
import dev.nativeports.net.Download;
import dev.nativeports.platform.Triplet;
import dev.nativeports.port.portfile.SourcesSpec;
import dev.nativeports.process.Command;
import dev.nativeports.process.Machine;
import dev.nativeports.store.Trees;
import dev.nativeports.toolchain.Services;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Gets conda-forge's package files through the user's own client, so that its mirrors and credentials apply. */
final class CondaSupply implements Supply {
    private static final String CHANNEL = "conda-forge";

    private final Services services;
    private final String subdir;
    private final Map<Download, String> specs = new LinkedHashMap<>();

    CondaSupply(Services services, EntryFields fields, String platform, List<SourcesSpec.CondaPackage> packages) {
        this.services = services;
        this.subdir = subdir(Triplet.parse(
                fields.matching("platform", platform, "\\w+-\\w+", "an architecture and a system, such as x64-linux")));
        for (SourcesSpec.CondaPackage pinned : packages) {
            String spec =
                    fields.matching("spec", pinned.spec(), "\\w[\\w.-]*=[\\w.+!]+=[\\w.+]+", "name=version=build");
            String[] parts = spec.split("=", -1);
            String purl = "pkg:conda/" + parts[0] + "@" + parts[1] + "?build=" + parts[2] + "&channel=" + CHANNEL;
            specs.put(new Download(String.join("-", parts), purl, fields.hash("sha256", pinned.sha256())), spec);
        }
    }

    @Override
    public Optional<List<Download>> known() {
        return Optional.of(List.copyOf(specs.keySet()));
    }

    @Override
    public Optional<Obstacle> missingClient() {
        return client().isPresent()
                ? Optional.empty()
                : Optional.of(new Obstacle(
                        "none of micromamba, mamba and conda is on the PATH",
                        "install micromamba, a single program that needs no root"));
    }

    @Override
    public List<Path> fetch(List<Download> wanted, Path scratch) throws IOException {
        Path client = client().orElseThrow(() ->
                new PortException(ErrorKind.TOOL_MISSING, "none of micromamba, mamba and conda is on the PATH"));
        List<String> names = wanted.stream()
                .map(download -> Objects.requireNonNull(specs.get(download)))
                .toList();
        services.log().progress("downloading " + String.join(", ", names) + " with " + client.getFileName());
        Path packages = Files.createDirectory(scratch.resolve("pkgs"));
        List<String> arguments = new ArrayList<>(List.of(
                client.toString(),
                "create",
                "--yes",
                "--quiet",
                "--prefix",
                scratch.resolve("env").toString(),
                "--override-channels",
                "--channel",
                CHANNEL,
                "--no-deps",
                "--download-only"));
        arguments.addAll(names);
        Command command = Command.of(arguments)
                .in(scratch)
                .env("CONDA_PKGS_DIRS", packages.toString())
                .env("CONDA_SUBDIR", subdir)
                .env("CONDA_REGISTER_ENVS", "false")
                .within(PackageClients.DOWNLOAD_LIMIT);
        if (!subdir.equals(subdir(services.toolchains().host()))) {
            // The solver would judge another platform's packages by this machine's C library.
            command = command.env("CONDA_OVERRIDE_GLIBC", "2.99");
        }
        PackageClients.check(services, command, "download " + String.join(", ", names) + " from " + CHANNEL);
        // Where a client keeps the files differs between versions.
        List<Path> files = Trees.files(packages);
        return wanted.stream()
                .map(download -> files.stream()
                        .filter(file -> file.endsWith(download.name() + ".conda")
                                || file.endsWith(download.name() + ".tar.bz2"))
                        .findFirst()
                        .orElseThrow(() -> new PortException(
                                        ErrorKind.DOWNLOAD_FAILED, client + " did not download " + download.name())
                                .hint("update it, and check that its settings do not fix pkgs_dirs")))
                .toList();
    }

    private Optional<Path> client() {
        Machine machine = services.machine();
        // An activated shell has a function in place of the program, and the program's path in a variable.
        return Stream.of("micromamba", "mamba", "conda")
                .flatMap(name -> machine.which(name).stream())
                .findFirst()
                .or(() -> Stream.of("MAMBA_EXE", "CONDA_EXE")
                        .flatMap(name -> machine.env(name).stream())
                        .map(Path::of)
                        .filter(machine::isFile)
                        .findFirst());
    }

    private static String subdir(Triplet triplet) {
        return (triplet.isWindows() ? "win" : triplet.system()) + "-"
                + switch (triplet.architecture()) {
                    case "x64" -> "64";
                    case "x86" -> "32";
                    case "arm64" -> triplet.isLinux() ? "aarch64" : "arm64";
                    default -> triplet.architecture();
                };
    }
}
