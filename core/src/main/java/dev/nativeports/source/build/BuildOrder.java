package dev.nativeports.source.build;

import dev.nativeports.diagnostic.Io;
import dev.nativeports.library.LibraryNeed;
import dev.nativeports.source.RecipeRequest;
import dev.nativeports.source.SourcesCheck;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;

/** An entry to build, and what for. */
record BuildOrder(BuildEntry entry, RecipeRequest request) {
    LibraryNeed need() {
        return request.need();
    }

    BuildSystem system() {
        return BuildSystem.valueOf(entry.system().toUpperCase(Locale.ROOT));
    }

    BuildOptions options() {
        return new BuildOptions(need(), entry, request.linkage(), request.dependencies());
    }

    byte[] patch(int index) {
        Path file = SourcesCheck.below(
                need().port().folder().path(),
                need().name(),
                "a patch",
                entry.patches().get(index));
        return Io.get("read " + file, () -> Files.readAllBytes(file));
    }
}
