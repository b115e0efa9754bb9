package dev.nativeports.source.apt;

import dev.nativeports.api.Log;
import dev.nativeports.diagnostic.Io;
import dev.nativeports.format.debian.DebianNames;
import dev.nativeports.format.json.Json;
import dev.nativeports.format.purl.PackageUrl;
import dev.nativeports.net.Download;
import dev.nativeports.net.Downloads;
import dev.nativeports.net.Mirror;
import dev.nativeports.platform.Distribution;
import dev.nativeports.platform.DpkgDatabase;
import dev.nativeports.process.Command;
import dev.nativeports.process.Commands;
import dev.nativeports.process.Machine;
import dev.nativeports.source.Fetcher;
import dev.nativeports.source.InstallObstacle;
import dev.nativeports.source.apt.SelectionCache.Provisional;
import dev.nativeports.store.CacheKey;
import dev.nativeports.store.Store;
import dev.nativeports.store.Trees;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gets the distribution's binary or source packages, checked against the hashes in its signed lists. */
public final class AptFetcher implements Fetcher {
    static final String SOURCE = "source";
    static final String CLIENT = "apt-get";

    private final AptAccess access;
    private final Machine machine;
    private final Commands commands;
    private final boolean offline;
    private final Log log;
    private final @Nullable Mirror mirror;
    private final Distribution distribution;
    private final List<String> names;
    private final String architecture;
    private final boolean sourcePackage;
    private final boolean foreign;
    private final CacheKey key;

    /** The versions that the lock file has, by package. */
    private final Map<String, String> locked;

    private final SelectionCache cache;
    private final AptSelector selector;
    private @Nullable Provisional provisional;
    private @Nullable Set<String> installed;

    AptFetcher(
            AptAccess access,
            Machine machine,
            Commands commands,
            Store store,
            @Nullable Mirror mirror,
            boolean offline,
            Log log,
            List<String> names,
            String architecture,
            Map<String, String> locked) {
        this.locked = locked;
        this.access = access;
        this.machine = machine;
        this.commands = commands;
        this.offline = offline;
        this.log = log;
        this.mirror = mirror;
        this.distribution = new Distribution(machine);
        this.names = names;
        this.architecture = architecture;
        this.sourcePackage = architecture.equals(SOURCE);
        this.foreign = !architecture.equals(access.hostArchitecture());

        CacheKey any = CacheKey.of(names.get(0) + "-" + architecture)
                .with("packages", String.join(" ", names))
                .with("distribution", distribution.name())
                .with("architecture", architecture);
        this.key = locked.isEmpty() ? any : any.with("locked", locked.toString());
        this.cache = new SelectionCache(store, key);
        this.selector = new AptSelector(access, names, architecture, locked, log);
    }

    /** The first package's upstream version: as selected earlier, or else, if it matters, as the system's lists have it. */
    public Optional<String> version(boolean matters) {
        return selected()
                .map(AptSelection::version)
                .or(() -> Optional.ofNullable(locked.get(names.get(0))))
                .or(() -> matters && mirror == null && !foreign ? listedVersion() : Optional.empty())
                .flatMap(DebianNames::libraryVersion);
    }

    @Override
    public Optional<List<Download>> known() {
        return selected()
                .map(selection -> selection.items().stream()
                        .filter(item -> item.own() || !isInstalled(item.name()))
                        .map(this::download)
                        .toList());
    }

    @Override
    public List<Download> downloads() {
        select();
        return known().orElseThrow();
    }

    @Override
    public Optional<String> doubt() {
        return Optional.ofNullable(provisional)
                .map(chosen -> names.get(0) + " " + chosen.selection().version() + " may be out of date, because "
                        + chosen.reason());
    }

    @Override
    public Optional<InstallObstacle> missingClient() {
        return machine.which(CLIENT).isPresent()
                ? Optional.empty()
                : Optional.of(new InstallObstacle.NotOnPath(CLIENT));
    }

    @Override
    public List<Path> fetch(List<Download> wanted, Path scratch) throws IOException {
        List<AptSelection.Item> items = selected().orElseThrow().items();
        List<AptSelection.Item> chosen = wanted.stream()
                .flatMap(download -> items.stream().filter(item -> item.file().equals(download.name())))
                .toList();
        List<String> arguments = sourcePackage
                ? List.of(
                        SOURCE,
                        "--only-source",
                        "--download-only",
                        names.get(0) + "=" + selector.listedAs(items.get(0).version()))
                : Stream.concat(Stream.of("download"), chosen.stream().map(item -> item.name() + "=" + item.version()))
                        .toList();
        String what = chosen.stream().map(AptSelection.Item::name).distinct().collect(Collectors.joining(", "));
        log.progress("downloading " + what + " with apt-get");
        selector.client().download(arguments, scratch, "download " + what + " with apt", () -> {
            if (sourcePackage) {
                selector.replaceAbsent(items.get(0).version());
            }
        });
        List<Path> files = Trees.files(scratch);
        // apt names a binary package's file after its version, epoch and all, and not as the repository does.
        return chosen.stream()
                .map(item -> files.stream()
                        .filter(file -> sourcePackage
                                ? file.endsWith(item.file())
                                : String.valueOf(file.getFileName()).startsWith(item.name() + "_"))
                        .findFirst()
                        .orElseThrow(() -> AptSelection.lacking("no longer has " + item.file())))
                .toList();
    }

    /** A distribution removes a file when it replaces it, so old lists and old selections lead nowhere. */
    @Override
    public boolean refresh() {
        if (mirror != null || !selector.startOver()) {
            return false;
        }
        provisional = null;
        cache.drop();
        return true;
    }

    /** A mirror is never changed, so it gets no provisional selection. */
    @Override
    public List<Download> copyTo(Mirror target, Downloads files) {
        select();
        doubt().ifPresent(reason -> {
            throw Fetcher.notFinal("mirrored", reason);
        });
        AptSelection selection = selected().orElseThrow();
        List<Download> copied = selection.items().stream().map(this::download).toList();
        files.copy(copied, this, target);
        target.put(coordinates(), cache.keep(selection));
        return copied;
    }

    @Override
    public void close() {
        try {
            selector.close();
        } catch (IOException e) {
            log.debug("could not delete apt's temporary files: " + e);
        }
    }

    private Optional<AptSelection> selected() {
        return Optional.ofNullable(provisional)
                .map(Provisional::selection)
                .or(cache::find)
                .or(() -> offlineStandIn().map(Provisional::selection));
    }

    private Optional<Provisional> offlineStandIn() {
        return offline && mirror == null ? cache.findProvisional() : Optional.empty();
    }

    private void select() {
        if (provisional != null || cache.find().isPresent()) {
            return;
        }
        if (mirror != null) {
            Mirror from = mirror;
            String what = names.get(0) + " of " + distribution.name() + " for " + architecture;
            // Read before it is cached, so that a damaged copy is not kept.
            cache.obtain(stage ->
                    Json.read(from.copy(coordinates(), what, stage.resolve(SelectionCache.FILE)), AptSelection.class));
            return;
        }
        provisional = offlineStandIn()
                .or(() -> Io.get("ask apt for " + names.get(0), () -> selector.selectInto(cache)))
                .orElse(null);
        doubt().ifPresent(reason -> {
            machine.unrepeatable();
            log.warn(reason + "\n  It serves for now, and the next build that is online asks again.");
        });
    }

    /** Lists that lack a repository may name an older version than the one that will be selected. */
    private Optional<String> listedVersion() {
        return machine.which("apt-cache").flatMap(tool -> {
            machine.watch(machine.systemPath("/var/lib/apt/lists"));
            Command policy = Command.of(tool.toString())
                    .and(List.of("-o", "Dir::State::status=/dev/null"))
                    .and(List.of("-o", "Dir::Cache::pkgcache=", "-o", "Dir::Cache::srcpkgcache="))
                    .and(List.of("-o", "APT::Cmd::Pattern-Only=true", "policy", names.get(0)))
                    .env("LC_ALL", "C")
                    .env("LANGUAGE", "");
            return Pattern.compile("Candidate: ([0-9]\\S*)")
                    .matcher(commands.run(policy).out())
                    .results()
                    .findFirst()
                    .filter(found -> access.systemListsCoverEachRepository())
                    .map(found -> found.group(1));
        });
    }

    private boolean isInstalled(String name) {
        if (installed == null) {
            List<DpkgDatabase.Entry> all = foreign ? List.of() : new DpkgDatabase(machine).installed();
            installed = all.stream()
                    .filter(entry -> List.of(architecture, "all").contains(entry.architecture()))
                    .map(DpkgDatabase.Entry::name)
                    .collect(Collectors.toSet());
        }
        return installed.contains(name);
    }

    private String coordinates() {
        return Mirror.coordinates("apt-selection", key.portableHash());
    }

    private Download download(AptSelection.Item item) {
        String arch = item.file().endsWith("_all.deb") ? "all" : architecture;
        PackageUrl purl = PackageUrl.of("deb", distribution.id(), item.name(), item.version())
                .with("arch", arch)
                .with("upstream", Objects.requireNonNullElse(item.source(), ""))
                .with("distro", distribution.name());
        return new Download(item.file(), purl.locked(), item.hash());
    }
}
