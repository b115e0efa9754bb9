package dev.nativeports.derive;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.Hint;
import dev.nativeports.api.Log;
import dev.nativeports.api.Message;
import dev.nativeports.api.PortException;
import dev.nativeports.derive.draft.DerivedPort;
import dev.nativeports.derive.draft.DraftPortfile;
import dev.nativeports.derive.input.DerivationInput;
import dev.nativeports.derive.input.ExplicitSettings;
import dev.nativeports.derive.input.LibraryOrigin;
import dev.nativeports.derive.input.SourceEntries;
import dev.nativeports.derive.start.CondaPins;
import dev.nativeports.derive.start.CondaRequest;
import dev.nativeports.derive.start.FolderDependencies;
import dev.nativeports.derive.start.StartingPoint;
import dev.nativeports.format.json.Json;
import dev.nativeports.format.json.JsonValue;
import dev.nativeports.lock.OnDemandPorts;
import dev.nativeports.platform.Triplet;
import dev.nativeports.port.DerivedFrom;
import dev.nativeports.port.PortOrigin;
import dev.nativeports.port.PortRevision;
import dev.nativeports.port.Request;
import dev.nativeports.port.manifest.Dependency;
import dev.nativeports.port.manifest.Manifest;
import dev.nativeports.port.manifest.ManifestReader;
import dev.nativeports.port.manifest.ManifestWriter;
import dev.nativeports.port.manifest.Scheme;
import dev.nativeports.port.manifest.SchemedVersion;
import dev.nativeports.port.manifest.Version;
import dev.nativeports.port.portfile.Portfile;
import dev.nativeports.port.portfile.SourceKind;
import dev.nativeports.process.Machine;
import dev.nativeports.registry.LocalFolder;
import dev.nativeports.source.NotInstalledException;
import dev.nativeports.source.apt.AptEntry;
import dev.nativeports.source.apt.AptSource;
import dev.nativeports.store.Bucket;
import dev.nativeports.store.CacheKey;
import dev.nativeports.store.CodeLocation;
import dev.nativeports.store.Hashes;
import dev.nativeports.store.Store;
import dev.nativeports.store.Trees;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Derives the ports that a project's requests name by {@code kind:subject}, and keeps them in the cache. */
public final class DerivedPorts implements OnDemandPorts {
    private static final Bucket BUCKET = new Bucket("derived-ports", 1).unexplained();
    private static final String PORT = "port";
    private static final String REMARKS = "remarks.json";

    private final List<StartingPoint> starts;
    private final Derivation derivation;
    private final CondaPins conda;
    private final FolderDependencies folders;
    private final RequestSuggestions suggestions;
    private final Triplet target;
    private final List<SourceKind> allowed;
    private final List<String> without;
    private final Store store;
    private final Log log;
    private final Machine machine;

    /**
     * @param allowed the project's sources
     * @param without the optional ports that are not to be looked for
     */
    public DerivedPorts(
            List<StartingPoint> starts,
            Derivation derivation,
            CondaPins conda,
            FolderDependencies folders,
            RequestSuggestions suggestions,
            Triplet target,
            List<SourceKind> allowed,
            List<String> without,
            Store store,
            Log log,
            Machine machine) {
        this.starts = starts;
        this.derivation = derivation;
        this.conda = conda;
        this.folders = folders;
        this.suggestions = suggestions;
        this.target = target;
        this.allowed = allowed;
        this.without = without;
        this.store = store;
        this.log = log;
        this.machine = machine;
    }

    /** A cached port is not derived again, so its warnings are kept with it. */
    record Kept(List<String> warnings, HeaderUse headers) {}

    /** Keeps a port out of the cache that would be better with the packages just found. */
    private static final class MorePackages extends RuntimeException {
        private static final long serialVersionUID = 1L;
    }

    @Override
    public Derived derive(Request request, @Nullable JsonValue locked, OtherPorts others) {
        PortOrigin origin = PortOrigin.derived(from(request));
        if (request.optional() && without.contains(request.name())) {
            return nameOnly(request, origin);
        }
        try {
            return derived(request, locked, others);
        } catch (NotInstalledException e) {
            PortException why = new PortException(
                            ErrorKind.TOOL_MISSING, "reading its headers needs a compiler, and " + e.getMessage())
                    .hint("run ", Hint.run("install"), " first");
            return nameOnly(request, origin.failedWith(why).asProvisional());
        } catch (PortException e) {
            if (!request.optional() || e.kind() == ErrorKind.IO || e.kind() == ErrorKind.INVALID_REQUEST) {
                throw explained(e, request);
            }
            // The fault may pass, so the next build must try again. What the machine lacks is watched.
            if (e.kind() != ErrorKind.NOT_FOUND && e.kind() != ErrorKind.UNSUPPORTED) {
                machine.unrepeatable();
            }
            return nameOnly(request, origin.failedWith(e));
        }
    }

    private Derived derived(Request request, @Nullable JsonValue locked, OtherPorts others) {
        PortOrigin origin = PortOrigin.derived(from(request));
        StartingPoint start = StartingPoint.of(from(request), starts);
        DerivationInput asked = asked(request, start, locked, others);
        DerivationInput input;
        try {
            input = start.prepare(
                    from(request).subject(), request.isFolder() ? folders.addTo(asked, request, others) : asked);
        } catch (NotInstalledException e) {
            return provisional(request, start.preview(from(request).subject(), asked), others);
        }
        Path entry;
        try {
            entry = store.obtain(
                    BUCKET, key(request, input, others.known()), stage -> write(study(request, start, input), stage));
        } catch (MorePackages e) {
            return derived(request, locked, others);
        }
        Kept kept = Json.read(entry.resolve(REMARKS), Kept.class);
        List<String> warnings = kept.warnings().stream()
                .map(warning -> origin.label() + ": " + warning)
                .toList();
        return new Derived(revision(entry, origin), warnings, kept.headers());
    }

    @Override
    public Derived joined(Derived port, List<Derived> siblings, OtherPorts others) {
        RequestedProviders providers = new RequestedProviders(port, siblings, others);
        if (providers.names().isEmpty()) {
            return port;
        }
        String name = port.port().manifest().name();
        Map<String, String> files = providers.files();
        Path entry = store.obtain(BUCKET, CacheKey.of(name).with("joined", Hashes.sha256(files.toString())), stage -> {
            log.info(name + " depends on " + String.join(", ", providers.names()) + ", whose headers it includes");
            write(files, stage);
        });
        return new Derived(revision(entry, port.port().origin()), port.warnings(), port.headers());
    }

    @Override
    public Pins pin(Request request, @Nullable JsonValue kept, List<Triplet> platforms, OtherPorts others) {
        return from(request).kind() == DerivedFrom.Kind.CONDA
                ? conda.forLock(CondaRequest.of(request, others), kept, platforms)
                : Pins.NONE;
    }

    @Override
    public void findPackages(Request request, OtherPorts others) {
        try {
            if (from(request).kind() == DerivedFrom.Kind.CONDA) {
                derived(request, null, others);
            }
        } catch (PortException e) {
            // If the port fails with its pins too, that is reported.
            log.debug(log.spell(e.message()));
        }
    }

    @Override
    public List<Message> alternatives(String name) {
        return suggestions.hints(name);
    }

    /** What the request and the lock file say of the library. */
    private DerivationInput asked(Request request, StartingPoint start, @Nullable JsonValue locked, OtherPorts others) {
        DerivedFrom from = from(request);
        DerivationInput asked = DerivationInput.of(request.name(), target, ExplicitSettings.of(request.additions()));
        if (from.kind() == DerivedFrom.Kind.APT && !from.packages().isEmpty()) {
            asked = asked.with(LibraryOrigin.by(SourceEntries.of(AptSource.KIND, AptEntry.of(from.packages(), false))));
        }
        start.downloadsFrom(from.subject(), asked).ifPresent(source -> requireAllowed(source, request));
        if (from.kind() == DerivedFrom.Kind.CONDA) {
            asked = asked.with(LibraryOrigin.by(conda.forBuild(CondaRequest.of(request, others), locked, target)));
        } else if (request.root() != null && from.onlySource().isEmpty()) {
            asked = asked.with(LibraryOrigin.in(request.root()));
        }
        return asked;
    }

    private void requireAllowed(SourceKind source, Request request) {
        List<SourceKind> sources = request.sources().isEmpty() ? allowed : request.sources();
        if (!sources.contains(source)) {
            throw new PortException(
                            ErrorKind.NOT_FOUND, "it must be downloaded, and the sources leave " + source + " out")
                    .evidence("allowed: " + SourceKind.join(sources))
                    .hint("add " + source + " to the sources");
        }
    }

    private DerivedPort study(Request request, StartingPoint start, DerivationInput input) {
        log.progress("deriving " + request.name() + " from " + request.from());
        DerivedPort port = start.attempt(
                        from(request).subject(),
                        input,
                        () -> detectOrTake(request.additions().headers(), input))
                .orElseThrow(MorePackages::new);
        port.summary().forEach(line -> log.info(log.spell(line)));
        return port;
    }

    /** The request's C headers are added to those that are detected, and stand alone only where that fails. */
    private DerivedPort detectOrTake(List<String> headers, DerivationInput input) {
        try {
            return derivation.derive(input, null);
        } catch (PortException e) {
            if (headers.isEmpty() || e.kind() == ErrorKind.IO) {
                throw e;
            }
            return derivation.derive(input.with(input.explicit().withHeaders(headers)), null);
        }
    }

    private CacheKey key(Request request, DerivationInput input, Set<String> known) {
        SourceEntries sources = input.origin().sources();
        String states = derivation.landmarks(input).stream()
                .map(path -> path + " " + Machine.state(machine.watch(path)))
                .collect(Collectors.joining("\n"));
        return CacheKey.of(request.name())
                .with("from", String.valueOf(request.from()))
                .with("triplet", target.name())
                .with("headers", String.join("\n", request.additions().headers()))
                .with("definitions", String.join("\n", request.additions().definitions()))
                .with("libraries", String.join(" ", request.additions().libraries()))
                .with("cpp", String.valueOf(request.additions().cpp()))
                .with("sources", Hashes.sha256(sources == null ? "" : sources.text()))
                .with("dependencies", input.dependencies().toString())
                .with("other ports", Hashes.sha256(String.join(" ", known)))
                .withLocal("syntax", log.syntax().id())
                .withLocal("files", Hashes.sha256(input.origin().root() + "\n" + states))
                .withLocal(
                        "plugin",
                        Machine.state(CodeLocation.of(DerivedPorts.class).path()));
    }

    private static void write(Map<String, String> files, Path stage) throws IOException {
        for (Map.Entry<String, String> file : files.entrySet()) {
            Trees.write(stage.resolve(PORT).resolve(file.getKey()), file.getValue());
        }
    }

    private void write(DerivedPort port, Path stage) throws IOException {
        write(port.files(), stage);
        Trees.write(
                stage.resolve(REMARKS),
                Json.text(new Kept(port.warnings().stream().map(log::spell).toList(), port.headers())));
    }

    /** For a goal that installs nothing: a port with the sources and dependencies of the real one, whose headers are unknown. */
    private Derived provisional(Request request, DerivationInput input, OtherPorts others) {
        DraftPortfile draft = new DraftPortfile(request.name(), target);
        draft.setSources(input.origin().sources());
        Version version = new Version(Objects.requireNonNullElse(input.origin().version(), "0"), 0);
        List<Dependency> dependencies = request.isFolder() ? folders.planned(request, others, target) : List.of();
        String manifest = ManifestWriter.text(Manifest.ofCore(
                request.name(), new SchemedVersion(Scheme.STRING, version), null, null, "", dependencies));
        Path entry = store.obtain(
                BUCKET,
                CacheKey.of(request.name()).with("provisional", Hashes.sha256(manifest + draft.text())),
                stage -> {
                    Trees.write(stage.resolve(PORT).resolve(Manifest.FILE_NAME), manifest);
                    Trees.write(stage.resolve(PORT).resolve(Portfile.FILE_NAME), draft.text());
                });
        return new Derived(
                revision(entry, PortOrigin.derived(from(request)).asProvisional()), List.of(), HeaderUse.NONE);
    }

    /** A port that can be resolved, and is then disabled. */
    private Derived nameOnly(Request request, PortOrigin origin) {
        String manifest =
                ManifestWriter.text(Manifest.ofCore(request.name(), SchemedVersion.of("0"), null, null, "", List.of()));
        Path entry = store.obtain(
                BUCKET,
                CacheKey.of(request.name()).with("from", "nothing"),
                stage -> Trees.write(stage.resolve(PORT).resolve(Manifest.FILE_NAME), manifest));
        return new Derived(revision(entry, origin), List.of(), HeaderUse.NONE);
    }

    private static PortRevision revision(Path entry, PortOrigin origin) {
        Path folder = entry.resolve(PORT);
        return new PortRevision(ManifestReader.portIn(folder), new LocalFolder(folder, file -> {}), origin);
    }

    private PortException explained(PortException cause, Request request) {
        boolean foreign = !target.runsOn(Triplet.host());
        PortException failure = new PortException(
                        cause.kind(),
                        Message.of(request.from() + (foreign ? " for " + target : "") + ": ", cause.summary()),
                        cause)
                .evidence(cause.details());
        cause.hints().forEach(failure::hint);
        if (foreign && from(request).onlySource().isEmpty()) {
            failure.hint("other platforms are served by conda:PACKAGE, folder:PATH and written ports");
        }
        return failure;
    }

    private static DerivedFrom from(Request request) {
        return Objects.requireNonNull(request.from());
    }
}
