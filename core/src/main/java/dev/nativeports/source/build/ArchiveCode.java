package dev.nativeports.source.build;

import dev.nativeports.format.archive.Archives;
import dev.nativeports.process.Command;
import dev.nativeports.source.PinnedSupply;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** A source archive that is pinned by its hash. */
record ArchiveCode(PinnedSupply supply) implements SourceCode {
    @Override
    public String label() {
        return supply.label();
    }

    @Override
    public Optional<String> version() {
        return Optional.of(supply.version());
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
