package dev.nativeports.source.conda;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.Log;
import dev.nativeports.api.PortException;
import dev.nativeports.diagnostic.Io;
import dev.nativeports.platform.RuntimeLibraries;
import dev.nativeports.source.InstallObstacle;
import dev.nativeports.store.Store;
import dev.nativeports.store.Trees;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * Asks a conda client which packages a library needs. The answer does not depend on this machine's system,
 * processor or GPU. Only the channel's index is downloaded.
 */
public final class CondaSolver {

    private final CondaClient client;
    private final PinnedMicromamba substitute;
    private final Store store;
    private final Log log;

    /** Whether the substitute has failed to read the channel's index by itself. */
    private volatile boolean copiesIndex;

    /**
     * @param substitute solves where the user has no client
     */
    public CondaSolver(CondaClient client, PinnedMicromamba substitute, Store store, Log log) {
        this.client = client;
        this.substitute = substitute;
        this.store = store;
        this.log = log;
    }

    /** Fails as any solve would for want of a client. */
    void requireClient() {
        if (client.program().isEmpty()) {
            substitute.install();
        }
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
        CondaClosure closure = solve(query, SolveSettings.NEWEST);
        if (query.asksForGpu() && !closure.usesGpuToolkit()) {
            CondaQuery insisting = query.namedForGpu();
            Optional<CondaClosure> forGpu = attempt(insisting, SolveSettings.NEWEST);
            if (forGpu.isPresent()) {
                return freer(insisting, SolveSettings.NEWEST, forGpu.get());
            }
        }
        SolveSettings plainer = SolveSettings.NEWEST;
        if (closure.isForGpu() && !query.asksForGpu()) {
            plainer = plainer.withoutGpu();
        }
        if (closure.needsNewerMacOs()) {
            plainer = plainer.onOldestMacOs();
        }
        Optional<CondaClosure> plain =
                plainer.equals(SolveSettings.NEWEST) ? Optional.empty() : alternative(query, plainer, closure);
        return freer(query, plain.isPresent() ? plainer : SolveSettings.NEWEST, plain.orElse(closure));
    }

    /** Tries to do without the largest dependency that is not free. No package is made older for that. */
    private CondaClosure freer(CondaQuery query, SolveSettings system, CondaClosure closure) {
        List<String> named = query.specs().stream().map(CondaQuery::nameIn).toList();
        return closure.notFree().stream()
                .filter(one -> !named.contains(one.name()) && !(query.asksForGpu() && one.isOfGpuToolkit()))
                .max(Comparator.comparingLong(SolvedPackage::size))
                .flatMap(largest -> alternative(query, system.avoiding(largest.name()), closure))
                .filter(other -> other.isFreerThan(closure) && !other.hasOlderPackageThan(closure))
                .filter(other -> !query.asksForGpu() || other.usesGpuToolkit() || !closure.usesGpuToolkit())
                .orElse(closure);
    }

    /** What the client chooses with other settings, if that has the same version of the library or is its CPU build. */
    private Optional<CondaClosure> alternative(CondaQuery query, SolveSettings settings, CondaClosure first) {
        return attempt(query, settings)
                .filter(other ->
                        other.library().version().equals(first.library().version())
                                || (first.isForGpu()
                                        && !query.asksForGpu()
                                        && other.library().isNamedForCpu()));
    }

    private Optional<CondaClosure> attempt(CondaQuery query, SolveSettings settings) {
        try {
            return Optional.of(solve(query, settings));
        } catch (PortException e) {
            // Whatever its kind: micromamba 2.9 may crash while it explains that nothing fits.
            log.debug("no build with " + settings + ": " + e.getMessage());
            return Optional.empty();
        }
    }

    private CondaClosure solve(CondaQuery query, SolveSettings settings) {
        return Io.get("solve in " + store.root(), () -> {
            Optional<ClientProgram> own = client.program();
            return own.isPresent() ? ask(own.get(), query, settings) : askSubstitute(query, settings);
        });
    }

    /** It has none of the host's credentials, proxies and certificates, so it may need the index fetched for it. */
    private CondaClosure askSubstitute(CondaQuery query, SolveSettings settings) throws IOException {
        Path program = substitute.install();
        if (!copiesIndex) {
            try {
                return ask(client.at(program), query, settings);
            } catch (PortException e) {
                // With other settings the index has been read before.
                if (e.kind() != ErrorKind.DOWNLOAD_FAILED || worksOffline() || !settings.equals(SolveSettings.NEWEST)) {
                    throw e;
                }
                log.debug("fetching the index for " + program + " after: " + e.getMessage());
                copiesIndex = true;
            }
        }
        return ask(client.onCopiedIndex(program, query.target()), query, settings);
    }

    private CondaClosure ask(ClientProgram program, CondaQuery query, SolveSettings settings) throws IOException {
        log.progress("solving " + query.subject() + " with " + program.path().getFileName());
        Path scratch = store.scratch("solve");
        CondaClosure all;
        try {
            all = new CondaClosure(query.platform(), program.solve(query, settings, scratch));
        } finally {
            Trees.delete(scratch);
        }
        List<String> wanted = query.packages().stream()
                .map(spec -> CondaQuery.nameIn(spec).toLowerCase(Locale.ROOT))
                .toList();
        for (String name : wanted) {
            if (all.find(name).isEmpty()) {
                throw SolveErrors.undescribed(program.path(), name);
            }
        }
        return all.from(wanted, one -> query.target().isWindows() && RuntimeLibraries.CONDA_WINDOWS.has(one.name()));
    }
}
