package dev.nativeports.goal;

import dev.nativeports.author.AuthorPorts;
import dev.nativeports.author.AvailablePorts;
import dev.nativeports.author.ExampleRunner;
import dev.nativeports.author.Lint;
import dev.nativeports.author.NewPort;
import dev.nativeports.author.SourceArchive;
import dev.nativeports.author.TrialCompilers;
import dev.nativeports.bind.Binder;
import dev.nativeports.diagnostic.ErrorKind;
import dev.nativeports.diagnostic.Log;
import dev.nativeports.diagnostic.PortException;
import dev.nativeports.host.RegistryFolder;
import dev.nativeports.lock.LockedResolution;
import dev.nativeports.lock.ProjectReader;
import dev.nativeports.lock.ProjectSpec;
import dev.nativeports.net.BinaryCache;
import dev.nativeports.net.Download;
import dev.nativeports.net.Downloads;
import dev.nativeports.net.Mirror;
import dev.nativeports.net.Transport;
import dev.nativeports.platform.SystemRuntime;
import dev.nativeports.platform.Target;
import dev.nativeports.platform.Triplet;
import dev.nativeports.port.Request;
import dev.nativeports.port.portfile.SourceKind;
import dev.nativeports.probe.Prober;
import dev.nativeports.process.Commands;
import dev.nativeports.process.Machine;
import dev.nativeports.project.BoundElsewhere;
import dev.nativeports.project.BuildFolder;
import dev.nativeports.project.BuildMemo;
import dev.nativeports.project.BuildSteps;
import dev.nativeports.project.JarContents;
import dev.nativeports.project.NamedPorts;
import dev.nativeports.project.ProjectBuild;
import dev.nativeports.project.ProjectLibraries;
import dev.nativeports.project.ProjectTargets;
import dev.nativeports.registry.RegistryOpener;
import dev.nativeports.select.CopyFinder;
import dev.nativeports.select.NeedReader;
import dev.nativeports.select.NoCopyErrors;
import dev.nativeports.select.PlanRunner;
import dev.nativeports.select.Selector;
import dev.nativeports.select.SourcePolicy;
import dev.nativeports.ship.Bundler;
import dev.nativeports.ship.CargoLoader;
import dev.nativeports.ship.LicenceTexts;
import dev.nativeports.ship.LinkerLibrary;
import dev.nativeports.ship.PrivateCopies;
import dev.nativeports.ship.RuntimeClasses;
import dev.nativeports.source.Installer;
import dev.nativeports.source.ObstacleFinder;
import dev.nativeports.source.Sources;
import dev.nativeports.source.ToolInstaller;
import dev.nativeports.source.apt.AptAccess;
import dev.nativeports.source.apt.AptSource;
import dev.nativeports.source.archive.ArchiveSource;
import dev.nativeports.source.build.BuildSource;
import dev.nativeports.source.build.SourceBuilder;
import dev.nativeports.source.conda.CondaClient;
import dev.nativeports.source.conda.CondaSource;
import dev.nativeports.source.conda.CondaZig;
import dev.nativeports.store.RemoteCache;
import dev.nativeports.store.Store;
import dev.nativeports.toolchain.ToolSurvey;
import dev.nativeports.toolchain.Toolchains;
import dev.nativeports.usage.UsageFiles;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The composition root: the one place that turns settings into objects. Each part gets what it needs and no more, and is
 * made when a goal asks for it.
 */
public final class Wiring {
    private final Settings settings;
    private final Machine machine;
    private final Transport transport;
    private final Store store;
    private final Log log;
    private final Commands commands;
    private final CondaZig zig;
    private final Toolchains toolchains;
    private final Triplet host = Triplet.host();
    private final Triplet target;
    private final @Nullable Mirror mirror;
    private final Sources sources;
    private @Nullable ProjectLibraries libraries;

    private Wiring(Settings settings, Machine machine, Transport transport, Store store, Log log) {
        this.settings = settings;
        this.machine = machine;
        this.transport = transport;
        this.store = store;
        this.log = log;
        commands = new Commands(machine, log);

        target = settings.project().platform().target();
        mirror = settings.mirror() == null ? null : new Mirror(transport, settings.mirror());

        CondaSource conda = new CondaSource(new CondaClient(machine, commands, host, log), store.root());
        zig = new CondaZig(conda, new ToolInstaller(obstacles(), store.root(), log));
        toolchains = new Toolchains(commands, host, settings.toolchain(), zig, store);
        AptAccess apt = new AptAccess(machine, commands, store, host, mirror, log);
        SourceBuilder builder = new SourceBuilder(
                machine, commands, toolchains, store, settings.build().logs(), log);
        // A line for each kind of fallback, in the default order.
        sources = new Sources(List.of(
                conda,
                new AptSource(apt),
                new ArchiveSource(transport, log),
                new BuildSource(builder, apt, transport, log)));
        sources.requireKnown(settings.sources().sources());
        settings.project().requests().forEach(request -> sources.requireKnown(request.sources()));
    }

    public static Wiring of(Settings settings, Machine machine, Transport transport, Log log) {
        Settings.Caches caches = settings.caches();
        String repository = caches.remote();
        if (repository == null && caches.push()) {
            log.warn("binaryCachePush is on, but nothing is pushed until binaryCache names a repository as id::url");
        }
        RemoteCache remote = repository == null
                ? RemoteCache.NONE
                : new BinaryCache(
                        repository, caches.push(), settings.shipping().symbolCeilings(), transport, machine, log);
        return new Wiring(settings, machine, transport, new Store(caches.local(), log, remote), log);
    }

    // The goals.

    /** Both {@code install} and {@code bind}. */
    public ProjectBuild build() {
        return new ProjectBuild(
                goal -> new BuildMemo(List.of(goal, settings, transport.offline()), machine, store, log),
                () -> steps(),
                settings.build(),
                log);
    }

    public ResolveGoal resolve() {
        return new ResolveGoal(targets(), settings.build(), log);
    }

    public PlanGoal plan() {
        return new PlanGoal(targets(), settings.build(), log);
    }

    public TreeGoal tree() {
        return new TreeGoal(resolution(), selector(), target);
    }

    public UsageGoal usage() {
        return new UsageGoal(libraries(), usageFiles(), settings.build(), log);
    }

    public DoctorGoal doctor() {
        List<String> clients = sources.all().stream()
                .flatMap(source -> source.clients().stream())
                .toList();
        ToolSurvey tools = new ToolSurvey(machine, commands, toolchains, clients);
        return new DoctorGoal(tools, reader(), selector(), allowedSources(), store.root(), log);
    }

    public SearchGoal search() {
        return new SearchGoal(reader(), log);
    }

    public LockGoal lock() {
        return new LockGoal(reader(), log);
    }

    public MirrorGoal mirror() {
        if (mirror == null) {
            throw new PortException(ErrorKind.INVALID_REQUEST, "no repository to copy into is named")
                    .hint("pass -Dnativeports.mirror=id::url, such as gap::file:///media/disk/maven");
        }
        Wiring upstream = with(settings.withoutMirror());
        MirrorGoal.Consents consents = new MirrorGoal.Consents(
                settings.sources().acceptLicenses(), settings.shipping().bundle());
        Mirror into = mirror;
        Supplier<List<Download>> compiler =
                () -> upstream.toolchains.canUseZig(target) ? upstream.zig.copy(into) : List.of();
        return new MirrorGoal(
                mirror, upstream.resolution(), upstream.needs(), upstream.installer(), consents, compiler, log);
    }

    public CacheGoal cache() {
        return new CacheGoal(store.root(), log);
    }

    public DebGoal deb() {
        return new DebGoal(libraries(), target, settings.build(), machine, log);
    }

    public SbomGoal sbom() {
        return new SbomGoal(libraries(), settings.build(), machine, commands, log);
    }

    public NewGoal newPort() {
        Installer direct = with(settings.withoutMirror()).installer();
        SourceArchive archives = new SourceArchive(
                direct, transport, machine, store, settings.project().baseDir(), log);
        NewPort writer = new NewPort(target, availablePorts(), archives, prober(), trialCompilers(), machine, log);
        return new NewGoal(writer, authorPorts(), log);
    }

    public LintGoal lint() {
        return new LintGoal(new Lint(settings.project().baseDir(), availablePorts(), sources), authorPorts(), log);
    }

    public TestPortGoal testPort() {
        BiFunction<Request, BuildFolder, TestPortGoal.TrialBuild> builds = (request, folder) -> {
            Wiring trial = trial(List.of(request), folder);
            return new TestPortGoal.TrialBuild(trial.libraries(), trial.build());
        };
        ExampleRunner examples = new ExampleRunner(machine, commands, trialCompilers());
        return new TestPortGoal(
                authorPorts(), sources.kinds(), allowedSources(), builds, examples, target, settings.build(), log);
    }

    public AddVersionGoal addVersion(Path registry) {
        return new AddVersionGoal(registryFolder(registry), log);
    }

    public PublishGoal publish(Path registry) {
        return new PublishGoal(registryFolder(registry), transport, settings.build(), log);
    }

    // The parts that goals share.

    public Settings settings() {
        return settings;
    }

    public Sources sources() {
        return sources;
    }

    public LockedResolution resolution() {
        return new LockedResolution(reader(), log);
    }

    public ProjectLibraries libraries() {
        if (libraries == null) {
            NamedPorts named = new NamedPorts(
                    settings.sources().without(), settings.shipping().bundle());
            String label = settings.project().targets().isEmpty()
                    ? ""
                    : Target.of(target).id() + ": ";
            libraries = new ProjectLibraries(
                    resolution(),
                    new PlanRunner(selector(), installer(), prober(), machine),
                    named,
                    needs(),
                    label,
                    log);
        }
        return libraries;
    }

    public Prober prober() {
        return new Prober(machine, toolchains, store, settings.sources().searchPaths());
    }

    public Installer installer() {
        ObstacleFinder obstacles = obstacles();
        return new Installer(sources, obstacles, obstacles.downloads(), store, log);
    }

    public Toolchains toolchains() {
        return toolchains;
    }

    private ObstacleFinder obstacles() {
        Downloads downloads = new Downloads(store, mirror, log);
        return new ObstacleFinder(
                new SystemRuntime(machine), host, settings.sources().acceptLicenses(), downloads, transport.offline());
    }

    public Binder binder() {
        return new Binder(
                machine,
                commands,
                toolchains,
                store,
                settings.java().names(),
                !settings.project().targets().isEmpty(),
                log);
    }

    public Bundler bundler() {
        CargoLoader cargo =
                new CargoLoader(settings.shipping(), prober(), new PrivateCopies(store), new LicenceTexts(machine));
        return new Bundler(
                cargo,
                new LinkerLibrary(commands, toolchains, store),
                settings.java().names());
    }

    public RuntimeClasses runtimeClasses() {
        return new RuntimeClasses(settings.java().names(), settings.java().hasRuntime(), store);
    }

    private BuildSteps steps() {
        JarContents jar = new JarContents(binder(), bundler(), runtimeClasses(), store.root());
        return new BuildSteps(
                targets(),
                () -> new BoundElsewhere(settings.java(), settings.shipping(), machine),
                jar,
                usageFiles(),
                settings.build(),
                log);
    }

    private ProjectTargets targets() {
        Stream<ProjectLibraries> others = settings.project().targets().stream()
                .skip(1)
                .map(other -> with(settings.on(other)).libraries());
        return new ProjectTargets(Stream.concat(Stream.of(libraries()), others).toList());
    }

    private UsageFiles usageFiles() {
        return new UsageFiles(machine, settings.java().names());
    }

    private ProjectReader reader() {
        ProjectSpec project = settings.project();
        RegistryOpener opener = new RegistryOpener(machine, commands, store, transport, log, mirror, project.locked());
        return new ProjectReader(project, opener, port -> sources.pinned(port, sources.portfile(port)), machine, log);
    }

    private List<SourceKind> allowedSources() {
        SourcePolicy policy = settings.sources();
        if (!policy.sources().isEmpty() || settings.project().targets().isEmpty()) {
            return policy.sources().isEmpty() ? sources.kinds() : policy.sources();
        }
        // A distribution's binaries need its own C library, and a target promises an older one.
        Predicate<SourceKind> last = kind -> kind.equals(AptSource.KIND)
                || (kind.isSystem() && policy.searchPaths().isEmpty());
        return sources.kinds().stream().sorted(Comparator.comparing(last::test)).toList();
    }

    private NeedReader needs() {
        return new NeedReader(settings.project().requests(), target, allowedSources(), sources, machine);
    }

    private Selector selector() {
        return new Selector(
                new CopyFinder(needs(), prober(), installer()),
                new NoCopyErrors(machine, host, sources.kinds()),
                settings.sources().without());
    }

    private RegistryFolder registryFolder(Path root) {
        return new RegistryFolder(root, machine, commands, store);
    }

    private TrialCompilers trialCompilers() {
        return new TrialCompilers(commands, toolchains, store);
    }

    private AuthorPorts authorPorts() {
        return new AuthorPorts(
                settings.project().baseDir(), settings.project().registries().overlayPorts(), machine);
    }

    private AvailablePorts availablePorts() {
        return new AvailablePorts(
                request -> trial(List.of(request), settings.build()).libraries().resolve(),
                requests ->
                        trial(requests, settings.build()).libraries().install().ports());
    }

    /** A build that asks for these ports and sees the author's. */
    private Wiring trial(List<Request> requests, BuildFolder folder) {
        return with(settings.forTrial(requests, authorPorts().overlays(), folder));
    }

    private Wiring with(Settings other) {
        return new Wiring(other, machine, transport, store, log);
    }
}
