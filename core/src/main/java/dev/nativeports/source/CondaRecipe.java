package dev.nativeports.source;

import dev.nativeports.format.archive.Archives;
import dev.nativeports.library.LibraryNeed;
import dev.nativeports.net.Download;
import dev.nativeports.port.portfile.SourcesSpec;
import dev.nativeports.store.CacheKey;
import dev.nativeports.store.Trees;
import dev.nativeports.toolchain.Services;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** Unpacks pinned conda packages into one prefix. No script of theirs is run. */
final class CondaRecipe implements Recipe {
    private final Services services;
    private final LibraryNeed need;
    private final SourcesSpec.Conda entry;
    private final CondaSupply supply;

    CondaRecipe(Services services, LibraryNeed need, SourcesSpec.Conda entry) {
        this.services = services;
        this.need = need;
        this.entry = entry;
        EntryFields fields = new EntryFields(need.name());
        if (entry.packages().isEmpty()) {
            throw fields.invalid("a conda entry has no packages");
        }
        this.supply = new CondaSupply(
                services,
                fields,
                entry.platform(),
                entry.packages().stream()
                        .filter(one -> EntryConditions.withFeature(one.feature(), need))
                        .toList());
    }

    @Override
    public String label() {
        return entry.packages().get(0).spec();
    }

    @Override
    public Optional<String> version() {
        return Optional.ofNullable(entry.version())
                .or(() -> Arrays.stream(label().split("=", -1)).skip(1).findFirst());
    }

    @Override
    public Supply supply() {
        return supply;
    }

    @Override
    public Optional<String> glibc() {
        return Optional.ofNullable(entry.glibc());
    }

    @Override
    public CacheKey key(CacheKey base) {
        // The prefix is written into files, so a cache that was moved must install again.
        return base.with("private", String.join(" ", entry.privateLibraries()))
                .withLocal("cache", services.store().root().toString());
    }

    @Override
    public void produce(List<Path> files, Path stage, Path destination) throws IOException {
        List<Download> downloads = supply.downloads();
        for (int i = 0; i < files.size(); i++) {
            Archives.unpack(files.get(i), stage);
            Path info = stage.resolve("info");
            CondaPlaceholders.replace(stage, destination);
            if (Files.isDirectory(info.resolve("licenses"), LinkOption.NOFOLLOW_LINKS)) {
                Path licenses = Files.createDirectories(stage.resolve("share/licenses"));
                Files.move(
                        info.resolve("licenses"),
                        licenses.resolve(downloads.get(i).name()));
            }
            Trees.delete(info);
        }
        PrivateSonames.rename(stage, entry.privateLibraries(), new EntryFields(need.name()));
    }

    @Override
    public Path prefix(Path destination) {
        return need.triplet().isWindows() ? destination.resolve("Library") : destination;
    }
}
