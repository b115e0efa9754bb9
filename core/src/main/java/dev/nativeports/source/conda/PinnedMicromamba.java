package dev.nativeports.source.conda;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.Log;
import dev.nativeports.api.PortException;
import dev.nativeports.format.json.Json;
import dev.nativeports.net.Download;
import dev.nativeports.net.Mirror;
import dev.nativeports.source.InstallObstacle;
import dev.nativeports.source.Recipe;
import dev.nativeports.source.ToolInstaller;
import dev.nativeports.store.CodeLocation;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** micromamba from the user's own channel, as {@code micromamba.json} pins it, for a machine that has no client. */
public final class PinnedMicromamba {
    private static final String NAME = "micromamba";

    private final CondaClient client;
    private final CondaSource conda;
    private final ToolInstaller installer;
    private final Log log;

    public PinnedMicromamba(CondaClient client, CondaSource conda, ToolInstaller installer, Log log) {
        this.client = client;
        this.conda = conda;
        this.installer = installer;
        this.log = log;
    }

    /** An entry for each kind of machine. They are read at their first use, since most builds have none. */
    record Pins(List<CondaEntry> hosts) {
        static final Pins ALL =
                Json.bind(Json.tree(CodeLocation.resource(Pins.class, NAME + ".json"), NAME), Pins.class);
    }

    /** The program, which is fetched if the cache lacks it. A failure names the missing client first. */
    Path install() {
        InstallObstacle.NoClient absence = client.absence();
        if (!client.maySubstitute()) {
            throw absence.failure();
        }
        CondaEntry entry = entry().orElseThrow(() ->
                absence.failure().evidence("no " + NAME + " is pinned for " + CondaClient.subdir(client.host())));
        Recipe recipe = conda.toolRecipe(NAME, entry);
        try {
            installer.obstacle(NAME, recipe, entry.glibc()).ifPresent(why -> {
                throw why instanceof InstallObstacle.NeedsGlibc
                        ? new PortException(ErrorKind.TOOL_MISSING, why.text())
                        : ToolInstaller.unobtainable(recipe.label(), why);
            });
            return installer
                    .install(NAME, recipe)
                    .resolve("bin")
                    .resolve(client.host().isWindows() ? NAME + ".exe" : NAME);
        } catch (PortException e) {
            throw e.kind() == ErrorKind.IO ? e : explained(e, absence, entry);
        }
    }

    /** Copies this kind of machine's files into a mirror, if there is a channel that has them, and returns them. */
    public List<Download> copy(Mirror mirror) {
        try {
            return entry().filter(entry -> client.hasChannel())
                    .map(entry -> installer.copy(conda.toolRecipe(NAME, entry), mirror))
                    .orElse(List.of());
        } catch (PortException e) {
            log.warn(log.spell("could not copy " + NAME + ", which only solving with no client needs: ", e.message()));
            return List.of();
        }
    }

    private Optional<CondaEntry> entry() {
        return Pins.ALL.hosts().stream()
                .filter(entry -> client.host().fits(entry.platform()))
                .findFirst();
    }

    private static PortException explained(PortException cause, InstallObstacle.NoClient absence, CondaEntry entry) {
        PortException failure = new PortException(
                        cause.kind(), absence.headline() + ", and " + entry.gist() + " cannot stand in for one", cause)
                .evidence(absence.text())
                .evidence(cause.summary());
        cause.details().forEach(line -> failure.evidence("  ", line));
        absence.hints().forEach(failure::hint);
        cause.hints().forEach(failure::hint);
        return failure;
    }
}
