package dev.nativeports.source.build;

import dev.nativeports.format.archive.Archives;
import dev.nativeports.process.Command;
import dev.nativeports.source.Fetcher;
import dev.nativeports.source.PinnedFileFetcher;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** A source archive that is pinned by its hash. */
final class ArchiveCode implements SourceCode {

    private final PinnedFileFetcher fetcher;

    ArchiveCode(PinnedFileFetcher fetcher) {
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
    public boolean keyNeedsFiles() {
        return true;
    }

    @Override
    public Path unpack(List<Path> files, Path target, Consumer<Command> run) throws IOException {
        Archives.unpack(files.get(0), target);
        return Archives.content(target);
    }
}
