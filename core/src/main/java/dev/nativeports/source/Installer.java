package dev.nativeports.source;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.Log;
import dev.nativeports.api.PortException;
import dev.nativeports.format.json.Json;
import dev.nativeports.library.ChosenLibrary;
import dev.nativeports.library.Installation;
import dev.nativeports.library.InstalledPort;
import dev.nativeports.library.Library;
import dev.nativeports.library.LibraryNeed;
import dev.nativeports.net.Download;
import dev.nativeports.net.Downloads;
import dev.nativeports.net.Mirror;
import dev.nativeports.platform.Linkage;
import dev.nativeports.port.portfile.SourceKind;
import dev.nativeports.store.Bucket;
import dev.nativeports.store.CacheKey;
import dev.nativeports.store.Store;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;

/** Supplies a port's library from a fallback, whatever its source. */
public final class Installer {
    private static final Bucket BUCKET = new Bucket("packages", 1);
    private static final String FILES = "files";
    private static final String RECEIPT = "receipt.json";

    private final Sources sources;
    private final ObstacleFinder obstacles;
    private final Downloads downloads;
    private final Store store;
    private final boolean cachedOnly;
    private final Log log;

    /**
     * @param cachedOnly whether {@link #install} throws {@link NotInstalledException} where it would fetch or build
     */
    public Installer(
            Sources sources, ObstacleFinder obstacles, Downloads downloads, Store store, boolean cachedOnly, Log log) {
        this.sources = sources;
        this.obstacles = obstacles;
        this.downloads = downloads;
        this.store = store;
        this.cachedOnly = cachedOnly;
        this.log = log;
    }

    /** What an entry was made from. It travels with the entry, so a restored one can say so too. */
    record Receipt(int formatVersion, List<Download> downloads) {}

    /** Abandons an entry whose files turn out to be a provisional choice. */
    private static final class ProvisionalFiles extends RuntimeException {
        private static final long serialVersionUID = 1L;
    }

    /** What a source could install, in order. It installs and downloads nothing. */
    public List<FallbackOffer> offers(
            LibraryNeed need, SourceKind source, Linkage linkage, Map<String, ChosenLibrary> dependencies) {
        Map<String, Library> libraries = new TreeMap<>();
        dependencies.forEach((name, choice) ->
                Optional.ofNullable(choice.library()).ifPresent(library -> libraries.put(name, library)));
        List<FallbackOffer> offers = new ArrayList<>();
        for (ParsedEntry<?> entry : entries(need, source)) {
            if (entry.appliesTo(need)) {
                Recipe recipe = entry.recipe(need, linkage, libraries, List.of());
                Optional<InstallObstacle> obstacle = entry.has(linkage)
                        ? entry.otherLibc(need.triplet())
                                .or(() -> obstacles.tooNew(need, entry.fields()))
                                .or(() -> obstacles.unaccepted(need))
                                .or(() -> unavailable(need, source, recipe))
                        : Optional.of(new InstallObstacle.NoLinkage(linkage));
                offers.add(new FallbackOffer(
                        source,
                        entry.index(),
                        source.id() + ":" + recipe.label(),
                        // A port has the version 0 when nothing states one.
                        recipe.version().filter(version -> !version.equals("0")).orElse(null),
                        entry.fields().facts(),
                        obstacle.orElse(null)));
            }
        }
        return offers;
    }

    /** Why a source has no offers. */
    public InstallObstacle absence(LibraryNeed need, SourceKind source) {
        return new InstallObstacle.NoEntry(
                source, need.triplet(), !entries(need, source).isEmpty());
    }

    /** Puts the offer's library into the cache, unless it is there. */
    public Installation install(
            LibraryNeed need, FallbackOffer offer, Linkage linkage, List<InstalledPort> dependencies) {
        obstacles.requireAcceptance(need);
        Map<String, InstalledPort> ports = new LinkedHashMap<>();
        for (InstalledPort dependency : dependencies) {
            dependency.allDependencies().forEach(indirect -> ports.put(indirect.name(), indirect));
            ports.put(dependency.name(), dependency);
        }
        Map<String, Library> libraries = new TreeMap<>();
        ports.forEach((name, port) -> libraries.put(name, port.library()));
        Recipe recipe = entry(need, offer).recipe(need, linkage, libraries, List.copyOf(ports.values()));
        Path entry = using(recipe.fetcher(), () -> obtain(need, offer, recipe));
        Receipt receipt = Json.read(entry.resolve(RECEIPT), Receipt.class);
        return new Installation(
                entry,
                recipe.prefix(entry.resolve(FILES)),
                asPinned(receipt.downloads(), need),
                recipe.fetcher().doubt().orElse(null),
                recipe.patches());
    }

    /** An entry also serves other versions of a port that pin the same files, and each names them in its own way. */
    private List<Download> asPinned(List<Download> recorded, LibraryNeed need) {
        List<Download> pinned = recorded.isEmpty() ? List.of() : sources.pinned(need.port(), need.portfile());
        return recorded.stream()
                .map(file -> pinned.contains(file)
                        ? file
                        : pinned.stream()
                                .filter(pin -> pin.hash().equals(file.hash()))
                                .findFirst()
                                .orElse(file))
                .toList();
    }

    /** Caches a file that is at hand as the one that a port pins, so that nothing is downloaded for it. */
    public void adopt(LibraryNeed need, Path file) {
        downloads.obtain(sources.pinned(need.port(), need.portfile()), (wanted, scratch) -> List.of(file));
    }

    /** Copies the files of an offer into a mirror, and returns them. */
    public List<Download> copy(LibraryNeed need, FallbackOffer offer, Mirror target) {
        obstacles.requireAcceptance(need);
        Recipe recipe = entry(need, offer).recipe(need, need.triplet().linkage(), Map.of(), List.of());
        Fetcher fetcher = recipe.fetcher();
        return using(fetcher, () -> fetcher.copyTo(target, downloads));
    }

    private Path obtain(LibraryNeed need, FallbackOffer offer, Recipe recipe) {
        if (cachedOnly) {
            return knownKey(need, offer.source(), recipe)
                    .flatMap(key -> store.find(BUCKET, key))
                    .orElseThrow(() -> new NotInstalledException(need.name()));
        }
        Fetcher fetcher = recipe.fetcher();
        if (recipe.keyNeedsFiles() && fetcher.known().isEmpty()) {
            obstacles.requireNetwork(recipe);
        }
        CacheKey key = key(need, offer.source(), recipe);
        try {
            return obtain(offer, recipe, key, recipe.keyNeedsFiles());
        } catch (ProvisionalFiles e) {
            return obtain(offer, recipe, withFiles(key, recipe).unshared("its sources are provisional"), true);
        }
    }

    /** A key that does not name the files stands for the final ones, so provisional ones must not be stored under it. */
    private Path obtain(FallbackOffer offer, Recipe recipe, CacheKey key, boolean namesFiles) {
        Fetcher fetcher = recipe.fetcher();
        return store.obtain(BUCKET, key, stage -> {
            obstacles.requireTools(recipe);
            obstacles.requireNetwork(recipe);
            List<Download> wanted = fetcher.downloads();
            if (!namesFiles && fetcher.doubt().isPresent()) {
                throw new ProvisionalFiles();
            }
            List<Path> files = downloads.obtain(wanted, fetcher);
            log.progress("installing " + offer.label());
            recipe.produce(
                    files, stage.resolve(FILES), store.location(BUCKET, key).resolve(FILES));
            Files.writeString(stage.resolve(RECEIPT), Json.text(new Receipt(1, recipe.origins())));
        });
    }

    private <T> T using(Fetcher fetcher, Supplier<T> action) {
        try (fetcher) {
            try {
                return action.get();
            } catch (PortException e) {
                if (List.of(ErrorKind.DOWNLOAD_FAILED, ErrorKind.HASH_MISMATCH).contains(e.kind())
                        && !obstacles.isOffline()
                        && fetcher.refresh()) {
                    log.debug("trying again after: " + e.getMessage());
                    return using(fetcher, action);
                }
                throw e;
            }
        }
    }

    private static CacheKey key(LibraryNeed need, SourceKind source, Recipe recipe) {
        String platform = need.triplet().architecture() + "-" + need.triplet().system()
                + (need.triplet().isMusl() ? "-musl" : "");
        CacheKey key = CacheKey.of(need.name())
                .with("source", source.id())
                .with("platform", platform)
                .unshared("it comes from " + source.id() + ", and needs no compiler");
        return recipe.key(recipe.keyNeedsFiles() ? withFiles(key, recipe) : key);
    }

    static CacheKey withFiles(CacheKey base, Recipe recipe) {
        CacheKey key = base;
        for (Download download : recipe.fetcher().downloads()) {
            key = key.with("file " + download.name(), download.hash());
        }
        return key;
    }

    /** What stops an offer that is not installed yet. */
    private Optional<InstallObstacle> unavailable(LibraryNeed need, SourceKind source, Recipe recipe) {
        boolean cached = knownKey(need, source, recipe)
                .filter(key -> store.find(BUCKET, key).isPresent() || store.mayRestore(key))
                .isPresent();
        return cached ? Optional.empty() : obstacles.unobtainable(recipe);
    }

    /** The key, unless working it out means asking a package manager. */
    private static Optional<CacheKey> knownKey(LibraryNeed need, SourceKind source, Recipe recipe) {
        return !recipe.keyNeedsFiles() || recipe.fetcher().known().isPresent()
                ? Optional.of(key(need, source, recipe))
                : Optional.empty();
    }

    private List<ParsedEntry<?>> entries(LibraryNeed need, SourceKind source) {
        return Sources.entries(need.portfile(), sources.of(source));
    }

    private ParsedEntry<?> entry(LibraryNeed need, FallbackOffer offer) {
        return entries(need, offer.source()).get(offer.index());
    }
}
