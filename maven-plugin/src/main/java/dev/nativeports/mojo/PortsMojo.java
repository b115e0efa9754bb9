package dev.nativeports.mojo;

import static dev.nativeports.maven.PomElements.PORTS_PROPERTY;

import dev.nativeports.diagnostic.ErrorKind;
import dev.nativeports.diagnostic.Heartbeat;
import dev.nativeports.diagnostic.Log;
import dev.nativeports.diagnostic.PortException;
import dev.nativeports.goal.Settings;
import dev.nativeports.goal.Wiring;
import dev.nativeports.lock.LockPlatform;
import dev.nativeports.lock.ProjectSpec;
import dev.nativeports.maven.MavenLog;
import dev.nativeports.maven.MavenTransport;
import dev.nativeports.maven.ParameterCheck;
import dev.nativeports.maven.PomElements;
import dev.nativeports.net.Transport;
import dev.nativeports.platform.CacheLocation;
import dev.nativeports.platform.Target;
import dev.nativeports.platform.Triplet;
import dev.nativeports.platform.UserPaths;
import dev.nativeports.port.JavaNames;
import dev.nativeports.port.Request;
import dev.nativeports.port.Requests;
import dev.nativeports.port.portfile.SourceKind;
import dev.nativeports.process.Machine;
import dev.nativeports.project.BuildFolder;
import dev.nativeports.project.JavaSide;
import dev.nativeports.registry.PomRegistries;
import dev.nativeports.select.SourcePolicy;
import dev.nativeports.ship.ShipPolicy;
import dev.nativeports.source.conda.CondaChannel;
import dev.nativeports.toolchain.ToolchainChoice;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import javax.inject.Inject;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.model.Plugin;
import org.apache.maven.model.PluginManagement;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugin.descriptor.PluginDescriptor;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.configuration.PlexusConfiguration;
import org.eclipse.aether.RepositorySystem;
import org.eclipse.aether.spi.connector.transport.TransporterProvider;
import org.jspecify.annotations.Nullable;

/** The parameters that all goals share, and the one place where our failures become Maven's. */
public abstract class PortsMojo extends AbstractMojo {
    /** How long a goal may work in silence. */
    private static final Duration PATIENCE = Duration.ofSeconds(2);

    /**
     * The ports to use. Each is a request such as <code>name[feature]&gt;=1.0?</code> or <code>pkgconfig:libzstd</code>,
     * or has the long form with name, from, minimum, below, version, features, optional, sources, linkage, root, dependencies, headers, definitions,
     * macros and skip. <code>-Dnativeports.ports</code> takes requests
     * with commas between them, and replaces this list.
     */
    @Parameter(property = PORTS_PROPERTY)
    private @Nullable PlexusConfiguration ports;

    /** The allowed sources, in order. The default is system, conda, apt, archive, build. */
    @Parameter(property = "nativeports.sources")
    private List<String> sources = List.of();

    /** Extra prefixes, tried in order before the usual places. */
    @Parameter(property = "nativeports.searchPaths")
    private List<String> searchPaths = List.of();

    /** The cache folder. The default is <code>nativeports</code> in the platform's user cache folder. */
    @Parameter(property = "nativeports.cache")
    private @Nullable String cache;

    /** The target, by vcpkg's name. The default is the host with shared libraries. */
    @Parameter(property = "nativeports.triplet")
    private @Nullable String triplet;

    /**
     * The platforms to put into one jar: <code>x64-linux</code>, <code>arm64-linux</code>, <code>x64-linux-musl</code>,
     * <code>x64-windows</code>, <code>x64-osx</code> and <code>arm64-osx</code>. It implies <code>portable</code>.
     */
    @Parameter(property = "nativeports.targets")
    private List<String> targets = List.of();

    /** Whether the jar carries every library that it needs beyond the platform's C library. */
    @Parameter(property = "nativeports.portable", defaultValue = "false")
    private boolean portable;

    /** The bindings' classes are <code>prefix.port.Port</code>. The default is <code>nativeports</code>. */
    @Parameter(property = "nativeports.packagePrefix")
    private @Nullable String packagePrefix;

    /** The triplet of host dependencies. The default is the host with shared libraries. */
    @Parameter(property = "nativeports.hostTriplet")
    private @Nullable String hostTriplet;

    /**
     * The compilers: <code>system</code>, <code>zig</code>, or the default <code>auto</code>, which takes zig for
     * <code>targets</code> and where the machine has no compiler that works.
     */
    @Parameter(property = "nativeports.toolchain")
    private @Nullable String toolchain;

    /** Folders of ports that beat every registry. */
    @Parameter(property = "nativeports.overlayPorts")
    private List<String> overlayPorts = List.of();

    /** The registry for ports that no other claims. The default comes with the plugin. */
    @Parameter
    private @Nullable PlexusConfiguration defaultRegistry;

    /** Further registries, each with the packages that it serves. */
    @Parameter
    private @Nullable PlexusConfiguration registries;

    /** Fails on any difference from <code>nativeports.lock.json</code>. */
    @Parameter(property = "nativeports.locked", defaultValue = "false")
    private boolean locked;

    /** Optional ports to do without: they are disabled, with no warning. */
    @Parameter(property = "nativeports.without")
    private List<String> without = List.of();

    /** The licence agreements that you accept, by the ids that errors name. */
    @Parameter(property = "nativeports.acceptLicenses")
    private List<String> acceptLicenses = List.of();

    /** Ports whose libraries go into the jar although they are left out by default, or may not be redistributed. */
    @Parameter(property = "nativeports.bundle")
    private List<String> bundle = List.of();

    /** A Maven repository, as <code>id::url</code>, that holds built libraries and compiled bindings. */
    @Parameter(property = "nativeports.binaryCache")
    private @Nullable String binaryCache;

    /** Whether to upload to the binary cache. */
    @Parameter(property = "nativeports.binaryCachePush", defaultValue = "false")
    private boolean binaryCachePush;

    /**
     * Ports with a restrictive licence, such as cuda, whose bindings may be uploaded to your own binary cache. Their
     * libraries never are.
     */
    @Parameter(property = "nativeports.shareBindings")
    private List<String> shareBindings = List.of();

    /** A Maven repository, as <code>id::url</code>, that holds everything the lock file needs. */
    @Parameter(property = "nativeports.mirror")
    private @Nullable String mirror;

    /** The address of your own copy of conda-forge, from which pinned and locked packages come with no conda client. */
    @Parameter(property = "nativeports.condaChannel")
    private @Nullable String condaChannel;

    /** The newest versioned symbols that the shipped binaries may need, such as <code>GLIBC_2.28</code>. */
    @Parameter(property = "nativeports.symbolCeilings")
    private List<String> symbolCeilings = List.of();

    /** Skips the goal. */
    @Parameter(property = "nativeports.skip", defaultValue = "false")
    private boolean skip;

    @Parameter(defaultValue = "${session}", readonly = true, required = true)
    private @Nullable MavenSession session;

    @Parameter(defaultValue = "${project}", readonly = true)
    private @Nullable MavenProject project;

    @Parameter(defaultValue = "${plugin}", readonly = true, required = true)
    private @Nullable PluginDescriptor plugin;

    @Inject
    private RepositorySystem repositorySystem;

    @Inject
    private TransporterProvider transporters;

    private Log log = Log.SILENT;

    /** Does the goal's work. */
    protected abstract void run(Wiring wiring);

    /** Decides where the goal runs. */
    protected void start(Supplier<Wiring> wiring) throws MojoFailureException {
        run(wiring.get());
    }

    /** Called when the parameters cannot be read, so that {@link #run} is never reached. */
    protected void refused(BuildFolder folder, PortException failure) {}

    /** The requests to use when the user gives none. */
    protected List<Request> defaultRequests() {
        return List.of();
    }

    /** Only a goal that makes bindings looks at the project's dependencies. */
    protected JavaSide javaSide(JavaNames names) {
        return new JavaSide(names, List.of(), false);
    }

    @Override
    public final void execute() throws MojoFailureException {
        if (skip) {
            getLog().info("skipped");
            return;
        }
        boolean interactive = session().getRequest().isInteractiveMode();
        try (Heartbeat heartbeat = Heartbeat.start(new MavenLog(getLog(), interactive), interactive, PATIENCE)) {
            log = heartbeat;
            start(this::wiring);
        } catch (PortException e) {
            // With no cause, Maven prints the message once and keeps stack traces for -e and -X.
            getLog().debug(e);
            throw new MojoFailureException(e.getMessage());
        }
    }

    protected final MavenSession session() {
        return Objects.requireNonNull(session);
    }

    /** The project, which is a stub in a folder with no POM. */
    protected final MavenProject project() {
        return Objects.requireNonNull(project);
    }

    protected final RepositorySystem repositorySystem() {
        return repositorySystem;
    }

    protected final boolean hasPom() {
        return project().getBasedir() != null;
    }

    /** A path from a parameter. A relative one starts at the project. */
    protected final Path path(String text) {
        return UserPaths.resolve(baseDir(), text);
    }

    protected final Log log() {
        return log;
    }

    /** The name in a parameter that may hold a whole request. */
    protected static @Nullable String portName(@Nullable String request) {
        return request == null ? null : Requests.parse(request).name();
    }

    private Path baseDir() {
        return (hasPom() ? project().getBasedir().toPath() : Path.of(session().getExecutionRootDirectory()))
                .toAbsolutePath()
                .normalize();
    }

    private Wiring wiring() {
        BuildFolder folder =
                new BuildFolder(path(hasPom() ? project().getBuild().getDirectory() : "target"));
        Machine machine = Machine.real();
        try {
            ParameterCheck check = new ParameterCheck(Objects.requireNonNull(plugin), log);
            check.properties(session().getUserProperties());
            check.configuration(declaration(plugin.getPluginLookupKey()));
            Transport transport = new MavenTransport(
                    session(), repositorySystem, transporters, project().getRemoteProjectRepositories(), log);
            return Wiring.of(settings(folder, machine), machine, transport, log);
        } catch (PortException e) {
            refused(folder, e);
            throw e;
        }
    }

    /** A goal on the command line also takes the configuration of a plugin that the POM only manages. */
    private @Nullable Plugin declaration(String key) {
        Plugin declared = project().getPlugin(key);
        PluginManagement managed = project().getPluginManagement();
        return declared != null || managed == null
                ? declared
                : managed.getPluginsAsMap().get(key);
    }

    private Settings settings(BuildFolder folder, Machine machine) {
        Triplet host = Triplet.host();
        List<Request> requests = requests();
        List<Target> platforms =
                Target.hostFirst(words(targets).stream().map(Target::parse).toList());
        if (!platforms.isEmpty() && given(triplet).isPresent()) {
            throw new PortException(ErrorKind.INVALID_REQUEST, "both targets and triplet are set")
                    .hint(
                            "keep targets for a jar that runs on several platforms, or triplet for one build of your own choice");
        }
        LockPlatform platform = new LockPlatform(
                platforms.isEmpty()
                        ? given(triplet).map(Triplet::parse).orElse(host)
                        : platforms.get(0).triplet(),
                given(hostTriplet).map(Triplet::parse).orElse(host));
        PomRegistries origins = new PomRegistries(
                paths(overlayPorts),
                defaultRegistry == null || defaultRegistry.getChildCount() == 0
                        ? null
                        : PomElements.registry(defaultRegistry),
                registries == null
                        ? List.of()
                        : Arrays.stream(registries.getChildren())
                                .map(PomElements::registry)
                                .toList());
        Path cacheFolder = given(cache)
                .map(this::path)
                .orElseGet(() -> CacheLocation.standard(host, machine.environment(), path("~/")));
        ToolchainChoice compilers = given(toolchain).map(ToolchainChoice::parse).orElse(ToolchainChoice.AUTO);
        return new Settings(
                new ProjectSpec(baseDir(), requests, platform, platforms, origins, locked),
                folder,
                new SourcePolicy(
                        SourceKind.parse(words(sources)),
                        paths(searchPaths),
                        words(without),
                        words(acceptLicenses),
                        given(condaChannel)
                                .map(text -> CondaChannel.parse(text, this::path))
                                .orElse(null)),
                new ShipPolicy(words(bundle), words(symbolCeilings), portable || !platforms.isEmpty()),
                javaSide(given(packagePrefix).map(JavaNames::parse).orElse(JavaNames.DEFAULT)),
                compilers == ToolchainChoice.AUTO && !platforms.isEmpty() ? ToolchainChoice.ZIG : compilers,
                new Settings.Caches(
                        cacheFolder, given(binaryCache).orElse(null), binaryCachePush, words(shareBindings)),
                preparesMirror() ? null : given(mirror).orElse(null));
    }

    private List<Path> paths(List<String> values) {
        return words(values).stream().map(this::path).toList();
    }

    /** In {@code mvn nativeports:lock nativeports:mirror}, the mirror has nothing yet that could be read. */
    private boolean preparesMirror() {
        return this instanceof LockMojo && session().getGoals().stream().anyMatch(goal -> goal.endsWith(":mirror"));
    }

    private List<Request> requests() {
        // Maven hands the element over unevaluated, with the property's expression as its text when the POM has none.
        boolean inPom = ports != null
                && (ports.getChildCount() > 0 || !ports.getValue("").equals("${" + PORTS_PROPERTY + "}"));
        String property = session().getUserProperties().getProperty(PORTS_PROPERTY);
        List<Request> requests;
        if (property == null && inPom) {
            requests = PomElements.requests(Objects.requireNonNull(ports), baseDir());
        } else {
            String declared = session()
                    .getSystemProperties()
                    .getProperty(PORTS_PROPERTY, project().getProperties().getProperty(PORTS_PROPERTY, ""));
            requests = Requests.parseList(property == null ? declared : property);
        }
        return requests.isEmpty() ? defaultRequests() : requests;
    }

    private static Optional<String> given(@Nullable String value) {
        return Optional.ofNullable(value).map(String::strip).filter(text -> !text.isEmpty());
    }

    /** Maven turns an empty element into a null. */
    protected static List<String> words(List<String> values) {
        return values.stream().flatMap(value -> given(value).stream()).toList();
    }
}
