package dev.nativeports.source.conda;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.Log;
import dev.nativeports.api.PortException;
import dev.nativeports.diagnostic.Io;
import dev.nativeports.format.json.Json;
import dev.nativeports.format.json.JsonValue;
import dev.nativeports.platform.RuntimeLibraries;
import dev.nativeports.platform.Target;
import dev.nativeports.platform.Triplet;
import dev.nativeports.process.Commands;
import dev.nativeports.secret.Urls;
import dev.nativeports.source.InstallObstacle;
import dev.nativeports.store.Store;
import dev.nativeports.store.Trees;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Asks the user's conda client which packages a library needs. The answer does not depend on this machine's system,
 * processor or GPU. Only the channel's index is downloaded.
 */
public final class CondaSolver {

    private static final String NONE = "0";
    private static final List<String> PINS = List.of("CONDA_PINNED_PACKAGES", "MAMBA_PINNED_PACKAGES");

    private final CondaClient client;
    private final Store store;
    private final Log log;

    public CondaSolver(CondaClient client, Store store, Log log) {
        this.client = client;
        this.store = store;
        this.log = log;
    }

    /** The channel that the answers come from. */
    public String channelName() {
        return client.channelName();
    }

    public boolean worksOffline() {
        return client.worksOffline();
    }

    /**
     * The newest packages that fit. A build for a newer macOS than ours, or with a dependency that is not free, is taken only
     * if that version has no other. The library is the build for GPUs if the query asks for one, and otherwise that for the
     * CPU, even if only an older version has it.
     *
     * @throws PortException of the kind {@code NOT_FOUND} when nothing fits, {@code UNSUPPORTED} for musl,
     *     {@code TOOL_MISSING} with no client, and {@code DOWNLOAD_FAILED} when the client fails otherwise
     */
    public CondaClosure solve(CondaQuery query) {
        if (query.target().isMusl()) {
            throw new PortException(ErrorKind.UNSUPPORTED, "conda-forge has no packages for " + query.target())
                    .evidence(new InstallObstacle.ForGlibc(query.target()).text());
        }
        CondaClosure closure = solve(query, Map.of());
        if (query.asksForGpu() && !closure.usesGpuToolkit()) {
            CondaQuery insisting = query.namedForGpu();
            Optional<CondaClosure> forGpu = attempt(insisting, Map.of());
            if (forGpu.isPresent()) {
                return freer(insisting, Map.of(), forGpu.get());
            }
        }
        Map<String, String> plainer = new TreeMap<>();
        if (closure.isForGpu() && !query.asksForGpu()) {
            plainer.put("CONDA_OVERRIDE_CUDA", NONE);
        }
        if (closure.needsNewerMacOs()) {
            plainer.put("CONDA_OVERRIDE_OSX", Target.MACOS);
        }
        Optional<CondaClosure> plain = plainer.isEmpty() ? Optional.empty() : alternative(query, plainer, closure);
        return freer(query, plain.isPresent() ? plainer : Map.of(), plain.orElse(closure));
    }

    /** Tries to do without the largest dependency that is not free. No package is made older for that. */
    private CondaClosure freer(CondaQuery query, Map<String, String> system, CondaClosure closure) {
        List<String> named = query.specs().stream().map(CondaQuery::nameIn).toList();
        return closure.notFree().stream()
                .filter(one -> !named.contains(one.name()) && !(query.asksForGpu() && one.isOfGpuToolkit()))
                .max(Comparator.comparingLong(SolvedPackage::size))
                .flatMap(largest -> {
                    Map<String, String> settings = new TreeMap<>(system);
                    // A pin binds a package only if it is needed, and no version meets this one.
                    PINS.forEach(variable -> settings.put(variable, largest.name() + "<0a0"));
                    return alternative(query, settings, closure);
                })
                .filter(other -> other.isFreerThan(closure) && !other.hasOlderPackageThan(closure))
                .filter(other -> !query.asksForGpu() || other.usesGpuToolkit() || !closure.usesGpuToolkit())
                .orElse(closure);
    }

    /** What the client chooses with other settings, if that has the same version of the library or is its CPU build. */
    private Optional<CondaClosure> alternative(CondaQuery query, Map<String, String> settings, CondaClosure first) {
        return attempt(query, settings)
                .filter(other ->
                        other.library().version().equals(first.library().version())
                                || (first.isForGpu()
                                        && !query.asksForGpu()
                                        && other.library().isNamedForCpu()));
    }

    private Optional<CondaClosure> attempt(CondaQuery query, Map<String, String> settings) {
        try {
            return Optional.of(solve(query, settings));
        } catch (PortException e) {
            // Whatever its kind: micromamba 2.9 may crash while it explains that nothing fits.
            log.debug("no build with " + settings + ": " + e.getMessage());
            return Optional.empty();
        }
    }

    /** {@code system} has the variables that tell the client of a lesser machine, or of a package to avoid. */
    private CondaClosure solve(CondaQuery query, Map<String, String> system) {
        Path program = client.program().orElseThrow(() -> {
            PortException failure = new PortException(ErrorKind.TOOL_MISSING, CondaClient.MISSING.text());
            CondaClient.MISSING.hints().forEach(failure::hint);
            return failure;
        });
        log.progress("solving " + subject(query) + " with " + program.getFileName());
        List<SolvedPackage> chosen = Io.get("solve in " + store.root(), () -> ask(program, query, system));
        CondaClosure all = new CondaClosure(query.platform(), chosen);
        List<String> wanted = query.packages().stream()
                .map(spec -> CondaQuery.nameIn(spec).toLowerCase(Locale.ROOT))
                .toList();
        for (String name : wanted) {
            if (all.find(name).isEmpty()) {
                throw undescribed(program, name);
            }
        }
        return all.from(wanted, one -> query.target().isWindows() && RuntimeLibraries.CONDA_WINDOWS.has(one.name()));
    }

    private List<SolvedPackage> ask(Path program, CondaQuery query, Map<String, String> system) throws IOException {
        Path scratch = store.scratch("solve");
        try {
            Commands.Result result = client.commands()
                    .run(client.create(program, query.target(), query.glibc(), scratch)
                            .and(List.of("--dry-run", "--json"))
                            .and(query.specs())
                            .env(ChannelIndexCheck.LOG_LEVEL, ChannelIndexCheck.INFO)
                            .env(system));
            Optional<JsonValue> answer = answer(result, program);
            answer.ifPresent(top -> ChannelIndexCheck.require(top, CondaClient.subdir(query.target()), client));
            JsonValue actions = answer.flatMap(top -> top.find("actions"))
                    .filter(found -> result.ok())
                    .orElseThrow(() -> failure(query, program, result, answer));
            PackageFolders folders = client.packageFolders(program, scratch);
            Map<String, SolvedPackage> chosen = new LinkedHashMap<>();
            for (String step : List.of("FETCH", "LINK")) {
                for (JsonValue record : actions.itemsOf(step)) {
                    chosen.computeIfAbsent(
                            record.require("name").string(),
                            name -> SolvedPackage.read(
                                    whole(record, folders).orElseThrow(() -> undescribed(program, name))));
                }
            }
            return List.copyOf(chosen.values());
        } finally {
            Trees.delete(scratch);
        }
    }

    /** conda gives whole records only of what it would fetch. The others lie beside what the user has unpacked. */
    private static Optional<JsonValue> whole(JsonValue linked, PackageFolders folders) {
        return Optional.of(linked)
                .filter(record -> record.find("sha256").isPresent())
                .or(() -> folders.records(String.valueOf(linked.stringOf("dist_name")))
                        .filter(record -> Objects.equals(record.stringOf("subdir"), linked.stringOf("platform")))
                        .findFirst());
    }

    private static PortException undescribed(Path program, String name) {
        return new PortException(ErrorKind.DOWNLOAD_FAILED, program + " did not describe " + name).hint("update it");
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
                .filter(part -> !ChannelIndexCheck.INFO.equals(part.stringOf("level")))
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
                        + (query.target().runsOn(Triplet.host())
                                ? ""
                                : "--platform " + CondaClient.subdir(query.target()) + " ")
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
