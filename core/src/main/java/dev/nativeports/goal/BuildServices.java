package dev.nativeports.goal;

import dev.nativeports.api.Hint;
import dev.nativeports.api.Log;
import dev.nativeports.bind.ArchiveWrappers;
import dev.nativeports.bind.Binder;
import dev.nativeports.bind.compile.CppTools;
import dev.nativeports.derive.Derivation;
import dev.nativeports.derive.DerivedPorts;
import dev.nativeports.derive.RequestSuggestions;
import dev.nativeports.derive.headers.TrialCompilers;
import dev.nativeports.derive.input.KnownPort;
import dev.nativeports.derive.start.AptStartingPoint;
import dev.nativeports.derive.start.CondaPins;
import dev.nativeports.derive.start.CondaStartingPoint;
import dev.nativeports.derive.start.FolderDependencies;
import dev.nativeports.derive.start.FolderStartingPoint;
import dev.nativeports.derive.start.PkgConfigStartingPoint;
import dev.nativeports.derive.start.StartingPoint;
import dev.nativeports.derive.start.TrialInstaller;
import dev.nativeports.inventory.PortRecorder;
import dev.nativeports.library.LibraryLicences;
import dev.nativeports.library.SharingRule;
import dev.nativeports.lock.LockPlatform;
import dev.nativeports.lock.LockedResolution;
import dev.nativeports.lock.ProjectReader;
import dev.nativeports.lock.ProjectSpec;
import dev.nativeports.net.BinaryCache;
import dev.nativeports.net.CacheSigning;
import dev.nativeports.net.Downloads;
import dev.nativeports.net.Mirror;
import dev.nativeports.net.Transport;
import dev.nativeports.platform.SystemRuntime;
import dev.nativeports.platform.Target;
import dev.nativeports.platform.Triplet;
import dev.nativeports.port.portfile.SourceKind;
import dev.nativeports.probe.Prober;
import dev.nativeports.process.Commands;
import dev.nativeports.process.Machine;
import dev.nativeports.project.BuildSteps;
import dev.nativeports.project.DependencyBindings;
import dev.nativeports.project.JarContents;
import dev.nativeports.project.JavaSettings;
import dev.nativeports.project.PortNameOptions;
import dev.nativeports.project.ProjectLibraries;
import dev.nativeports.project.ProjectRecords;
import dev.nativeports.project.ProjectTargets;
import dev.nativeports.registry.RegistryOpener;
import dev.nativeports.registry.RegistryUpdates;
import dev.nativeports.select.CommonVersions;
import dev.nativeports.select.CopyFinder;
import dev.nativeports.select.LibraryNeedReader;
import dev.nativeports.select.MissingLibraryErrors;
import dev.nativeports.select.PlanRunner;
import dev.nativeports.select.Selector;
import dev.nativeports.select.SourcePolicy;
import dev.nativeports.ship.BundledCopies;
import dev.nativeports.ship.BundledFilesCollector;
import dev.nativeports.ship.Bundler;
import dev.nativeports.ship.CompanionFinder;
import dev.nativeports.ship.LicenceRule;
import dev.nativeports.ship.LicenceTexts;
import dev.nativeports.ship.LinkerLibrary;
import dev.nativeports.ship.LoadCheck;
import dev.nativeports.ship.MicrosoftRuntime;
import dev.nativeports.ship.PrivateCopies;
import dev.nativeports.ship.RuntimeClasses;
import dev.nativeports.source.Installer;
import dev.nativeports.source.ObstacleFinder;
import dev.nativeports.source.Sources;
import dev.nativeports.source.ToolInstaller;
import dev.nativeports.source.apt.AptAccess;
import dev.nativeports.source.apt.AptNames;
import dev.nativeports.source.apt.AptSource;
import dev.nativeports.source.archive.ArchiveSource;
import dev.nativeports.source.build.BuildSource;
import dev.nativeports.source.build.GitAccess;
import dev.nativeports.source.build.SourceBuilder;
import dev.nativeports.source.conda.CondaChannel;
import dev.nativeports.source.conda.CondaClient;
import dev.nativeports.source.conda.CondaCppSupply;
import dev.nativeports.source.conda.CondaMicrosoftRuntime;
import dev.nativeports.source.conda.CondaSolver;
import dev.nativeports.source.conda.CondaSource;
import dev.nativeports.source.conda.CondaZig;
import dev.nativeports.source.conda.PinnedMicromamba;
import dev.nativeports.store.RemoteCache;
import dev.nativeports.store.Store;
import dev.nativeports.toolchain.Toolchains;
import dev.nativeports.usage.UsageFiles;
import java.net.URI;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The half of the composition root that makes what goals share, for one target. {@link Wiring} is the other. */
public final class BuildServices {
    final Settings settings;
    final Machine machine;
    final Transport transport;
    final Store store;
    final Log log;
    final Commands commands;
    final CondaClient condaClient;
    final PinnedMicromamba micromamba;
    final CondaZig zig;
    final CondaCppSupply cppSupply;
    final CppTools cppTools;
    final CondaMicrosoftRuntime microsoftRuntime;
    final Toolchains toolchains;
    final Triplet host = Triplet.host();
    final Triplet target;
    final @Nullable Mirror mirror;
    final Sources sources;
    private final boolean cachedOnly;
    private final SourceBuilder builder;
    private @Nullable ProjectLibraries libraries;

    private BuildServices(
            Settings settings, Machine machine, Transport transport, Store store, boolean cachedOnly, Log log) {
        this.cachedOnly = cachedOnly;
        this.settings = settings;
        this.machine = machine;
        this.transport = transport;
        this.store = store;
        this.log = log;
        commands = new Commands(machine, log);

        target = settings.project().platform().target();
        mirror = settings.mirror() == null ? null : new Mirror(transport, settings.mirror());

        URI channel = settings.sources().condaChannel();
        CondaChannel copy = channel == null ? null : new CondaChannel(channel, transport, log);
        condaClient = new CondaClient(commands, store, transport, host, copy);
        CondaSource conda = new CondaSource(condaClient, store.root());
        ToolInstaller tools = new ToolInstaller(obstacles(downloads()), mirror, store.root(), cachedOnly, log);
        // Like the channel's index, it is a means of asking, which a goal that installs nothing may need too.
        micromamba = new PinnedMicromamba(
                condaClient, conda, new ToolInstaller(obstacles(downloads()), mirror, store.root(), false, log), log);
        zig = new CondaZig(conda, tools);
        microsoftRuntime = new CondaMicrosoftRuntime(conda, tools);
        toolchains = new Toolchains(commands, host, settings.toolchain(), zig, store);
        cppSupply = new CondaCppSupply(conda, tools);
        cppTools = new CppTools(commands, toolchains, cppSupply, store);
        AptAccess apt = new AptAccess(machine, commands, store, host, mirror, transport.offline(), log);
        builder = new SourceBuilder(
                machine,
                commands,
                toolchains,
                (ports, folder) -> usageFiles().render(ports, List.of(), folder),
                store,
                sharingRule(),
                settings.build().logs(),
                log);
        // A line for each kind of fallback, in the default order.
        sources = new Sources(List.of(
                conda,
                new AptSource(apt),
                new ArchiveSource(transport, log),
                new BuildSource(
                        builder, apt, new GitAccess(commands, store, mirror, log, machine), transport, log, machine)));
        sources.requireKnown(settings.sources().sources());
        settings.project().requests().forEach(request -> sources.requireKnown(request.sources()));
    }

    static BuildServices of(Settings settings, Machine machine, Transport transport, Log log) {
        Settings.Caches caches = settings.caches();
        String repository = caches.remote();
        if (repository == null && caches.push()) {
            log.warn(log.spell(
                    Hint.parameter("binaryCachePush"),
                    " is on, but nothing is pushed until ",
                    Hint.parameter("binaryCache"),
                    " names a repository as id::url"));
        }
        CacheSigning signing = new CacheSigning(
                caches.trustedKeys(), repository != null && caches.push() ? settings.signing() : null, machine);
        RemoteCache remote = repository == null
                ? RemoteCache.NONE
                : BinaryCache.open(
                        repository,
                        caches.push(),
                        settings.shipping().symbolCeilings(),
                        signing,
                        transport,
                        machine,
                        log);
        return new BuildServices(
                settings.with(ProjectReader.withScriptedTriplets(settings.project(), machine)),
                machine,
                transport,
                new Store(caches.local(), log, remote, signing::signers, machine.session()),
                false,
                log);
    }

    public Sources sources() {
        return sources;
    }

    public LockedResolution resolution() {
        return new LockedResolution(reader(), log);
    }

    public ProjectLibraries libraries() {
        if (libraries == null) {
            PortNameOptions named = new PortNameOptions(
                    settings.sources().without(),
                    settings.shipping().bundle(),
                    settings.caches().shareBindings(),
                    settings.caches().shareLibraries());
            String label = settings.project().targets().isEmpty()
                    ? ""
                    : Target.of(target).id() + ": ";
            libraries = new ProjectLibraries(resolution(), runner(), named, needs(), label, log);
        }
        return libraries;
    }

    PlanRunner runner() {
        return new PlanRunner(selector(), installer(), prober(), machine);
    }

    public Prober prober() {
        return new Prober(machine, toolchains, store, settings.sources().searchPaths());
    }

    public Installer installer() {
        Downloads downloads = downloads();
        return new Installer(sources, obstacles(downloads), downloads, store, cachedOnly, log);
    }

    public Toolchains toolchains() {
        return toolchains;
    }

    public CppTools cppTools() {
        return cppTools;
    }

    public Derivation derivation() {
        return new Derivation(prober(), trialCompilers(), this::knownPorts, machine);
    }

    private List<KnownPort> knownPorts() {
        return KnownPort.allIn(reader().catalog().registries(), log);
    }

    /** A line for each kind of thing that a port can be derived from. */
    List<StartingPoint> startingPoints() {
        TrialInstaller trials = new TrialInstaller(installer());
        return List.of(
                new PkgConfigStartingPoint(),
                new AptStartingPoint(machine, host, trials),
                new CondaStartingPoint(condaPins(), trials, machine),
                new FolderStartingPoint(settings.project().baseDir(), trials, machine));
    }

    private DerivedPorts derivedPorts() {
        RequestSuggestions forms = new RequestSuggestions(
                prober(),
                new AptNames(machine, commands),
                condaClient,
                target,
                settings.project().baseDir());
        return new DerivedPorts(
                startingPoints(),
                derivation(),
                condaPins(),
                new FolderDependencies(
                        settings.project().baseDir(), builder::filesOf, this::knownPorts, this::runner, machine),
                forms,
                target,
                allowedSources(),
                settings.sources().without(),
                store,
                log,
                machine);
    }

    public CondaSolver condaSolver() {
        return new CondaSolver(condaClient, micromamba, store, log);
    }

    private CondaPins condaPins() {
        ProjectSpec project = settings.project();
        return new CondaPins(
                condaSolver(),
                new SystemRuntime(machine),
                project.platforms().stream().map(LockPlatform::target).toList(),
                project.locked(),
                transport.offline(),
                store,
                log);
    }

    TrialCompilers trialCompilers() {
        return new TrialCompilers(commands, toolchains, store);
    }

    private Downloads downloads() {
        return new Downloads(store, mirror, log);
    }

    private ObstacleFinder obstacles(Downloads downloads) {
        return new ObstacleFinder(
                new SystemRuntime(machine),
                host,
                settings.sources().acceptLicenses(),
                downloads,
                transport.offline(),
                log.syntax());
    }

    public Binder binder() {
        return new Binder(
                machine,
                commands,
                toolchains,
                cppTools,
                store,
                settings.java().names(),
                !settings.project().targets().isEmpty(),
                sharingRule(),
                settings.build().logs(),
                log);
    }

    private SharingRule sharingRule() {
        return new SharingRule(
                new LibraryLicences(commands),
                settings.caches().shareBindings(),
                settings.caches().shareLibraries());
    }

    public CompanionFinder companionFinder() {
        return new CompanionFinder(licenceRule(), settings.shipping().excluded(), machine);
    }

    public Bundler bundler() {
        BundledFilesCollector collector = new BundledFilesCollector(
                settings.shipping(),
                licenceRule(),
                prober(),
                machine,
                new PrivateCopies(store),
                new BundledCopies(store),
                companionFinder(),
                new LicenceTexts(machine),
                new MicrosoftRuntime(microsoftRuntime));
        return new Bundler(
                settings.shipping(),
                collector,
                new LinkerLibrary(commands, toolchains, store),
                recorder(),
                settings.java().names());
    }

    private PortRecorder recorder() {
        return new PortRecorder(new LibraryLicences(commands));
    }

    LicenceRule licenceRule() {
        return new LicenceRule(
                new LibraryLicences(commands), settings.shipping().bundle());
    }

    public RuntimeClasses runtimeClasses() {
        return new RuntimeClasses(settings.java().names(), settings.java().hasRuntime(), store);
    }

    public LoadCheck loadCheck() {
        return new LoadCheck(
                settings.shipping(), settings.java().names(), settings.java().dependencies(), commands, store);
    }

    JarContents jar() {
        return new JarContents(
                machine,
                new ArchiveWrappers(machine, commands, toolchains, store, sharingRule(), log),
                binder(),
                bundler(),
                runtimeClasses(),
                loadCheck(),
                store.root());
    }

    DependencyBindings dependencyBindings() {
        return bindingsOn(settings.java());
    }

    DependencyBindings bindingsOn(JavaSettings classPath) {
        return new DependencyBindings(classPath, settings.shipping(), machine);
    }

    ProjectRecords records() {
        return new ProjectRecords(targets(), this::dependencyBindings, jar(), recorder());
    }

    BuildSteps steps() {
        return new BuildSteps(targets(), this::dependencyBindings, jar(), usageFiles(), settings.build(), log);
    }

    ProjectTargets targets() {
        return new ProjectTargets(eachTarget().map(BuildServices::libraries).toList(), commonVersions());
    }

    /** These parts, and those of the project's other targets. */
    Stream<BuildServices> eachTarget() {
        return Stream.concat(
                Stream.of(this), settings.project().targets().stream().skip(1).map(other -> with(settings.on(other))));
    }

    UsageFiles usageFiles() {
        return new UsageFiles(machine, settings.java().names(), log.syntax());
    }

    ProjectReader reader() {
        return reader(null);
    }

    /** With {@code updates}, it sees each Maven registry at its newest version. */
    ProjectReader reader(@Nullable RegistryUpdates updates) {
        ProjectSpec project = settings.project();
        RegistryOpener opener =
                new RegistryOpener(machine, commands, store, transport, log, mirror, project.locked(), updates);
        return new ProjectReader(
                project,
                opener,
                port -> sources.pinned(port, sources.portfile(port)),
                this::derivedPorts,
                machine,
                log);
    }

    List<SourceKind> allowedSources() {
        SourcePolicy policy = settings.sources();
        return policy.sources().isEmpty()
                ? sources.kinds().stream()
                        .sorted(Comparator.comparing(this::isLastResort))
                        .toList()
                : policy.sources();
    }

    /** A distribution's binaries need its own C library, and a target promises an older one. */
    private boolean isLastResort(SourceKind kind) {
        SourcePolicy policy = settings.sources();
        return !settings.project().targets().isEmpty()
                && policy.sources().isEmpty()
                && (kind.equals(AptSource.KIND)
                        || (kind.isSystem() && policy.searchPaths().isEmpty()));
    }

    CommonVersions commonVersions() {
        return new CommonVersions(this::isLastResort);
    }

    LibraryNeedReader needs() {
        return new LibraryNeedReader(
                settings.project().requests(), settings.project().rules(), target, allowedSources(), sources, machine);
    }

    Selector selector() {
        return new Selector(
                new CopyFinder(needs(), prober(), installer()),
                new MissingLibraryErrors(
                        machine, host, sources.kinds(), settings.project().rules()),
                settings.sources().without());
    }

    BuildServices with(Settings other) {
        return new BuildServices(other, machine, transport, store, cachedOnly, log);
    }

    /** For a goal that installs nothing: these parts fetch and build no library and no tool. */
    BuildServices cachedOnly() {
        return new BuildServices(settings, machine, transport, store, true, log);
    }
}
