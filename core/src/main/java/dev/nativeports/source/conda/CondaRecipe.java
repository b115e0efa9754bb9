package dev.nativeports.source.conda;

import dev.nativeports.format.archive.Archives;
import dev.nativeports.source.Fetcher;
import dev.nativeports.source.PrivateSonames;
import dev.nativeports.source.Recipe;
import dev.nativeports.source.SourcesCheck;
import dev.nativeports.store.CacheKey;
import dev.nativeports.store.Hashes;
import dev.nativeports.store.Trees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Unpacks the pinned conda packages of a port or a tool, the {@code owner}, into one prefix. */
final class CondaRecipe implements Recipe {

    private final String owner;
    private final CondaEntry entry;
    private final Map<String, byte[]> scripts;
    private final CondaFetcher fetcher;
    private final Path cache;

    CondaRecipe(String owner, CondaEntry entry, Map<String, byte[]> scripts, CondaFetcher fetcher, Path cache) {
        this.owner = owner;
        this.entry = entry;
        this.scripts = scripts;
        this.fetcher = fetcher;
        this.cache = cache;
    }

    @Override
    public Fetcher fetcher() {
        return fetcher;
    }

    @Override
    public String label() {
        return entry.packages().get(0).spec();
    }

    @Override
    public Optional<String> version() {
        return Optional.ofNullable(entry.version()).or(() -> CondaPackage.versionIn(label()));
    }

    @Override
    public CacheKey key(CacheKey base) {
        // The prefix is written into files, so a cache that was moved must install again.
        CacheKey key = PrivateSonames.key(base, entry.privateLibraries()).withLocal("cache", cache.toString());
        if (fetcher.target().isMac()) {
            key = key.with("signatures", "renewed");
        }
        for (Map.Entry<String, byte[]> script : scripts.entrySet()) {
            key = key.with(script.getKey(), Hashes.sha256(script.getValue()));
        }
        return key.with("records", "conda-meta")
                .withLocal("shared files", "in install order")
                .withLocal("plugin lists", fetcher.canRunScripts() ? "written" : "");
    }

    @Override
    public void produce(List<Path> files, Path stage, Path destination) throws IOException {
        InstalledPackages installed = unpack(files, stage, destination);
        if (fetcher.canRunScripts()) {
            listPlugins(installed, files, stage, destination);
        }
        PrivateSonames.rename(stage, entry.privateLibraries(), owner);
        installed.write(stage, entry.privateLibraries());
        for (Map.Entry<String, byte[]> script : scripts.entrySet()) {
            Path file = SourcesCheck.below(stage, owner, "a script", script.getKey());
            Files.deleteIfExists(file);
            Trees.write(file, script.getValue());
            Trees.permitRunning(file);
        }
    }

    private InstalledPackages unpack(List<Path> files, Path stage, Path destination) throws IOException {
        InstalledPackages installed = new InstalledPackages();
        SharedFiles shared = new SharedFiles();
        for (int i = 0; i < files.size(); i++) {
            String name = fetcher.downloads().get(i).name();
            List<String> unpacked = Archives.unpack(files.get(i), stage);
            installed.add(name, unpacked, stage);
            shared.add(unpacked, stage);
            Path info = stage.resolve("info");
            CondaPlaceholders.replace(stage, destination);
            if (i == 0) {
                CondaRecord.write(stage);
            }
            if (Files.isDirectory(info.resolve("licenses"), LinkOption.NOFOLLOW_LINKS)) {
                Path licenses = Files.createDirectories(stage.resolve("share/licenses"));
                Files.move(info.resolve("licenses"), licenses.resolve(name));
            }
            Trees.delete(info);
        }
        for (Map.Entry<Integer, List<String>> lost : shared.overwritten().entrySet()) {
            restore(files.get(lost.getKey()), lost.getValue(), stage, destination);
            installed.give(fetcher.downloads().get(lost.getKey()).name(), lost.getValue());
        }
        return installed;
    }

    private void listPlugins(InstalledPackages installed, List<Path> files, Path stage, Path destination)
            throws IOException {
        Map<String, String> pending = new LinkedHashMap<>();
        for (Map.Entry<String, List<String>> one : installed.unpacked().entrySet()) {
            PostLinkScripts.pending(stage, one.getValue()).ifPresent(script -> pending.put(one.getKey(), script));
        }
        if (pending.isEmpty()) {
            return;
        }
        Path trial =
                Files.createTempDirectory(stage.resolveSibling(""), "trial").toRealPath();
        try {
            unpack(files, trial, trial);
            for (Map.Entry<String, String> script : pending.entrySet()) {
                installed.give(
                        script.getKey(),
                        PostLinkScripts.run(script.getValue(), trial, stage, destination, fetcher.commands()));
            }
        } finally {
            Trees.delete(trial);
        }
    }

    /** A package's order is known only from what is inside it, so one that should have come later is unpacked again. */
    private static void restore(Path archive, List<String> files, Path stage, Path destination) throws IOException {
        Path again = Files.createTempDirectory(stage, "again");
        Archives.unpack(archive, again);
        CondaPlaceholders.replace(again, destination);
        for (String file : files) {
            // Where the system has no links, one that leads into another package was not made.
            if (Files.exists(again.resolve(file), LinkOption.NOFOLLOW_LINKS)) {
                Files.move(again.resolve(file), stage.resolve(file), StandardCopyOption.REPLACE_EXISTING);
            }
        }
        Trees.delete(again);
    }

    @Override
    public Path prefix(Path destination) {
        return fetcher.target().isWindows() ? destination.resolve("Library") : destination;
    }
}
