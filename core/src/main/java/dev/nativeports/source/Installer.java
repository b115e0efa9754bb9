package dev.nativeports.source;

import dev.nativeports.diagnostic.ErrorKind;
import dev.nativeports.diagnostic.PortException;
import dev.nativeports.format.json.Json;
import dev.nativeports.goal.Settings;
import dev.nativeports.library.ChosenLibrary;
import dev.nativeports.library.Installation;
import dev.nativeports.library.InstalledPort;
import dev.nativeports.library.Library;
import dev.nativeports.library.LibraryNeed;
import dev.nativeports.net.Download;
import dev.nativeports.net.Downloads;
import dev.nativeports.net.Mirror;
import dev.nativeports.net.Transport;
import dev.nativeports.platform.Linkage;
import dev.nativeports.port.portfile.SourceKind;
import dev.nativeports.port.portfile.SourcesSpec;
import dev.nativeports.store.Bucket;
import dev.nativeports.store.CacheKey;
import dev.nativeports.toolchain.Services;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Supplies a port's library from a fallback source. */
public final class Installer {
    private static final Bucket BUCKET = new Bucket("packages", 1);
    private static final String FILES = "files";
    private static final String RECEIPT = "receipt.json";

    private final Services services;
    private final Transport transport;
    private final Settings settings;
    private final @Nullable Mirror mirror;
    private final Downloads downloads;
    private final Obstacles obstacles;

    public Installer(Services services, Transport transport, Settings settings) {
        this(
                services,
                transport,
                settings,
                Optional.ofNullable(settings.mirror())
                        .map(repository -> new Mirror(transport, repository))
                        .orElse(null));
    }

    private Installer(Services services, Transport transport, Settings settings, @Nullable Mirror mirror) {
        this.services = services;
        this.transport = transport;
        this.settings = settings;
        this.mirror = mirror;
        this.downloads = new Downloads(services.store(), mirror, services.log());
        this.obstacles = new Obstacles(services, transport, settings, downloads, mirror != null);
    }

    /** What an entry was made from. It travels with the entry, so a restored one can say so too. */
    record Receipt(int formatVersion, List<Download> downloads) {}

    /** What a source could install, in order, and never an empty list. It installs and downloads nothing. */
    public List<Offer> offers(
            LibraryNeed need, SourceKind source, Linkage linkage, Map<String, ChosenLibrary> dependencies) {
        Map<String, Library> libraries = new TreeMap<>();
        dependencies.forEach((name, choice) ->
                Optional.ofNullable(choice.library()).ifPresent(library -> libraries.put(name, library)));
        List<? extends SourcesSpec.Entry> entries = sources(need).entries(source);
        List<Offer> offers = new ArrayList<>();
        for (int index = 0; index < entries.size(); index++) {
            SourcesSpec.Entry entry = entries.get(index);
            if (applies(entry, need)) {
                Recipe recipe = recipe(need, entry, linkage, libraries);
                Optional<Obstacle> obstacle = Obstacles.unsuitable(need, entry, linkage)
                        .or(() -> obstacles.tooNew(need, recipe))
                        .or(() -> obstacles.unaccepted(need))
                        .or(() -> unavailable(need, source, recipe));
                offers.add(new Offer(
                        source,
                        index,
                        source.id() + ":" + recipe.label(),
                        recipe.version().orElse(null),
                        obstacle.map(Obstacle::reason).orElse(null),
                        obstacle.map(Obstacle::hint).orElse(null)));
            }
        }
        String none =
                "the port has no " + source.id() + " source" + (entries.isEmpty() ? "" : " for " + need.triplet());
        return offers.isEmpty() ? List.of(new Offer(source, -1, source.id(), null, none, null)) : offers;
    }

    /** By dependency port, the version that the offer's entry says it was built for. */
    public Map<String, String> facts(LibraryNeed need, Offer offer) {
        return offer.index() < 0 ? Map.of() : entry(need, offer).facts();
    }

    /** Puts the offer's library into the cache, unless it is there. */
    public Installation install(LibraryNeed need, Offer offer, Linkage linkage, List<InstalledPort> dependencies) {
        obstacles.requireAcceptance(need);
        Map<String, Library> libraries = new TreeMap<>();
        for (InstalledPort dependency : dependencies) {
            dependency.allDependencies().forEach(indirect -> libraries.put(indirect.name(), indirect.library()));
            libraries.put(dependency.name(), dependency.library());
        }
        Recipe recipe = recipe(need, entry(need, offer), linkage, libraries);
        Path entry = using(recipe.supply(), () -> obtain(need, offer, recipe));
        return new Installation(
                entry,
                recipe.prefix(entry.resolve(FILES)),
                Json.read(entry.resolve(RECEIPT), Receipt.class).downloads());
    }

    /** Every download that the portfile pins, for all platforms and features. */
    public List<Download> pinned(LibraryNeed need) {
        SourcesSpec sources = sources(need);
        return Stream.of(
                        sources.conda().stream()
                                .<Supply>map(entry -> new CondaSupply(
                                        services, new EntryFields(need.name()), entry.platform(), entry.packages())),
                        sources.archive().stream().<Supply>map(entry -> pinnedFile(need, entry, entry.version())),
                        sources.build().stream()
                                .filter(entry -> entry.aptSource() == null)
                                .<Supply>map(entry -> pinnedFile(need, entry, entry.version())))
                .flatMap(Function.identity())
                .flatMap(supply -> supply.downloads().stream())
                .distinct()
                .toList();
    }

    /** An installer that takes files from where the ports say, although the settings name a mirror. */
    public Installer upstream() {
        return new Installer(services, transport, settings, null);
    }

    /** Copies the files of an offer into a mirror, and returns them. */
    public List<Download> copy(LibraryNeed need, Offer offer, Mirror target) {
        obstacles.requireAcceptance(need);
        Supply supply = recipe(need, entry(need, offer), need.triplet().linkage(), Map.of())
                .supply();
        return using(supply, () -> supply.copyTo(target, downloads));
    }

    private Path obtain(LibraryNeed need, Offer offer, Recipe recipe) {
        Supply supply = recipe.supply();
        if (recipe.keyNeedsFiles() && supply.known().isEmpty()) {
            obstacles.requireNetwork(recipe);
        }
        CacheKey key = key(need, offer.source(), recipe);
        return services.store().obtain(BUCKET, key, stage -> {
            obstacles.requireTools(recipe);
            obstacles.requireNetwork(recipe);
            List<Download> wanted = supply.downloads();
            List<Path> files = downloads.obtain(wanted, supply);
            services.log().progress("installing " + offer.label());
            recipe.produce(
                    files,
                    stage.resolve(FILES),
                    services.store().location(BUCKET, key).resolve(FILES));
            Files.writeString(stage.resolve(RECEIPT), Json.text(new Receipt(1, wanted)));
        });
    }

    private <T> T using(Supply supply, Supplier<T> action) {
        try (supply) {
            try {
                return action.get();
            } catch (PortException e) {
                if (List.of(ErrorKind.DOWNLOAD_FAILED, ErrorKind.HASH_MISMATCH).contains(e.kind())
                        && !transport.offline()
                        && supply.refresh()) {
                    services.log().debug("trying again after: " + e.getMessage());
                    return action.get();
                }
                throw e;
            }
        } catch (PortException e) {
            services.machine().unrepeatable();
            throw e;
        }
    }

    private CacheKey key(LibraryNeed need, SourceKind source, Recipe recipe) {
        CacheKey key = CacheKey.of(need.name())
                .with("source", source.id())
                .with(
                        "platform",
                        need.triplet().architecture() + "-" + need.triplet().system());
        if (recipe.keyNeedsFiles()) {
            for (Download download : recipe.supply().downloads()) {
                key = key.with("file " + download.name(), download.hash());
            }
        }
        return recipe.key(key);
    }

    private Recipe recipe(
            LibraryNeed need, SourcesSpec.Entry entry, Linkage linkage, Map<String, Library> dependencies) {
        if (entry instanceof SourcesSpec.Conda conda) {
            return new CondaRecipe(services, need, conda);
        } else if (entry instanceof SourcesSpec.Apt apt) {
            return new AptRecipe(services, need, apt, AptSupply.binaries(services, mirror, need, apt.packages()));
        } else if (entry instanceof SourcesSpec.Archive archive) {
            return new ArchiveRecipe(need, archive, pinnedFile(need, archive, archive.version()));
        }
        SourcesSpec.Build build = (SourcesSpec.Build) entry;
        String aptSource = build.aptSource();
        Supply supply = aptSource == null
                ? pinnedFile(need, build, build.version())
                : AptSupply.source(services, mirror, need, aptSource);
        // Each entry has its own, so that the next attempt does not overwrite the log that an error names.
        String log = need.name() + "-" + need.triplet() + "-"
                + (sources(need).build().indexOf(build) + 1) + ".log";
        return new BuildRecipe(
                services,
                need,
                build,
                linkage,
                dependencies,
                supply,
                settings.outputDir().resolve("logs").resolve(log));
    }

    private PinnedSupply pinnedFile(LibraryNeed need, SourcesSpec.Pinned file, @Nullable String version) {
        return new PinnedSupply(
                transport,
                services.log(),
                need,
                file,
                version == null ? need.port().version() : version);
    }

    private static boolean applies(SourcesSpec.Entry entry, LibraryNeed need) {
        return EntryConditions.onPlatform(entry.platform(), need.triplet())
                && EntryConditions.withFeature(entry.feature(), need)
                && (need.triplet().isLinux() || !(entry instanceof SourcesSpec.Apt));
    }

    /** What stops an offer that is not installed yet. */
    private Optional<Obstacle> unavailable(LibraryNeed need, SourceKind source, Recipe recipe) {
        Supply supply = recipe.supply();
        if (!recipe.keyNeedsFiles() || supply.known().isPresent()) {
            CacheKey key = key(need, source, recipe);
            if (services.store().find(BUCKET, key).isPresent() || (key.shareable() && settings.binaryCache() != null)) {
                return Optional.empty();
            }
        }
        return obstacles.unobtainable(recipe);
    }

    private static SourcesSpec sources(LibraryNeed need) {
        return Objects.requireNonNullElse(need.portfile().sources(), SourcesSpec.NONE);
    }

    private static SourcesSpec.Entry entry(LibraryNeed need, Offer offer) {
        return sources(need).entries(offer.source()).get(offer.index());
    }
}
