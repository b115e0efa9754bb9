package dev.nativeports.mojo;

import static dev.nativeports.maven.PomElements.PORTS_PROPERTY;

import dev.nativeports.api.Engine;
import dev.nativeports.api.Log;
import dev.nativeports.api.Options;
import dev.nativeports.api.PortException;
import dev.nativeports.api.PortRequest;
import dev.nativeports.maven.DeclaredLists;
import dev.nativeports.maven.MavenHost;
import dev.nativeports.maven.MavenLog;
import dev.nativeports.maven.MavenSyntax;
import dev.nativeports.maven.MergeCheck;
import dev.nativeports.maven.ModuleRole;
import dev.nativeports.maven.ParameterCheck;
import dev.nativeports.maven.PomElements;
import dev.nativeports.maven.Recompilation;
import dev.nativeports.maven.VersionSettings;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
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
    /**
     * The ports to use. Each is a request such as <code>name[feature]&gt;=1.0?</code> or <code>pkgconfig:libzstd</code>,
     * or has the long form with name, from, minimum, below, version, features, optional, sources, linkage, root, portfile, dependencies, packages, headers, definitions,
     * macros and skip. <code>-Dnativeports.ports</code> takes requests
     * with commas between them, and replaces this list.
     */
    @Parameter(property = PORTS_PROPERTY)
    private @Nullable PlexusConfiguration ports;

    /**
     * The versions of ports to use, such as <code>hiredis=1.3.0#2</code>, whatever the registry's baseline is. Those of
     * parent POMs hold too, unless a nearer one names the same port.
     */
    @Parameter(property = "nativeports.overrides")
    private List<String> overrides = List.of();

    /**
     * Bounds such as <code>hiredis&gt;=1.0.1</code>, for whichever of these ports the project comes to use. Those of
     * parent POMs hold too.
     */
    @Parameter(property = "nativeports.constraints")
    private List<String> constraints = List.of();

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
     * libraries are not.
     */
    @Parameter(property = "nativeports.shareBindings")
    private List<String> shareBindings = List.of();

    /**
     * Ports that are not redistributable, such as your own, whose libraries and bindings may be uploaded to your own
     * binary cache. <code>acme-*</code> names all that start so.
     */
    @Parameter(property = "nativeports.shareLibraries")
    private List<String> shareLibraries = List.of();

    /**
     * OpenPGP public keys, as files or armoured text. An entry of the binary cache is used only if one of them signed it.
     */
    @Parameter(property = "nativeports.binaryCacheTrustedKeys")
    private List<String> binaryCacheTrustedKeys = List.of();

    /**
     * A file with the OpenPGP secret key that signs published registries and pushed cache entries. The default is the
     * key in the variable <code>NATIVEPORTS_SIGNING_KEY</code>.
     */
    @Parameter(property = "nativeports.signingKeyFile")
    private @Nullable String signingKeyFile;

    /**
     * A file with the passphrase of the signing key. The default is the passphrase in the variable
     * <code>NATIVEPORTS_SIGNING_PASSPHRASE</code>.
     */
    @Parameter(property = "nativeports.signingPassphraseFile")
    private @Nullable String signingPassphraseFile;

    /** A Maven repository, as <code>id::url</code>, that holds everything the lock file needs. */
    @Parameter(property = "nativeports.mirror")
    private @Nullable String mirror;

    /** The address of your own copy of conda-forge, with which no conda client is needed. */
    @Parameter(property = "nativeports.condaChannel")
    private @Nullable String condaChannel;

    /** The newest versioned symbols that the shipped binaries may need, such as <code>GLIBC_2.28</code>. */
    @Parameter(property = "nativeports.symbolCeilings")
    private List<String> symbolCeilings = List.of();

    /** Data and plugins to leave out of jars and packages, by their paths in the library's prefix, such as <code>share/proj/*.tif</code>. */
    @Parameter(property = "nativeports.excludeFiles")
    private List<String> excludeFiles = List.of();

    /** Builds the jar even if a library in it lacks a symbol, or does not load on this machine. */
    @Parameter(property = "nativeports.skipLoadCheck", defaultValue = "false")
    private boolean skipLoadCheck;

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

    /** Does the goal's work. */
    protected abstract void run(Engine engine);

    /** Decides where the goal runs. */
    protected void start() throws MojoFailureException {
        if (!skips()) {
            try (Engine engine = open()) {
                run(engine);
            }
        }
    }

    /** Lets a goal add to the options, before the engine reads them. */
    protected void prepare(Options.Builder options) {}

    /** Called with a failure that comes before the engine's work on the goal. */
    protected void refused(PortException failure) {}

    @Override
    public final void execute() throws MojoFailureException {
        try {
            start();
        } catch (PortException e) {
            // With no cause, Maven prints the message once and keeps stack traces for -e and -X.
            getLog().debug(e);
            throw new MojoFailureException(e.message().text(MavenSyntax.INSTANCE));
        }
    }

    /** Whether the user has turned the goal off in this module, which is then logged. */
    protected final boolean skips() {
        if (skip) {
            getLog().info("skipped");
        }
        return skip;
    }

    protected final ModuleRole role() {
        return new ModuleRole(project(), session());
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

    protected final boolean isLocked() {
        return locked;
    }

    protected final Log log() {
        return new MavenLog(getLog(), session().getRequest().isInteractiveMode());
    }

    protected final Path buildDirectory() {
        return baseDir()
                .resolve(hasPom() ? project().getBuild().getDirectory() : "target")
                .normalize();
    }

    private Path baseDir() {
        return (hasPom() ? project().getBasedir().toPath() : Path.of(session().getExecutionRootDirectory()))
                .toAbsolutePath()
                .normalize();
    }

    protected final Engine open() {
        try {
            ParameterCheck check = new ParameterCheck(Objects.requireNonNull(plugin), log());
            check.properties(session().getUserProperties());
            Plugin declared = declaration(plugin.getPluginLookupKey());
            check.configuration(declared);
            ParameterCheck.requireItems(
                    "binaryCacheTrustedKeys", binaryCacheTrustedKeys, session().getUserProperties(), declared);
            Options.Builder options = options();
            prepare(options);
            return Engine.open(
                    options.build(), new MavenHost(session(), project(), repositorySystem, transporters, log()));
        } catch (PortException e) {
            refused(e);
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

    private Options.Builder options() {
        DeclaredLists lists = new DeclaredLists(session(), project(), Objects.requireNonNull(plugin));
        new MergeCheck(lists).run();
        VersionSettings versions = new VersionSettings(lists);
        return Options.builder(baseDir())
                .buildDirectory(buildDirectory())
                .stateDirectory(Recompilation.stateDirectory(buildDirectory()))
                .ports(requests())
                .portsForOneRun(session().getUserProperties().containsKey(PORTS_PROPERTY))
                .overrides(versions.overrides(overrides))
                .constraints(versions.constraints(constraints))
                .sources(sources)
                .searchPaths(searchPaths)
                .cache(cache)
                .triplet(triplet)
                .hostTriplet(hostTriplet)
                .targets(targets)
                .portable(portable)
                .packagePrefix(packagePrefix)
                .toolchain(toolchain)
                .overlayPorts(overlayPorts)
                .defaultRegistry(
                        defaultRegistry == null || defaultRegistry.getChildCount() == 0
                                ? null
                                : PomElements.registry(defaultRegistry))
                .registries(
                        registries == null
                                ? List.of()
                                : Arrays.stream(registries.getChildren())
                                        .map(PomElements::registry)
                                        .toList())
                .locked(locked)
                .without(without)
                .acceptLicenses(acceptLicenses)
                .bundle(bundle)
                .binaryCache(binaryCache)
                .binaryCachePush(binaryCachePush)
                .shareBindings(shareBindings)
                .shareLibraries(shareLibraries)
                .binaryCacheTrustedKeys(binaryCacheTrustedKeys)
                .signingKeyFile(signingKeyFile)
                .signingPassphraseFile(signingPassphraseFile)
                .mirror(mirror)
                .condaChannel(condaChannel)
                .symbolCeilings(symbolCeilings)
                .excludeFiles(excludeFiles)
                .skipLoadCheck(skipLoadCheck);
    }

    private List<PortRequest> requests() {
        // Maven hands the element over unevaluated, with the property's expression as its text when the POM has none.
        boolean inBuildFile = ports != null
                && (ports.getChildCount() > 0 || !ports.getValue("").equals("${" + PORTS_PROPERTY + "}"));
        return inBuildFile && !session().getUserProperties().containsKey(PORTS_PROPERTY)
                ? PomElements.requests(Objects.requireNonNull(ports))
                : List.of(new PortRequest.ShortForm(portsProperty()));
    }

    /** The requests that stand in a property; none if it is not set. */
    protected final String portsProperty() {
        String declared = session()
                .getSystemProperties()
                .getProperty(PORTS_PROPERTY, project().getProperties().getProperty(PORTS_PROPERTY, ""));
        return session().getUserProperties().getProperty(PORTS_PROPERTY, declared);
    }
}
