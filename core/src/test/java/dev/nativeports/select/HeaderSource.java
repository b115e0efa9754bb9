package dev.nativeports.select;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.PortException;
import dev.nativeports.format.json.Findings;
import dev.nativeports.format.json.JsonValue;
import dev.nativeports.net.Download;
import dev.nativeports.port.Port;
import dev.nativeports.port.portfile.FieldRule;
import dev.nativeports.port.portfile.SourceKind;
import dev.nativeports.port.portfile.TextRule;
import dev.nativeports.source.Fetcher;
import dev.nativeports.source.Recipe;
import dev.nativeports.source.RecipeRequest;
import dev.nativeports.source.Source;
import dev.nativeports.source.SourceEntry;
import dev.nativeports.store.CacheKey;
import dev.nativeports.store.Trees;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A further kind of source, as a newcomer would add one. It writes a header that states a version. */
final class HeaderSource implements Source<HeaderSource.Entry> {
    static final SourceKind KIND = new SourceKind("header");

    /** The entries that were installed, by their versions. */
    final List<String> produced = Collections.synchronizedList(new ArrayList<>());

    /** What an install does first, given its port. */
    Consumer<String> onStart = port -> {};

    /**
     * An entry.
     *
     * @param actual the version in the header, where it is not the stated one; empty for none
     * @param fails the kind of error with which installing fails
     */
    record Entry(
            @Nullable String platform,
            @Nullable String feature,
            List<String> linkages,
            Map<String, String> facts,
            String version,
            @Nullable String actual,
            @Nullable ErrorKind fails)
            implements SourceEntry {}

    @Override
    public SourceKind kind() {
        return KIND;
    }

    @Override
    public Class<Entry> entryType() {
        return Entry.class;
    }

    @Override
    public List<FieldRule> rules() {
        return List.of(TextRule.matching("[0-9.]*", "dotted numbers").requiredAt("actual"));
    }

    @Override
    public void check(JsonValue entry, Findings findings) {}

    @Override
    public List<Download> pinned(Entry entry, Port port) {
        return List.of();
    }

    @Override
    public Recipe recipe(Entry entry, RecipeRequest request) {
        return new HeaderRecipe(request.need().name(), entry, this);
    }

    private record HeaderRecipe(String port, Entry entry, HeaderSource source) implements Recipe, Fetcher {
        @Override
        public String label() {
            return entry.version();
        }

        @Override
        public Optional<String> version() {
            return Optional.of(entry.version());
        }

        @Override
        public Fetcher fetcher() {
            return this;
        }

        @Override
        public Optional<List<Download>> known() {
            return Optional.of(List.of());
        }

        @Override
        public List<Path> fetch(List<Download> wanted, Path scratch) {
            return List.of();
        }

        @Override
        public CacheKey key(CacheKey base) {
            return base.with("entry", entry.toString());
        }

        @Override
        public void produce(List<Path> files, Path stage, Path destination) throws IOException {
            source.onStart.accept(port);
            source.produced.add(port + " " + entry.version());
            if (entry.fails() != null) {
                throw new PortException(entry.fails(), "it broke").hint("mend it");
            }
            String version = Objects.requireNonNullElse(entry.actual(), entry.version());
            Trees.write(
                    stage.resolve("include/" + port + ".h"),
                    version.isEmpty() ? "" : "#define VERSION \"" + version + "\"\n");
        }
    }
}
