package dev.nativeports.source.conda;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.Log;
import dev.nativeports.api.PortException;
import dev.nativeports.format.json.JsonPaths;
import dev.nativeports.format.json.JsonValue;
import dev.nativeports.format.version.LibraryVersions;
import dev.nativeports.net.Downloads;
import dev.nativeports.platform.Target;
import dev.nativeports.source.conda.PackageContents.Loadable;
import dev.nativeports.store.Store;
import dev.nativeports.store.Trees;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Pins a conda entry anew: it solves, fetches and checks every file, and keeps the packages that the library loads. */
public final class CondaPinner {
    private static final String ALWAYS = "";

    private final CondaSolver solver;
    private final Downloads downloads;
    private final Store store;
    private final Log log;
    private final CondaClient client;

    public CondaPinner(CondaSolver solver, Downloads downloads, Store store, Log log, CondaClient client) {
        this.solver = solver;
        this.downloads = downloads;
        this.store = store;
        this.log = log;
        this.client = client;
    }

    /**
     * The names of libraries that a port has, with or without one of its features.
     *
     * @param supplied those of the ports below it
     */
    public record Libraries(List<String> own, List<String> supplied) {
        static final Libraries NONE = new Libraries(List.of(), List.of());
    }

    /** The fields of an entry that follow from its packages. */
    public record Pins(
            @Nullable String version,
            @Nullable String glibc,
            List<CondaPackage> packages,
            List<String> privateLibraries) {}

    /** Fails as every entry would, if there is no client to solve with. */
    public void requireClient() {
        solver.requireClient();
    }

    /** {@code features} has what each feature adds to {@code core}. */
    public Pins pin(JsonValue entry, Libraries core, Map<String, Libraries> features) {
        UnsolvedEntry stated = new UnsolvedEntry(entry);
        List<String> wanted = stated.wanted().stream().map(CondaQuery::nameIn).toList();
        CondaClosure closure = solve(stated);
        List<PackageContents> contents = fetch(closure);

        Map<String, String> conditions = stated.conditions();
        Set<String> cases = new TreeSet<>(features.keySet());
        cases.addAll(conditions.values());
        cases.add(ALWAYS);
        Map<String, LoadedPackages> loaded = new LinkedHashMap<>();
        for (String condition : cases) {
            Libraries more = features.getOrDefault(condition, Libraries.NONE);
            List<String> taken = wanted.stream()
                    .filter(name -> List.of(ALWAYS, condition).contains(conditions.getOrDefault(name, ALWAYS)))
                    .toList();
            loaded.put(
                    condition,
                    new LoadedPackages(
                            contents, taken, join(core.own(), more.own()), join(core.supplied(), more.supplied())));
        }

        List<SolvedPackage> kept = new ArrayList<>();
        List<CondaPackage> pins = new ArrayList<>();
        for (SolvedPackage one : closure.packages()) {
            List<String> when = cases.stream()
                    .filter(condition ->
                            Objects.requireNonNull(loaded.get(condition)).has(one.name()))
                    .toList();
            // The first gives the entry its label and version, even if it only leads to others.
            if (!when.isEmpty() || kept.isEmpty()) {
                boolean conditional = when.size() == 1 && !when.contains(ALWAYS);
                kept.add(one);
                pins.add(new CondaPackage(one.spec(), one.sha256(), conditional ? when.get(0) : null));
            }
        }
        List<Loadable> libraries = loaded.values().stream()
                .flatMap(each -> each.libraries().stream())
                .toList();
        CondaClosure result = new CondaClosure(closure.platform(), kept);
        return new Pins(
                version(stated, closure.library()),
                stated.target().isLinux() ? glibc(result, libraries) : null,
                pins,
                privateLibraries(entry, result, libraries));
    }

    /** conda-forge ties packages to a release of a toolkit through a package named {@code <toolkit>-version}. */
    private CondaClosure solve(UnsolvedEntry stated) {
        String glibc = stated.entry().stringOf("glibc");
        CondaClosure free = solver.solve(new CondaQuery(stated.wanted(), List.of(), stated.target(), glibc));
        List<String> constraints = new ArrayList<>();
        stated.facts()
                .forEach((port, version) ->
                        free.find(port + "-version").ifPresent(tie -> constraints.add(tie.name() + "=" + version)));
        return constraints.isEmpty()
                ? free
                : solver.solve(new CondaQuery(stated.wanted(), constraints, stated.target(), glibc));
    }

    private List<PackageContents> fetch(CondaClosure closure) {
        CondaFetcher fetcher =
                CondaFetcher.of(client, closure.platform(), closure.entry().packages());
        List<Path> files = downloads.obtain(fetcher.downloads(), fetcher);
        try {
            Path scratch = store.scratch("pin");
            try {
                List<PackageContents> contents = new ArrayList<>();
                for (int i = 0; i < files.size(); i++) {
                    contents.add(PackageContents.read(closure.packages().get(i), files.get(i), scratch.resolve("one")));
                }
                return contents;
            } finally {
                Trees.delete(scratch);
            }
        } catch (IOException e) {
            throw PortException.io("unpack the packages of " + closure.library().spec(), e);
        }
    }

    private @Nullable String version(UnsolvedEntry stated, SolvedPackage library) {
        String version = stated.versionWith(library.version());
        Optional<String> old = stated.packageVersion().filter(before -> !before.equals(library.version()));
        if (version != null && !stated.versionFollowsPackage() && old.isPresent()) {
            log.warn("check that " + library.spec() + " still has the version " + version + " that its entry states");
        }
        return version;
    }

    /** Not every package states its glibc, so the binaries count too. */
    private static String glibc(CondaClosure kept, List<Loadable> libraries) {
        return Stream.of(
                        Stream.of(Target.GLIBC),
                        kept.glibc().stream(),
                        libraries.stream().flatMap(library -> Stream.ofNullable(library.glibc())))
                .flatMap(versions -> versions)
                .max(LibraryVersions::compare)
                .orElseThrow();
    }

    /** The author's stay, and the C++ runtime is there just when its package is. */
    private static List<String> privateLibraries(JsonValue entry, CondaClosure kept, List<Loadable> libraries) {
        Set<String> names = libraries.stream().map(Loadable::fileName).collect(Collectors.toSet());
        List<String> stated = JsonPaths.texts(entry, "privateLibraries.*").stream()
                .filter(soname -> !soname.equals(CondaClosure.CXX_RUNTIME))
                .toList();
        for (String soname : stated) {
            if (!names.contains(soname)) {
                throw new PortException(
                                ErrorKind.INVALID_MANIFEST,
                                "privateLibraries names " + soname + ", which "
                                        + kept.library().spec() + " does not load")
                        .hint("give its new soname or remove it, or hold its package back in \"solve\"");
            }
        }
        return join(stated, kept.privateLibraries());
    }

    private static List<String> join(List<String> first, List<String> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}
