package dev.nativeports.source.conda;

import dev.nativeports.diagnostic.Reason;
import dev.nativeports.format.json.Json;
import dev.nativeports.net.Download;
import dev.nativeports.net.Mirror;
import dev.nativeports.platform.Triplet;
import dev.nativeports.source.InstallObstacle;
import dev.nativeports.source.Recipe;
import dev.nativeports.source.ToolInstaller;
import dev.nativeports.store.CodeLocation;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A part of a toolchain from conda-forge, as the resource {@code NAME.json} pins it. */
final class PinnedTool {
    /** The pins are read at their first use, since most builds have none. */
    private static final Map<String, Pins> READ = new ConcurrentHashMap<>();

    private final String name;
    private final CondaSource conda;
    private final ToolInstaller installer;

    PinnedTool(String name, CondaSource conda, ToolInstaller installer) {
        this.name = name;
        this.conda = conda;
        this.installer = installer;
    }

    /** {@code needs} names other pins, whose packages go into the same prefix. */
    record Pins(String version, @Nullable String needs, List<Build> builds) {
        static Pins of(String name) {
            return READ.computeIfAbsent(
                    name + ".json",
                    file -> Json.bind(Json.tree(CodeLocation.resource(Pins.class, file), file), Pins.class));
        }

        Optional<Build> on(Triplet platform) {
            return builds.stream()
                    .filter(build -> platform.fits(build.conda().platform()))
                    .findFirst();
        }
    }

    /** The tool for one platform. {@code path} leads from the prefix to its main file or folder. */
    record Build(String path, CondaEntry conda) {}

    String version() {
        return Pins.of(name).version();
    }

    boolean isPinned(Triplet platform) {
        return Pins.of(name).on(platform).isPresent();
    }

    /** Why it cannot be had. Nothing is downloaded or run. */
    Optional<Reason> obstacle(Triplet platform) {
        InstallObstacle unpinned = new InstallObstacle.NotPinned(title(), platform);
        return Pins.of(name)
                .on(platform)
                .map(build ->
                        installer.obstacle(name, recipe(build), build.conda().glibc()))
                .orElse(Optional.of(unpinned))
                .map(why -> why instanceof InstallObstacle.NeedsGlibc ? unpinned : why);
    }

    /** Its main file or folder, which is fetched first if the cache lacks it. */
    Path install(Triplet platform) {
        obstacle(platform).ifPresent(why -> {
            throw ToolInstaller.unobtainable(title(), why);
        });
        Build build = Pins.of(name).on(platform).orElseThrow();
        return installer.install(name, recipe(build)).resolve(build.path());
    }

    /** Copies it for every platform into a mirror, and returns the files. */
    List<Download> copy(Mirror mirror) {
        return copy(Pins.of(name).builds().stream(), mirror);
    }

    /** The same for one platform. */
    List<Download> copy(Triplet platform, Mirror mirror) {
        return copy(Pins.of(name).on(platform).stream(), mirror);
    }

    private List<Download> copy(Stream<Build> builds, Mirror mirror) {
        return builds.flatMap(build -> installer.copy(recipe(build), mirror).stream())
                .toList();
    }

    private String title() {
        return name + " " + version();
    }

    private Recipe recipe(Build build) {
        Triplet platform = Triplet.parse(build.conda().platform());
        List<CondaPackage> needed = Stream.ofNullable(Pins.of(name).needs())
                .flatMap(other -> Pins.of(other).on(platform).orElseThrow().conda().packages().stream())
                .toList();
        return conda.toolRecipe(name, build.conda().and(needed));
    }
}
