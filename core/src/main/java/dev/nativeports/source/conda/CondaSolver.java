package dev.nativeports.source.conda;

import dev.nativeports.diagnostic.ErrorKind;
import dev.nativeports.diagnostic.PortException;
import dev.nativeports.diagnostic.Urls;
import dev.nativeports.format.json.Json;
import dev.nativeports.format.json.JsonValue;
import dev.nativeports.platform.RuntimeLibraries;
import dev.nativeports.platform.Triplet;
import dev.nativeports.process.Command;
import dev.nativeports.process.Commands;
import dev.nativeports.source.Obstacle;
import dev.nativeports.source.PackageClients;
import dev.nativeports.store.Store;
import dev.nativeports.store.Trees;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Asks the user's conda client which packages a library needs. The answer does not depend on this machine's system,
 * processor or GPU. Only the channel's index is downloaded.
 */
public record CondaSolver(CondaClient client, Store store) {
    private static final String ANY = "99";
    private static final String NONE = "0";

    /**
     * The newest packages that fit. A build for GPUs is taken only if that version has no other.
     *
     * @throws PortException of the kind {@code NOT_FOUND} when nothing fits, {@code UNSUPPORTED} for musl,
     *     {@code TOOL_MISSING} with no client, and {@code DOWNLOAD_FAILED} when the client fails otherwise
     */
    public CondaClosure solve(CondaQuery query) {
        if (query.target().isMusl()) {
            throw new PortException(ErrorKind.UNSUPPORTED, "conda-forge has no packages for " + query.target())
                    .evidence(new Obstacle.ForGlibc(query.target()).text());
        }
        CondaClosure closure = solve(query, ANY);
        if (closure.packages().stream().noneMatch(SolvedPackage::isForGpu)) {
            return closure;
        }
        try {
            CondaClosure plain = solve(query, NONE);
            return plain.library().version().equals(closure.library().version()) ? plain : closure;
        } catch (PortException e) {
            // Whatever its kind: micromamba 2.9 may crash while it explains that nothing fits.
            client.log().debug("no build without a GPU: " + e.getMessage());
            return closure;
        }
    }

    private CondaClosure solve(CondaQuery query, String cuda) {
        Path program = client.program().orElseThrow(() -> {
            PortException failure = new PortException(ErrorKind.TOOL_MISSING, CondaClient.MISSING.text());
            CondaClient.MISSING.hints().forEach(failure::hint);
            return failure;
        });
        client.log().progress("solving " + subject(query) + " with " + program.getFileName());
        Commands.Result result = run(program, query, cuda);
        Optional<JsonValue> answer = answer(result, program);
        Optional<JsonValue> actions = answer.flatMap(top -> top.find("actions"));
        if (!result.ok() || actions.isEmpty()) {
            throw failure(query, program, result, answer);
        }
        // conda gives whole records only of what it would fetch, which with an empty package folder is everything.
        List<SolvedPackage> chosen =
                actions.get().itemsOf("FETCH").stream().map(SolvedPackage::read).toList();
        CondaClosure all = new CondaClosure(query.platform(), chosen);
        List<String> wanted = query.packages().stream()
                .map(spec -> CondaQuery.nameIn(spec).toLowerCase(Locale.ROOT))
                .toList();
        Stream<String> linked = actions.get().itemsOf("LINK").stream()
                .map(one -> one.require("name").string());
        for (String name : Stream.concat(wanted.stream(), linked).toList()) {
            if (all.find(name).isEmpty()) {
                throw new PortException(ErrorKind.DOWNLOAD_FAILED, program + " did not describe " + name)
                        .hint("update it, and check that its settings do not fix pkgs_dirs");
            }
        }
        return all.from(wanted, one -> query.target().isWindows() && RuntimeLibraries.CONDA_WINDOWS.has(one.name()));
    }

    private Commands.Result run(Path program, CondaQuery query, String cuda) {
        try {
            Path scratch = store.scratch("solve");
            try {
                Command command = Command.of(program.toString(), "create", "--dry-run", "--json", "--yes")
                        .and(List.of("--prefix", scratch.resolve("env").toString()))
                        .and(List.of("--override-channels", "--channel", client.channelName()))
                        .and(query.specs())
                        .in(scratch)
                        .env(
                                "CONDA_PKGS_DIRS",
                                Files.createDirectory(scratch.resolve("pkgs")).toString())
                        .env("CONDA_OVERRIDE_CUDA", cuda)
                        .within(PackageClients.DOWNLOAD_LIMIT);
                return client.commands().run(asOnTarget(command, query));
            } finally {
                Trees.delete(scratch);
            }
        } catch (IOException e) {
            throw PortException.io("make a folder in " + store.root(), e);
        }
    }

    /** Describes the newest system with the plainest processor, in place of this machine. */
    private static Command asOnTarget(Command command, CondaQuery query) {
        Triplet target = query.target();
        Command on = command.env("CONDA_SUBDIR", CondaClient.subdir(target))
                .env("CONDA_OVERRIDE_ARCHSPEC", target.gnuArchitecture());
        if (target.isLinux()) {
            return on.env("CONDA_OVERRIDE_LINUX", ANY + ".0")
                    .env("CONDA_OVERRIDE_GLIBC", Objects.requireNonNullElse(query.glibc(), "2." + ANY));
        }
        return on.env(target.isMac() ? "CONDA_OVERRIDE_OSX" : "CONDA_OVERRIDE_WIN", ANY);
    }

    private static Optional<JsonValue> answer(Commands.Result result, Path program) {
        try {
            return Optional.of(Json.tree(result.out().getBytes(StandardCharsets.UTF_8), "the answer of " + program))
                    .filter(JsonValue::isObject);
        } catch (PortException e) {
            // A client that fails early writes plain text, which the failure quotes.
            return Optional.empty();
        }
    }

    private static PortException failure(
            CondaQuery query, Path program, Commands.Result result, Optional<JsonValue> answer) {
        List<String> said = answer.stream()
                .flatMap(top -> Stream.concat(Stream.of(top), top.itemsOf("log_history").stream()))
                .flatMap(part -> Stream.ofNullable(part.stringOf("message")))
                .flatMap(String::lines)
                .toList();
        List<String> lines = (said.isEmpty() ? result.lastLines(15) : said)
                .stream()
                        .filter(line -> !line.isBlank())
                        .map(Urls::redacted)
                        .distinct()
                        .limit(20)
                        .toList();
        if (answer.filter(CondaSolver::isUnsolvable).isEmpty()) {
            return new PortException(ErrorKind.DOWNLOAD_FAILED, "could not solve " + subject(query))
                    .evidence(program + " exited with " + result.exitCode())
                    .evidence(lines);
        }
        return new PortException(ErrorKind.NOT_FOUND, CondaClient.CHANNEL + " has no " + subject(query))
                .evidence(lines)
                .hint("see what it has: " + program.getFileName() + " search -c " + CondaClient.CHANNEL + " "
                        + CondaQuery.nameIn(query.packages().get(0)));
    }

    /** mamba and micromamba list the problems, and conda names its exception. */
    private static boolean isUnsolvable(JsonValue answer) {
        String exception = Objects.requireNonNullElse(answer.stringOf("exception_name"), "");
        return answer.find("solver_problems").isPresent()
                || exception.matches(".*(PackagesNotFound|PackageNotFound|Unsatisfiable).*");
    }

    private static String subject(CondaQuery query) {
        boolean bounded = query.glibc() != null && query.target().isLinux();
        return String.join(", ", query.specs()) + " for " + query.platform()
                + (bounded ? " with glibc " + query.glibc() : "");
    }
}
