package dev.nativeports.derive;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.Hint;
import dev.nativeports.api.Message;
import dev.nativeports.api.PortException;
import dev.nativeports.derive.conventions.DerivedDestructors;
import dev.nativeports.derive.conventions.ProposedRules;
import dev.nativeports.derive.draft.DerivationMessages;
import dev.nativeports.derive.draft.DraftPortfile;
import dev.nativeports.derive.headers.ChosenHeaders;
import dev.nativeports.derive.headers.CompileError;
import dev.nativeports.derive.headers.DependencyTypes;
import dev.nativeports.derive.headers.HeaderChoice;
import dev.nativeports.derive.headers.HeaderDeclarations;
import dev.nativeports.derive.headers.TrialCompiler;
import dev.nativeports.derive.headers.TrialCompilers;
import dev.nativeports.derive.headers.UnboundExports;
import dev.nativeports.derive.headers.VersionFunction;
import dev.nativeports.derive.headers.VersionMacros;
import dev.nativeports.derive.input.DerivationInput;
import dev.nativeports.derive.input.ExplicitSettings;
import dev.nativeports.derive.input.KnownPort;
import dev.nativeports.derive.input.Requester;
import dev.nativeports.derive.install.ExportReferences;
import dev.nativeports.derive.install.InstallParts;
import dev.nativeports.derive.install.LibraryHeaders;
import dev.nativeports.format.c.Declaration;
import dev.nativeports.format.scan.HeaderFiles;
import dev.nativeports.format.scan.StandardHeaders;
import dev.nativeports.library.Library;
import dev.nativeports.platform.Linkage;
import dev.nativeports.probe.MachineInventory;
import dev.nativeports.probe.MachineInventory.PkgConfig;
import dev.nativeports.probe.Prober;
import dev.nativeports.process.Machine;
import dev.nativeports.source.conda.CondaEntry;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Fills in a draft portfile from an installed library, and verifies it with the probe and the compiler. */
final class InstallAnalysis {
    private final Prober prober;
    private final TrialCompilers compilers;
    private final Supplier<List<KnownPort>> knownPorts;
    private final Machine machine;
    private final DerivationInput input;
    private final ExplicitSettings explicit;
    private final DraftPortfile draft;
    private final DerivationMessages messages;
    private final InstallParts parts;
    private final DraftProbe probe;
    private final Set<String> exported;
    private final List<String> stems;
    private final LibraryHeaders own;
    private final List<String> definitions;
    private final List<HeaderProvider> headerProviders = new ArrayList<>();

    /**
     * What was learnt, beyond the portfile.
     *
     * @param about the fields of the pkg-config file
     * @param versionCall a Java expression that asks the library for its version
     * @param providers the ports whose types it uses
     */
    record Result(
            Library library,
            List<String> headers,
            boolean bound,
            @Nullable String version,
            Map<String, String> about,
            @Nullable String versionCall,
            List<KnownPort> providers) {}

    InstallAnalysis(
            Prober prober,
            TrialCompilers compilers,
            Supplier<List<KnownPort>> knownPorts,
            Machine machine,
            DerivationInput input,
            DraftPortfile draft,
            DerivationMessages messages) {
        this.prober = prober;
        this.compilers = compilers;
        this.knownPorts = knownPorts;
        this.machine = machine;
        this.input = input;
        this.explicit = input.explicit();
        this.definitions = new ArrayList<>(explicit.definitions());
        this.draft = draft;
        this.messages = messages;
        parts = new InstallParts(
                machine, prober.inventory(draft.need(input.origin().root())), input);
        probe = new DraftProbe(prober, draft, parts, input);
        exported = parts.exports(parts.libraries());
        stems = Stream.of(
                        Stream.of(input.name()),
                        parts.ownLibraries().stream(),
                        parts.modules().stream().limit(1).map(PkgConfig::name))
                .flatMap(Function.identity())
                .toList();
        own = new LibraryHeaders(parts, exported, stems);
    }

    Result run() {
        List<String> modules = parts.modules().stream().map(PkgConfig::name).toList();
        draft.setLibraries(parts.libraries());
        draft.setModules(modules);
        draft.setDefinitions(definitions);
        List<String> likely = explicit.headers().isEmpty()
                ? own.likely().stream().map(own::name).toList()
                : givenHeaders();
        if (likely.isEmpty()) {
            throw probe.advise(new PortException(ErrorKind.NOT_FOUND, "found no header of " + draft.name()));
        }
        Library library = probe.find(likely, own.names());
        if (library.libraries().isEmpty()) {
            messages.warn(
                    "Found no library, so the port has only headers.",
                    explicit.requester() == Requester.AUTHOR
                            ? Message.of(" ", Hint.option("libraries"), " names one.")
                            : "");
        }
        TrialCompiler compiler = compiler(library).orElse(null);
        if (compiler == null) {
            messages.warn("There is no compiler, so the headers were not checked.");
            return finish(library, new ChosenHeaders(likely, List.of(), HeaderDeclarations.NOTHING, Map.of()), true);
        }
        ChosenHeaders chosen = inC(likely, library, compiler).orElse(null);
        if (chosen == null) {
            messages.warn("The headers are C++, so the port gets no bindings"
                    + (explicit.requester() == Requester.AUTHOR
                            ? " until bindings.preset names a JavaCPP preset."
                            : "."));
            return finish(
                    library,
                    new ChosenHeaders(
                            explicit.headers().isEmpty() ? likely.subList(0, 1) : likely,
                            List.of(),
                            HeaderDeclarations.NOTHING,
                            Map.of()),
                    false);
        }
        return finish(library, chosen, true);
    }

    /** A compiler that sees the library and its dependencies, as the graph of headers then does too. */
    private Optional<TrialCompiler> compiler(Library library) {
        List<Library> all = new ArrayList<>(List.of(library));
        input.installed().forEach(port -> all.add(port.library()));
        headerProviders.forEach(provider -> all.add(provider.library()));
        List<Path> folders = new ArrayList<>();
        all.forEach(each -> folders.addAll(each.includeDirs()));
        folders.addAll(parts.includeDirs());
        MachineInventory inventory = prober.inventory(draft.need(null));
        inventory.prefixes().forEach(prefix -> folders.addAll(inventory.includeDirs(prefix)));
        parts.graph().prefer(folders);
        return compilers.find(draft.triplet(), all);
    }

    /** The headers as C takes them; absent when only C++ does. */
    private Optional<ChosenHeaders> inC(List<String> likely, Library library, TrialCompiler compiler) {
        HeaderChoice choice = new HeaderChoice(own, exported, compiler, machine);
        boolean detected = explicit.headers().isEmpty();
        ChosenHeaders chosen = detected ? choice.choose(input.origin().isOwnCode()) : choice.check(likely);
        UnboundExports unbound =
                new UnboundExports(own, chosen, parts.exports(parts.ownLibraries()), explicit.requester(), machine);
        List<CompileError> errors = chosen.refused().values().stream()
                .filter(error -> detected || likely.contains(error.header()))
                .toList();
        boolean useless = detected
                && chosen.declared().exported().isEmpty()
                && (!exported.isEmpty() || chosen.names().stream().allMatch(StandardHeaders::contains));
        Optional<CompileError> demand = unbound.blockingErrorDirective().filter(error -> detected);
        if (!errors.isEmpty() && (useless || !detected || demand.isPresent())) {
            Optional<String> lowest = demand.flatMap(unbound::lowestValue)
                    .filter(value ->
                            definitions.stream().noneMatch(known -> known.startsWith(value.replaceFirst("=.*", "="))));
            if (lowest.isPresent()) {
                messages.warn(
                        "The headers demand a macro, and got its lowest value. To choose another: ",
                        explicit.requester().setting("definitions", lowest.get()));
                definitions.add(lowest.get());
                draft.setDefinitions(definitions);
                Library again = probe.find(likely, own.names());
                return inC(likely, again, compiler(again).orElseThrow());
            }
            Optional<HeaderProvider> provider = HeaderProvider.find(
                            errors, knownPorts, prober, machine, draft.triplet())
                    .filter(found -> !found.port().name().equals(input.name()) && !headerProviders.contains(found));
            if (provider.isPresent()) {
                headerProviders.add(provider.get());
                return inC(likely, library, compiler(library).orElseThrow());
            }
            if (compiler.takesAsCxx(
                    detected ? List.of(demand.orElse(errors.get(0)).header()) : likely)) {
                return Optional.empty();
            }
            throw unbound.failure(demand.map(List::of).orElse(errors).stream()
                    .map(error ->
                            input.origin().ownCode().map(error::inOriginal).orElse(error))
                    .toList());
        }
        messages.failedIncludes().addAll(unbound.failedIncludes());
        if (!input.origin().entries(CondaEntry.class).isEmpty()) {
            messages.failedIncludes().addAll(unbound.includesFromTheMachine(HeaderFiles.real(library.prefix())));
        }
        if (useless && exported.stream().anyMatch(ExportReferences::isMangled)) {
            return Optional.empty();
        }
        unbound.warning().ifPresent(messages::warn);
        return Optional.of(chosen);
    }

    private Result finish(Library first, ChosenHeaders chosen, boolean bound) {
        HeaderDeclarations declared = chosen.declared();
        List<KnownPort> providers = new ArrayList<>(new DependencyTypes(
                        input.name(),
                        parts.ownLibraries(),
                        declared,
                        parts.graph(),
                        file -> parts.files().isExact() && own.has(file))
                .providers(chosen.names(), parts.exports(parts.ownLibraries()), knownPorts));
        headerProviders.forEach(provider -> providers.add(provider.port()));
        List<String> libraries = parts.libraries().stream()
                .filter(name -> providers.stream()
                        .noneMatch(port -> port.libraries().contains(name)
                                && explicit.libraries().isEmpty()))
                .filter(name -> !parts.isWhole()
                        || first.linkage() == Linkage.STATIC
                        || declared.exported().isEmpty()
                        || !Collections.disjoint(
                                parts.exports(name), declared.exported().keySet()))
                .toList();
        draft.setLibraries(libraries);
        List<String> markers = chosen.names().stream()
                .sorted(Comparator.comparing(name -> !first.header().endsWith(name)))
                .toList();
        Library library = probe.find(markers, own.names());
        if (bound) {
            draft.setBindings(chosen.names(), chosen.enablingMacros());
            addConventions(declared);
        }
        Optional<VersionMacros.Found> macros = versionMacros(chosen.names(), library);
        macros.ifPresent(found -> draft.setVersion(found.reading()));
        String version = macros.map(VersionMacros.Found::version).orElse(library.version());
        library.libraries().stream()
                .findFirst()
                .flatMap(main -> Optional.ofNullable(version)
                        .or(parts.files()::version)
                        .flatMap(known ->
                                VersionFunction.check(declared, main, parts.exports(main.name()), known, stems)))
                .ifPresent(draft::setRuntime);
        return new Result(
                library,
                chosen.names(),
                bound,
                version,
                parts.modules().stream().findFirst().map(PkgConfig::fields).orElse(Map.of()),
                VersionFunction.call(declared).orElse(null),
                providers);
    }

    private void addConventions(HeaderDeclarations declared) {
        List<Declaration> callable = new ArrayList<>(declared.exported().values());
        declared.unit().declarations().values().stream()
                .filter(each -> each.defined() && !callable.contains(each) && declared.isAmong(each, own))
                .forEach(callable::add);
        Map<String, String> destructors = DerivedDestructors.among(callable);
        draft.setDestructors(destructors);
        Map<String, Object> proposals = explicit.requester() == Requester.AUTHOR
                ? ProposedRules.of(declared.unit(), declared.exported().values(), destructors.keySet())
                : Map.of();
        draft.setProposals(proposals);
        if (!proposals.isEmpty()) {
            messages.warn("The portfile proposes " + String.join(", ", proposals.keySet())
                    + " for a class with exceptions and results. They are guesses from names, and have no effect yet."
                    + " Check each against the library's documentation, and then remove its $.");
        }
    }

    private Optional<VersionMacros.Found> versionMacros(List<String> headers, Library library) {
        List<Path> files = new ArrayList<>(parts.graph().reach(parts.graph().files(headers)));
        files.removeIf(file -> parts.files().isExact() && !own.has(file));
        own.files().stream()
                .filter(file -> file.toFile().getName().contains("version"))
                .forEach(files::add);
        // Some pkg-config files state libtool's number, which only the package's version gives away.
        return VersionMacros.in(files, parts.inventory(), library, library.version(), stems)
                .or(() -> parts.files()
                        .version()
                        .flatMap(known -> VersionMacros.in(files, parts.inventory(), library, known, stems)));
    }

    /** A person may give a header's path, or only the end of its name. */
    private List<String> givenHeaders() {
        return explicit.headers().stream()
                .map(name -> StandardHeaders.contains(name)
                                || (!name.startsWith("/")
                                        && parts.graph().file(name).isPresent())
                        ? name
                        : HeaderFiles.locate(name, parts.includeDirs())
                                .or(() -> parts.headers().stream()
                                        .filter(file -> file.toString()
                                                .replace('\\', '/')
                                                .endsWith("/" + name))
                                        .min(Comparator.comparing(Path::getNameCount)))
                                .flatMap(parts::includeName)
                                .orElse(name))
                .toList();
    }
}
