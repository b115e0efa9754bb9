package dev.nativeports.source.conda;

import dev.nativeports.diagnostic.Reason;
import dev.nativeports.format.json.Json;
import dev.nativeports.net.Download;
import dev.nativeports.net.Mirror;
import dev.nativeports.source.InstallObstacle;
import dev.nativeports.source.Recipe;
import dev.nativeports.source.ToolInstaller;
import dev.nativeports.store.CodeLocation;
import dev.nativeports.toolchain.ZigProvider;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** zig from conda-forge, as {@code zig.json} pins it. */
public final class CondaZig implements ZigProvider {
    private static final String NAME = "zig";

    private final CondaSource conda;
    private final ToolInstaller installer;

    public CondaZig(CondaSource conda, ToolInstaller installer) {
        this.conda = conda;
        this.installer = installer;
    }

    /** The pins are read at their first use, since most builds have none. */
    record Pins(String version, List<Build> hosts) {
        static final Pins ALL =
                Json.bind(Json.tree(CodeLocation.resource(Pins.class, "zig.json"), "zig.json"), Pins.class);
    }

    /** zig for one kind of machine. The {@code program} is a path from the prefix. */
    record Build(String program, CondaEntry conda) {}

    @Override
    public String version() {
        return Pins.ALL.version();
    }

    @Override
    public Optional<Reason> obstacle() {
        InstallObstacle unpinned = new InstallObstacle.NotPinned(NAME + " " + version(), conda.host());
        return build().map(build ->
                        installer.obstacle(NAME, recipe(build), build.conda().glibc()))
                .orElse(Optional.of(unpinned))
                .map(why -> why instanceof InstallObstacle.NeedsGlibc ? unpinned : why);
    }

    @Override
    public Path install() {
        obstacle().ifPresent(why -> {
            throw ToolInstaller.unobtainable(NAME + " " + version(), why);
        });
        Build build = build().orElseThrow();
        return installer.install(NAME, recipe(build)).resolve(build.program());
    }

    /** Copies zig for every kind of machine into a mirror, and returns the files. */
    public List<Download> copy(Mirror mirror) {
        return Pins.ALL.hosts().stream()
                .flatMap(build -> installer.copy(recipe(build), mirror).stream())
                .toList();
    }

    private Optional<Build> build() {
        return Pins.ALL.hosts().stream()
                .filter(build -> conda.host().fits(build.conda().platform()))
                .findFirst();
    }

    private Recipe recipe(Build build) {
        return conda.toolRecipe(NAME, build.conda());
    }
}
