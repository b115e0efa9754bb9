package dev.nativeports.goal;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.Hint;
import dev.nativeports.api.JarNatives;
import dev.nativeports.api.Log;
import dev.nativeports.api.Message;
import dev.nativeports.api.PortException;
import dev.nativeports.author.AuthorPorts;
import dev.nativeports.author.AvailablePorts;
import dev.nativeports.author.CondaPinUpdater;
import dev.nativeports.author.ExampleRunner;
import dev.nativeports.author.Lint;
import dev.nativeports.author.NewPort;
import dev.nativeports.author.PortFork;
import dev.nativeports.author.SourceArchive;
import dev.nativeports.author.SourceRepository;
import dev.nativeports.author.TrialBuilds;
import dev.nativeports.derive.start.TrialInstaller;
import dev.nativeports.lock.LockPlatform;
import dev.nativeports.lock.ProjectReader;
import dev.nativeports.net.Download;
import dev.nativeports.net.Downloads;
import dev.nativeports.net.Mirror;
import dev.nativeports.net.Transport;
import dev.nativeports.packaging.Packager;
import dev.nativeports.platform.PackageRecords;
import dev.nativeports.platform.Triplet;
import dev.nativeports.platform.UserPaths;
import dev.nativeports.port.DerivedFrom;
import dev.nativeports.port.Request;
import dev.nativeports.port.portfile.SourceKind;
import dev.nativeports.prefix.PrefixBuilder;
import dev.nativeports.process.Machine;
import dev.nativeports.project.BuildFolder;
import dev.nativeports.project.BuildMemo;
import dev.nativeports.project.ClassPathAudit;
import dev.nativeports.project.CompressedFiles;
import dev.nativeports.project.DependencyBindings;
import dev.nativeports.project.JavaSettings;
import dev.nativeports.project.NativeFolder;
import dev.nativeports.project.ProjectBuild;
import dev.nativeports.publish.RegistryFolder;
import dev.nativeports.registry.RegistryUpdates;
import dev.nativeports.source.ClientSurvey;
import dev.nativeports.source.Installer;
import dev.nativeports.source.apt.AptNames;
import dev.nativeports.source.build.GitAccess;
import dev.nativeports.source.conda.CondaPinner;
import dev.nativeports.source.conda.CondaSolver;
import dev.nativeports.toolchain.ToolVersions;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;

/**
 * The composition root: with {@link BuildServices}, the one place that turns settings into objects. Each goal and part gets what
 * it needs and no more, and is made when it is asked for.
 */
public final class Wiring {
    private final BuildServices parts;
    private final Settings settings;
    private final Log log;

    private Wiring(BuildServices parts) {
        this.parts = parts;
        this.settings = parts.settings;
        this.log = parts.log;
    }

    public static Wiring of(Settings settings, Machine machine, Transport transport, Log log) {
        return new Wiring(BuildServices.of(settings, machine, transport, log));
    }

    public Settings settings() {
        return settings;
    }

    public BuildServices parts() {
        return parts;
    }

    /** Both {@code install} and {@code bind}. */
    public ProjectBuild build() {
        return new ProjectBuild(
                goal -> new BuildMemo(
                        List.of(goal, settings, parts.transport.offline()), parts.machine, parts.store, log),
                parts::steps,
                settings.build(),
                log);
    }

    JarNatives jarNatives(Path classes) {
        return new NativeFolder(classes, new CompressedFiles(parts.store, log));
    }

    JarGoal jar() {
        BuildFolder folder = JarGoal.folder(parts.store, BuildMemo.nameOf(settings));
        return new JarGoal(new Wiring(parts.with(settings.in(folder))).build(), parts.store, log);
    }

    public ResolveGoal resolve() {
        // It keeps no memo, and watching a large graph's files would be a tenth of its work.
        parts.machine.unrepeatable();
        return new ResolveGoal(parts.targets(), settings.build(), log);
    }

    public PlanGoal plan() {
        return new PlanGoal(parts.targets(), settings.build(), log);
    }

    public TreeGoal tree() {
        return new TreeGoal(survey(parts));
    }

    private static TargetResolution survey(BuildServices parts) {
        return survey(parts, BuildServices::reader);
    }

    private static TargetResolution survey(BuildServices parts, Function<BuildServices, ProjectReader> reader) {
        return new TargetResolution(
                parts.eachTarget()
                        .map(target -> new TargetResolution.OnTarget(reader.apply(target), target.selector()))
                        .toList(),
                parts.commonVersions(),
                parts.log);
    }

    public UsageGoal usage() {
        return new UsageGoal(parts.targets(), parts.usageFiles(), settings.build(), log);
    }

    public DoctorGoal doctor() {
        Map<SourceKind, ClientSurvey> clients = new LinkedHashMap<>();
        parts.sources.all().forEach(source -> clients.put(source.kind(), source.clients(parts.machine)));
        ToolVersions tools = new ToolVersions(parts.machine, parts.commands);
        return new DoctorGoal(
                tools,
                clients,
                parts.toolchains,
                parts.cppTools,
                survey(parts.cachedOnly()),
                parts.allowedSources(),
                parts.store.root(),
                log);
    }

    public SearchGoal search() {
        return new SearchGoal(parts.reader(), log);
    }

    public LockGoal lock() {
        LibraryLocker libraries = new LibraryLocker(
                parts.eachTarget()
                        .map(target -> new LibraryLocker.OnTarget(target.reader(), target::runner))
                        .toList(),
                parts.commonVersions(),
                new PackageRecords(parts.machine, parts.commands),
                log);
        return new LockGoal(parts.reader(), libraries, log);
    }

    public OutdatedGoal outdated() {
        BuildServices cached = parts.cachedOnly();
        RegistryUpdates updates = new RegistryUpdates(parts.transport, parts.mirror, log);
        return new OutdatedGoal(
                survey(cached),
                survey(cached.with(settings.withoutBounds()), target -> target.reader(updates)),
                updates,
                log);
    }

    /** Whether the options or a {@code vcpkg.json} asks for any port. */
    public boolean namesPorts() {
        return parts.reader().namesPorts();
    }

    public void checkDependencies(Path classes, List<Path> dependencies) {
        ClassPathAudit audit = classPathAudit();
        settings.project()
                .platforms()
                .forEach(platform -> audit.requireAllowed(platform.target(), List.of(classes), dependencies));
    }

    void checkClashes(List<Path> classPath) {
        try (DependencyBindings bound =
                parts.bindingsOn(JavaSettings.of(settings.java().names(), classPath, null))) {
            settings.project().platforms().forEach(platform -> bound.requireNoClash(platform.target()));
        }
    }

    private ClassPathAudit classPathAudit() {
        return new ClassPathAudit(
                settings.project().rules(), () -> parts.reader().catalog().registries());
    }

    /** Whether the project's ports include one of that name. */
    boolean uses(String port) {
        return parts.libraries().resolve().ports().stream()
                .anyMatch(each -> each.name().equals(port));
    }

    /** The same project with other requests. */
    Wiring asking(List<Request> requests) {
        return new Wiring(
                parts.with(settings.withRequests(requests, settings.project().locked())));
    }

    public MirrorGoal mirror() {
        if (parts.mirror == null) {
            throw new PortException(ErrorKind.INVALID_REQUEST, "no repository to copy into is named")
                    .hint("pass ", Hint.option("mirror", "id::url"), ", such as gap::file:///media/disk/maven");
        }
        BuildServices upstream = parts.with(settings.withoutMirror());
        MirrorGoal.Consents consents = new MirrorGoal.Consents(
                settings.sources().acceptLicenses(), settings.shipping().bundle());
        Mirror into = parts.mirror;
        List<Triplet> targets = settings.project().platforms().stream()
                .map(LockPlatform::target)
                .toList();
        Function<Set<Triplet>, List<Download>> compiler = withCpp -> {
            List<Download> files = new ArrayList<>(
                    targets.stream().anyMatch(upstream.toolchains::canUseZig) ? upstream.zig.copy(into) : List.of());
            files.addAll(withCpp.isEmpty() ? List.of() : copyCppTools(upstream, withCpp, into));
            if (settings.shipping().portable() && !consents.bundle().isEmpty()) {
                targets.forEach(target -> files.addAll(upstream.microsoftRuntime.copy(target, into)));
            }
            if (settings.project().requests().stream()
                    .anyMatch(
                            request -> request.from() != null && request.from().kind() == DerivedFrom.Kind.CONDA)) {
                files.addAll(upstream.micromamba.copy(into));
            }
            return files;
        };
        return new MirrorGoal(
                parts.mirror,
                upstream.resolution(),
                upstream.needs(),
                targets,
                upstream.installer(),
                consents,
                compiler,
                log);
    }

    /** The other machine may have a libclang of its own, so a failure is only a warning. */
    private List<Download> copyCppTools(BuildServices upstream, Set<Triplet> targets, Mirror into) {
        List<Download> files = new ArrayList<>();
        try {
            files.addAll(upstream.cppSupply.copyClang(into));
            targets.stream()
                    .filter(upstream.toolchains::canUseZig)
                    .forEach(target -> files.addAll(upstream.cppSupply.copyLibstdcxx(target, into)));
        } catch (PortException e) {
            log.warn(log.spell("could not copy the tools for C++: ", e.message()));
        }
        return files;
    }

    public CacheGoal cache() {
        return new CacheGoal(parts.store.root(), log);
    }

    /** Both {@code deb} and {@code rpm}. */
    public PackageGoal packages() {
        AptNames apt = new AptNames(parts.machine, parts.commands);
        return new PackageGoal(
                parts.targets(),
                namesPorts(),
                classPathAudit(),
                chosen -> new Packager(parts.machine, apt::all, prefixes(), log, chosen),
                settings.build(),
                parts.machine,
                log);
    }

    public ExportGoal export() {
        return new ExportGoal(parts.targets(), prefixes(), settings.build(), log);
    }

    public PrefixBuilder prefixes() {
        return new PrefixBuilder(
                parts.prober(), parts.licenceRule(), parts.companionFinder(), parts.usageFiles(), log, parts.machine);
    }

    public SbomGoal sbom() {
        return new SbomGoal(() -> parts.records().all(), namesPorts(), settings.build(), log);
    }

    public NewGoal newPort() {
        Installer direct = parts.with(settings.withoutMirror()).installer();
        Path base = settings.project().baseDir();
        TrialBuilds builds = new TrialBuilds(new TrialInstaller(direct), parts.machine, log);
        SourceRepository repositories = new SourceRepository(
                builds,
                new GitAccess(parts.commands, parts.store, null, log, parts.machine),
                parts.store,
                text -> UserPaths.resolve(base, text),
                parts.transport.offline(),
                log);
        NewPort writer = new NewPort(
                parts.target,
                availablePorts(),
                new SourceArchive(builds, parts.transport, parts.store, base, log),
                repositories,
                parts.startingPoints(),
                trial(List.of(), settings.build()).parts.derivation(),
                log);
        return new NewGoal(writer, new PortFork(() -> parts.reader().catalog().registries(), log), authorPorts(), log);
    }

    public LintGoal lint() {
        return new LintGoal(
                linter(),
                authorPorts(),
                settings.project().requests(),
                () -> parts.libraries().resolve(),
                log);
    }

    public Lint linter() {
        return new Lint(settings.project().baseDir(), availablePorts(), parts.sources, this::registryFolder);
    }

    public PinGoal pin() {
        if (parts.transport.offline()) {
            throw new PortException(
                            ErrorKind.OFFLINE,
                            Message.of("pins cannot be renewed while ", Hint.Term.TOOL, " is offline"))
                    .hint("run it without ", Hint.Term.OFFLINE_SWITCH);
        }
        // A mirror has only what was pinned before.
        CondaSolver solver = parts.with(settings.withoutMirror()).condaSolver();
        CondaPinner pinner =
                new CondaPinner(solver, new Downloads(parts.store, null, log), parts.store, log, parts.condaClient);
        return new PinGoal(new CondaPinUpdater(pinner, availablePorts()), authorPorts(), log);
    }

    public TestPortGoal testPort() {
        BiFunction<Request, BuildFolder, TestPortGoal.TrialBuild> builds = (request, folder) -> {
            Wiring trial = trial(List.of(request), folder);
            return new TestPortGoal.TrialBuild(trial.parts.libraries(), trial.build());
        };
        ExampleRunner examples = new ExampleRunner(parts.machine, parts.commands, parts.trialCompilers());
        return new TestPortGoal(
                authorPorts(),
                parts.sources.kinds(),
                parts.allowedSources(),
                builds,
                examples,
                parts.target,
                settings.build(),
                log);
    }

    public AddVersionGoal addVersion(Path registry) {
        return new AddVersionGoal(registryFolder(registry), log);
    }

    public PublishGoal publish(Path registry) {
        return new PublishGoal(
                registryFolder(registry),
                parts.sources,
                () -> settings.signing().unlock(parts.machine),
                parts.transport,
                settings.build(),
                log);
    }

    public RegistryFolder registryFolder(Path root) {
        return new RegistryFolder(root, parts.machine, parts.commands, parts.store);
    }

    private AuthorPorts authorPorts() {
        return new AuthorPorts(
                settings.project().baseDir(), settings.project().registries().overlayPorts(), parts.machine);
    }

    private AvailablePorts availablePorts() {
        return new AvailablePorts(
                request -> trial(List.of(request), settings.build())
                        .parts
                        .libraries()
                        .resolve(),
                requests -> trial(requests, settings.build())
                        .parts
                        .libraries()
                        .install()
                        .ports());
    }

    /** A build that asks for these ports and sees the author's. */
    private Wiring trial(List<Request> requests, BuildFolder folder) {
        return new Wiring(parts.with(settings.forTrial(requests, authorPorts().overlays(), folder)));
    }
}
