package dev.nativeports.derive.draft;

import dev.nativeports.derive.input.SourceEntries;
import dev.nativeports.format.json.Json;
import dev.nativeports.format.json.JsonExcerpts;
import dev.nativeports.library.LibraryNeed;
import dev.nativeports.platform.Triplet;
import dev.nativeports.port.Port;
import dev.nativeports.port.PortFolder;
import dev.nativeports.port.PortId;
import dev.nativeports.port.manifest.Manifest;
import dev.nativeports.port.manifest.Version;
import dev.nativeports.port.portfile.BindingsSpec;
import dev.nativeports.port.portfile.Portfile;
import dev.nativeports.port.portfile.ProbeSpec;
import dev.nativeports.port.portfile.RuntimeSpec;
import dev.nativeports.port.portfile.SourceKind;
import dev.nativeports.store.Hashes;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Builds a {@link Portfile}, which the probe and the installer can try before anything is written. */
public final class DraftPortfile implements PortFolder {
    private static final String ORIGIN = "the new portfile";

    private final String name;
    private final Triplet triplet;

    private boolean redistributable;
    private Map<String, String> packages = Map.of();
    private @Nullable SourceEntries sources;
    private @Nullable BindingsSpec bindings;
    private @Nullable RuntimeSpec runtime;

    private String header;
    private List<String> libraries = List.of();
    private List<String> modules = List.of();
    private List<String> includeDirs = List.of();
    private List<String> definitions = List.of();
    private List<String> compileFlags = List.of();
    private Map<String, List<String>> staticLinkFlags = Map.of();
    private boolean eitherLinkage;
    private List<ProbeSpec.Reading> version = List.of();
    private List<String> places = List.of();
    private Map<String, Object> proposals = Map.of();

    public DraftPortfile(String name, Triplet triplet) {
        this.name = name;
        this.triplet = triplet;
        this.header = name + ".h";
    }

    public String name() {
        return name;
    }

    public Triplet triplet() {
        return triplet;
    }

    public void setRedistributable(boolean redistributable) {
        this.redistributable = redistributable;
    }

    public void setPackages(Map<String, String> packages) {
        this.packages = packages;
    }

    public void setSources(@Nullable SourceEntries sources) {
        this.sources = sources;
    }

    public void setBindings(List<String> headers, List<String> macros) {
        bindings = BindingsSpec.EMPTY.with(headers, macros, List.of(), List.of());
    }

    /** Call it after {@link #setBindings}, if the library has a C API too. */
    public void setCppHeaders(List<String> headers) {
        bindings =
                Objects.requireNonNullElse(bindings, BindingsSpec.EMPTY).withCpp(headers, bindings != null, List.of());
    }

    /** Call it after {@link #setBindings}. */
    public void setDestructors(Map<String, String> byType) {
        bindings = Objects.requireNonNull(bindings)
                .withDestructors(Json.treeOf(byType, ORIGIN).members());
    }

    /** Further members of {@code bindings}, whose keys make them comments. */
    public void setProposals(Map<String, Object> proposals) {
        this.proposals = proposals;
    }

    public void setRuntime(RuntimeSpec runtime) {
        this.runtime = runtime;
    }

    public void setHeader(String header) {
        this.header = header;
    }

    public void setLibraries(List<String> libraries) {
        this.libraries = List.copyOf(libraries);
    }

    /** The pkg-config modules, the main one first. */
    public void setModules(List<String> modules) {
        this.modules = List.copyOf(modules);
    }

    public void setIncludeDirs(List<String> includeDirs) {
        this.includeDirs = List.copyOf(includeDirs);
    }

    public void setDefinitions(List<String> definitions) {
        this.definitions = List.copyOf(definitions);
    }

    public void setCompileFlags(List<String> compileFlags) {
        this.compileFlags = List.copyOf(compileFlags);
    }

    /** For the platform that the port is derived on. */
    public void setStaticLinkFlags(List<String> flags) {
        staticLinkFlags = flags.isEmpty() ? Map.of() : Map.of(triplet.system(), List.copyOf(flags));
    }

    public void setEitherLinkage(boolean eitherLinkage) {
        this.eitherLinkage = eitherLinkage;
    }

    public void setVersion(ProbeSpec.Reading version) {
        this.version = List.of(version);
    }

    public void setPlaces(List<String> places) {
        this.places = List.copyOf(places);
    }

    /** The file's content. It always has {@code redistributable}, which an author may have to change. */
    public String text() {
        String text = Json.textWithoutDefaults(portfile(), "redistributable");
        return proposals.isEmpty()
                ? text
                : Json.text(JsonExcerpts.merged(
                        Json.tree(text.getBytes(StandardCharsets.UTF_8), ORIGIN),
                        Json.treeOf(Map.of("bindings", proposals), ORIGIN)));
    }

    /** What the probe and the installer need to try the draft as it is now. */
    public LibraryNeed need(@Nullable Path root) {
        return need(portfile(), root);
    }

    /** What the probe needs to look for this port's library by another portfile. */
    public LibraryNeed need(Portfile portfile, @Nullable Path root) {
        Port port = new Port(
                new PortId(name, triplet),
                new Version("0", 0),
                List.of(Manifest.CORE),
                List.of(),
                new Port.About("", null, null, Map.of()),
                this);
        return new LibraryNeed(port, portfile, null, List.of(SourceKind.SYSTEM), null, root);
    }

    private Portfile portfile() {
        return new Portfile(
                Portfile.FORMAT_VERSION,
                null,
                redistributable,
                null,
                null,
                null,
                null,
                packages,
                probe(),
                sources == null ? null : sources.json(ORIGIN),
                List.of(),
                bindings,
                runtime,
                null);
    }

    private ProbeSpec probe() {
        List<String> main = modules.stream().limit(1).toList();
        List<String> more = modules.stream().skip(1).toList();
        return new ProbeSpec(
                header,
                libraries,
                main,
                Map.of(),
                more,
                Map.of(),
                includeDirs,
                definitions,
                compileFlags,
                staticLinkFlags,
                eitherLinkage,
                version,
                Map.of(),
                Map.of(),
                Map.of(),
                null,
                List.of(),
                List.of(),
                places,
                Map.of(),
                Map.of());
    }

    @Override
    public Path path() {
        return Path.of(name);
    }

    @Override
    public String contentHash() {
        return Hashes.sha256(text());
    }
}
