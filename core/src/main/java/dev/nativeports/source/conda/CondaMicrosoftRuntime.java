package dev.nativeports.source.conda;

import dev.nativeports.format.json.Json;
import dev.nativeports.format.version.LibraryVersions;
import dev.nativeports.net.Download;
import dev.nativeports.net.Mirror;
import dev.nativeports.platform.Triplet;
import dev.nativeports.source.Recipe;
import dev.nativeports.source.ToolInstaller;
import dev.nativeports.store.CodeLocation;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** The DLLs of Microsoft's C++ and OpenMP libraries from conda-forge, as {@code microsoft-runtime.json} pins them. */
public final class CondaMicrosoftRuntime {
    private static final String NAME = "microsoft-runtime";

    private final CondaSource conda;
    private final ToolInstaller installer;

    public CondaMicrosoftRuntime(CondaSource conda, ToolInstaller installer) {
        this.conda = conda;
        this.installer = installer;
    }

    /** The pins are read at their first use, since most builds have none. */
    private static final class Pins {
        static final CondaEntry ENTRY =
                Json.bind(Json.tree(CodeLocation.resource(Pins.class, NAME + ".json"), NAME), CondaEntry.class);
    }

    /**
     * The folder that the packages are unpacked into, with the DLLs at its top. They are fetched first if the cache lacks them.
     * Empty if none are pinned for the target, or if they are older than the compiler that their user was built with.
     */
    public Optional<Path> install(Triplet target, String toolset) {
        return recipe(target)
                .filter(recipe -> LibraryVersions.atLeast(recipe.version().orElseThrow(), toolset))
                .map(recipe -> {
                    installer.obstacle(NAME, recipe, null).ifPresent(why -> {
                        throw ToolInstaller.unobtainable("Microsoft's C++ run-time library", why);
                    });
                    return installer.install(NAME, recipe).resolveSibling("");
                });
    }

    /** Copies the target's packages into a mirror, and returns the files. */
    public List<Download> copy(Triplet target, Mirror mirror) {
        return recipe(target).map(recipe -> installer.copy(recipe, mirror)).orElse(List.of());
    }

    private Optional<Recipe> recipe(Triplet target) {
        return Optional.of(Pins.ENTRY)
                .filter(entry -> target.fits(entry.platform()))
                .map(entry -> conda.toolRecipe(NAME, entry));
    }
}
