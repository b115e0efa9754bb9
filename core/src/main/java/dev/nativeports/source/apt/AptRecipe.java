package dev.nativeports.source.apt;

import dev.nativeports.library.LibraryNeed;
import dev.nativeports.platform.Triplet;
import dev.nativeports.process.Machine;
import dev.nativeports.source.Fetcher;
import dev.nativeports.source.Recipe;
import dev.nativeports.source.Relocation;
import dev.nativeports.store.CacheKey;
import dev.nativeports.store.Trees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Unpacks the distribution's packages into a private image of the root folder. No script of theirs is run. */
final class AptRecipe implements Recipe {

    private final Machine machine;
    private final Triplet host;
    private final LibraryNeed need;
    private final AptEntry entry;
    private final AptFetcher fetcher;

    AptRecipe(Machine machine, Triplet host, LibraryNeed need, AptEntry entry, AptFetcher fetcher) {
        this.machine = machine;
        this.host = host;
        this.need = need;
        this.entry = entry;
        this.fetcher = fetcher;
    }

    @Override
    public Fetcher fetcher() {
        return fetcher;
    }

    @Override
    public String label() {
        return String.join(",", entry.packages());
    }

    @Override
    public Optional<String> version() {
        return entry.unrelatedVersion() ? Optional.empty() : fetcher.version(need.mindsVersion());
    }

    /** Earlier releases kept no records of the packages. */
    @Override
    public CacheKey key(CacheKey base) {
        return base.with("records", "dpkg");
    }

    @Override
    public void produce(List<Path> files, Path stage, Path destination) throws IOException {
        RootImage.fill(stage, files);
        for (Path file : Trees.files(stage)) {
            if (!Files.exists(file)) {
                mendLink(file, stage);
            } else if (file.toString().endsWith(".pc") && !Files.isSymbolicLink(file)) {
                Relocation.pkgConfig(file, "/usr", prefix(stage));
            }
        }
    }

    @Override
    public Path prefix(Path destination) {
        return destination.resolve("usr");
    }

    /** The link leads into a package that was left out, because the machine has it or no compiler needs it. */
    private void mendLink(Path link, Path stage) throws IOException {
        Path inStage = link.resolveSibling(Files.readSymbolicLink(link)).normalize();
        Path target = machine.systemPath(Trees.relative(stage, inStage));
        Files.delete(link);
        if (link.toString().endsWith(".so") && need.triplet().runsOn(host) && Files.isRegularFile(target)) {
            Files.createSymbolicLink(link, target);
        }
    }
}
