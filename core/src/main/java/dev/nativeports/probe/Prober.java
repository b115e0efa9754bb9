package dev.nativeports.probe;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.PortException;
import dev.nativeports.format.version.LibraryVersions;
import dev.nativeports.library.ChosenLibrary;
import dev.nativeports.library.InstalledPort;
import dev.nativeports.library.Library;
import dev.nativeports.library.LibraryFile;
import dev.nativeports.library.LibraryNeed;
import dev.nativeports.port.portfile.SourceKind;
import dev.nativeports.process.Machine;
import dev.nativeports.store.Store;
import dev.nativeports.toolchain.Toolchains;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds the installs of a port's library and judges each. It reads files, and neither loads nor runs any. */
public final class Prober {

    private final Machine machine;
    private final Toolchains toolchains;
    private final Store store;
    private final List<Path> searchPaths;

    public Prober(Machine machine, Toolchains toolchains, Store store, List<Path> searchPaths) {
        this.machine = machine;
        this.toolchains = toolchains;
        this.store = store;
        this.searchPaths = searchPaths;
    }

    /** The machine's candidates in order of preference, up to the first usable one. */
    public ProbeResult survey(LibraryNeed need, Map<String, ChosenLibrary> dependencies) {
        return survey(query(need, dependencies, null, null), false);
    }

    /** Every candidate on the machine, in order of preference. */
    public ProbeResult surveyAll(LibraryNeed need, Map<String, ChosenLibrary> dependencies) {
        return survey(query(need, dependencies, null, null), true);
    }

    /** What the machine has, for a library with no portfile yet. It keeps to the need's root, if that has one. */
    public MachineInventory inventory(LibraryNeed need) {
        return new MachineInventory(query(need, Map.of(), null, null), searchPaths);
    }

    /**
     * Judges a fallback that was installed below {@code prefix}, by the rules for the machine's own.
     *
     * @param version what the port says that it is, which counts when its files state none
     */
    public Candidate inspect(
            LibraryNeed need, Path prefix, @Nullable String version, Map<String, ChosenLibrary> dependencies) {
        ProbeQuery query = query(need, dependencies, prefix, version);
        List<SiteVerdict> verdicts =
                judge(query, List.of(() -> new SiteFinder(query).within(prefix, "the cache")), false);
        return verdicts.stream()
                .min(Comparator.comparing((SiteVerdict verdict) -> !verdict.isUsable())
                        .thenComparing(verdict -> verdict.header() == null))
                .map(SiteVerdict::candidate)
                .orElseGet(() -> nothingAt(query, prefix, "the cache"));
    }

    /**
     * Why a fallback would not do, by what its port says of it.
     *
     * @param pin the version that a variable demands
     * @param facts by the name of a dependency, the version that the library was built for
     */
    public static Optional<Mismatch> foresee(
            LibraryNeed need,
            @Nullable String pin,
            @Nullable String version,
            Map<String, String> facts,
            Map<String, ChosenLibrary> dependencies) {
        Optional<Mismatch> unfit = version == null ? Optional.empty() : Mismatch.ofVersion(need, version);
        if (unfit.isPresent()) {
            return unfit;
        }
        if (version != null && pin != null && !LibraryVersions.agree(version, pin)) {
            return Optional.of(new Mismatch.NotPinned(version, pin, null));
        }
        return DependencyAgreement.byFacts(need, null, facts, dependencies);
    }

    private ProbeQuery query(
            LibraryNeed need,
            Map<String, ChosenLibrary> dependencies,
            @Nullable Path fallback,
            @Nullable String version) {
        WatchedFiles disk =
                new WatchedFiles(machine, store.root(), need.triplet().architecture());
        FileScans scans = new FileScans(disk, store);
        PortEnvironment variables = new PortEnvironment(machine, need);
        return new ProbeQuery(
                machine, toolchains, need, new TreeMap<>(dependencies), fallback, version, disk, scans, variables);
    }

    private ProbeResult survey(ProbeQuery query, boolean all) {
        PortEnvironment variables = query.variables();
        SiteFinder sites = new SiteFinder(query);
        Path root = query.need().root();
        String explicit = null;
        List<Supplier<List<InstallSite>>> routes = List.of();
        if (root != null) {
            explicit = "root=" + root;
            routes = List.of(() -> sites.within(root, "root"));
        } else if (query.need().sources().contains(SourceKind.SYSTEM)) {
            SearchRoutes known = new SearchRoutes(query, machine, sites);
            if (variables.locations().isEmpty()) {
                routes = known.all(searchPaths);
            } else {
                explicit = variables.locations().stream()
                        .map(PortEnvironment.Setting::toString)
                        .collect(Collectors.joining(", "));
                routes = List.of(known::explicit);
            }
        }
        List<Candidate> candidates = new ArrayList<>();
        Set<String> hints = new LinkedHashSet<>();
        for (SiteVerdict verdict : judge(query, routes, all)) {
            candidates.add(verdict.candidate());
            Optional.ofNullable(verdict.hint()).ifPresent(hints::add);
        }
        if (explicit != null && candidates.isEmpty()) {
            PortEnvironment.Setting setting = root != null
                    ? new PortEnvironment.Setting("root", root.toString(), query.machine())
                    : variables.include().orElseGet(() -> variables.locations().get(0));
            candidates.add(nothingAt(query, setting.path(), setting.name()));
            nearMiss(query, setting, root == null && variables.include().isPresent())
                    .ifPresent(hints::add);
        }
        return new ProbeResult(
                List.copyOf(candidates),
                explicit,
                variables.pin().map(PortEnvironment.Setting::value).orElse(null),
                variables.linkage(),
                variables.describe(),
                sites.tried(),
                List.copyOf(hints));
    }

    private static List<SiteVerdict> judge(ProbeQuery query, List<Supplier<List<InstallSite>>> routes, boolean all) {
        List<SiteVerdict> verdicts = new ArrayList<>();
        Set<String> seen = new HashSet<>();
        for (Supplier<List<InstallSite>> route : routes) {
            for (InstallSite site : route.get()) {
                SiteVerdict verdict = seen.add(site.identity())
                        ? new SiteEvaluator(query, site).verdict().orElse(null)
                        : null;
                if (verdict != null && verdicts.stream().noneMatch(earlier -> earlier.covers(verdict))) {
                    verdicts.removeIf(earlier ->
                            verdict.covers(earlier) && (earlier.header() == null || earlier.library() == null));
                    verdicts.add(verdict);
                    if (verdict.isUsable() && !all) {
                        return verdicts;
                    }
                }
            }
        }
        return verdicts;
    }

    private static Candidate nothingAt(ProbeQuery query, Path place, String via) {
        InstallDefect reason = query.disk().exists(place)
                ? new InstallDefect.NoFile(query.spec().header())
                : new InstallDefect.NoFolder(query.disk().isFile(place));
        return new Candidate(place, via, null, reason);
    }

    /** People give a prefix for an include folder, and the other way round. */
    private static Optional<String> nearMiss(
            ProbeQuery query, PortEnvironment.Setting setting, boolean namesIncludeDir) {
        Path given = query.disk().isFile(setting.path()) ? WatchedFiles.parent(setting.path()) : setting.path();
        List<InstallSite> sites = new SiteFinder(query).installed(PrefixLayout.prefixOf(given), setting.name());
        return sites.stream()
                .filter(site -> site.includeDir() != null)
                .findFirst()
                .map(site -> "did you mean " + setting.name() + "="
                        + (namesIncludeDir ? site.includeDir() : site.prefix()) + "?");
    }

    /**
     * Every shared library that an install and these further files need, as the loader would find it from there.
     *
     * @throws PortException if one is missing
     */
    public List<Library.Needed> closure(InstalledPort port, Collection<Path> more) {
        Map<String, ChosenLibrary> below = new TreeMap<>();
        port.allDependencies().forEach(each -> below.put(each.name(), ChosenLibrary.of(each)));
        Library library = port.library();
        List<LibraryFile> files = new ArrayList<>(library.libraries());
        List<Path> folders =
                files.stream().map(file -> WatchedFiles.parent(file.link())).toList();
        more.forEach(file -> files.add(new LibraryFile("", file, file, null)));
        ProbeQuery query = query(port.need(), below, port.installation() == null ? null : library.prefix(), null);
        try {
            return RuntimeClosure.ofPrivateCopies(
                    query, new InstallSite(library.prefix(), "", null, folders, null, false, null), files);
        } catch (UnusableInstallException e) {
            throw new PortException(ErrorKind.NOT_FOUND, "the jar cannot carry all that " + port.name() + " loads")
                    .evidence(e.reason().text())
                    .hint("install what is missing, or take the port from another source");
        }
    }
}
