package dev.nativeports.source.archive;

import dev.nativeports.diagnostic.Io;
import dev.nativeports.format.archive.Archives;
import dev.nativeports.source.Fetcher;
import dev.nativeports.source.PinnedFileFetcher;
import dev.nativeports.source.PrivateSonames;
import dev.nativeports.source.Recipe;
import dev.nativeports.source.SourcesCheck;
import dev.nativeports.store.CacheKey;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Unpacks a prebuilt archive. */
final class ArchiveRecipe implements Recipe {

    private final String port;
    private final ArchiveEntry entry;
    private final PinnedFileFetcher fetcher;

    ArchiveRecipe(String port, ArchiveEntry entry, PinnedFileFetcher fetcher) {
        this.port = port;
        this.entry = entry;
        this.fetcher = fetcher;
    }

    @Override
    public Fetcher fetcher() {
        return fetcher;
    }

    @Override
    public String label() {
        return fetcher.label();
    }

    @Override
    public Optional<String> version() {
        return Optional.of(fetcher.version());
    }

    @Override
    public CacheKey key(CacheKey base) {
        return PrivateSonames.key(base.with("subfolder", String.valueOf(entry.subfolder())), entry.privateLibraries());
    }

    @Override
    public void produce(List<Path> files, Path stage, Path destination) throws IOException {
        Archives.unpack(files.get(0), stage);
        PrivateSonames.rename(prefix(stage), entry.privateLibraries(), port);
    }

    @Override
    public Path prefix(Path destination) {
        Path top = Io.get("read " + destination, () -> Archives.content(destination));
        // A header-only archive has one top folder too, which is no wrapper.
        return SourcesCheck.below(top.endsWith("include") ? destination : top, port, "subfolder", entry.subfolder());
    }
}
