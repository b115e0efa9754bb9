package dev.nativeports.source.build;

import dev.nativeports.source.Obstacle;
import dev.nativeports.source.PinnedSupply;
import dev.nativeports.source.Recipe;
import dev.nativeports.source.Supply;
import dev.nativeports.source.apt.AptSupply;
import dev.nativeports.store.CacheKey;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Builds a library from source with its own build system. */
record BuildRecipe(BuildOrder order, Supply supply, BuildKeys keys, SourceBuilder builder) implements Recipe {
    @Override
    public String label() {
        return supply instanceof PinnedSupply pinned
                ? pinned.label()
                : "apt source " + order.entry().aptSource();
    }

    @Override
    public Optional<String> version() {
        return Optional.ofNullable(order.entry().version())
                .or(() -> supply instanceof AptSupply apt
                        ? apt.version(false)
                        : Optional.of(order.need().port().version().text()));
    }

    /** A source package goes by its name and distribution, so that a binary cache can serve it with no call of apt. */
    @Override
    public boolean keyNeedsFiles() {
        return order.entry().aptSource() == null;
    }

    @Override
    public CacheKey key(CacheKey base) {
        return keys.of(order, base);
    }

    @Override
    public Optional<Obstacle> missingTool() {
        return builder.missingTool(order);
    }

    @Override
    public void produce(List<Path> files, Path stage, Path destination) throws IOException {
        builder.build(order, supply.downloads(), files, stage, destination);
    }
}
