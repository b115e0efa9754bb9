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
    private final InstallView view;
    private final InstallParts parts;
    private final Set<String> exported;
    private final LibraryHeaders own;
    private final List<String> definitions;
    private final List<HeaderProvider> headerProviders = new ArrayList<>();
    private final LanguageChoice languages;

    /**
     * What was learnt, beyond the portfile.
     *
     * @param headers those that are bound as C
     * @param cpp absent if no C++ is bound
     * @param ownHeaders all that the library has
     * @param about the fields of the pkg-config file
     * @param versionCall a Java expression that asks the library for its version
     * @param providers the ports whose types it uses
     */
    record Result(
            Library library,
            List<String> headers,
            CppAnalysis.@Nullable Choice cpp,
            Set<Path> ownHeaders,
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
        view = new InstallView(
                prober,
                input,
                draft,
                new InstallParts(
                        machine, prober.inventory(draft.need(input.origin().root())), input));
        parts = view.parts();
        exported = view.exported();
        own = view.own();
        languages = new LanguageChoice(
                view, input, messages, () -> new CppAnalysis(view.inCpp(), compilers, machine, input, draft, messages));
    }

    Result run() {
        draft.setLibraries(parts.libraries());
        draft.setModules(view.modules());
        draft.setDefinitions(definitions);
        boolean detected = explicit.headers().isEmpty();
        if (detected && languages.isPlainlyCpp()) {
            return onlyInCpp();
        }
        List<String> likely = detected ? own.likely().stream().map(own::name).toList() : view.givenHeaders();
        if (likely.isEmpty()) {
            throw view.probe().advise(new PortException(ErrorKind.NOT_FOUND, "found no header of " + draft.name()));
        }
        Library library = view.find(likely);
        TrialCompiler compiler = compiler(library).orElse(null);
        if (compiler == null) {
            messages.warn("There is no compiler, so the headers were not checked.");
            return languages.looksLikeCpp(likely) ? onlyInCpp() : finish(library, ChosenHeaders.unchecked(likely));
        }
        return inC(likely, library, compiler)
                .filter(chosen -> languages.keepsC(chosen, library))
                .map(chosen -> finish(library, chosen))
                .orElseGet(this::onlyInCpp);
    }

    private Optional<TrialCompiler> compiler(Library library) {
        return view.compiler(compilers, library, providedLibraries());
    }

    private List<Library> providedLibraries() {
        return headerProviders.stream().map(HeaderProvider::library).toList();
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
                Library again = view.find(likely);
                return inC(likely, again, compiler(again).orElseThrow());
            }
            Optional<HeaderProvider> provider = HeaderProvider.find(
                            errors, knownPorts, prober, machine, draft.triplet())
                    .filter(found -> !found.port().name().equals(input.name()) && !headerProviders.contains(found));
            if (provider.isPresent()) {
                headerProviders.add(provider.get());
                return inC(likely, library, compiler(library).orElseThrow());
            }
            List<String> failing =
                    detected ? List.of(demand.orElse(errors.get(0)).header()) : likely;
            if (languages.explainsFailureOf(failing) || compiler.takesAsCxx(failing)) {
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

    private Result onlyInCpp() {
        InstallView seen = languages.cpp().view();
        CppAnalysis.Choice choice = languages.cpp().alone(providedLibraries());
        draft.setLibraries(choice.libraries());
        Library library = seen.find(choice.markers());
        draft.setCppHeaders(choice.headers());
        return new Result(
                library,
                List.of(),
                choice,
                seen.own().files(),
                seen.version(choice.headers(), library),
                seen.about(),
                null,
                headerProviders.stream().map(HeaderProvider::port).toList());
    }

    private boolean takesAsC(Library library, ChosenHeaders chosen, String header) {
        List<String> all =
                Stream.concat(chosen.names().stream(), Stream.of(header)).toList();
        return compiler(library)
                .filter(compiler -> compiler.errors(all).isEmpty())
                .isPresent();
    }

    private Result finish(Library first, ChosenHeaders chosen) {
        Optional<CppAnalysis.Choice> inCpp =
                languages.besideC(first, providedLibraries(), chosen, header -> takesAsC(first, chosen, header));
        if (first.libraries().isEmpty() && inCpp.isEmpty()) {
            messages.warn(
                    "Found no library, so the port has only headers.",
                    explicit.requester() == Requester.AUTHOR
                            ? Message.of(" ", Hint.option("libraries"), " names one.")
                            : "");
        }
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
        draft.setLibraries(Stream.concat(
                        libraries.stream(),
                        inCpp.stream()
                                .flatMap(choice -> choice.libraries().stream())
                                .filter(name -> parts.isWhole()
                                        && providers.stream()
                                                .noneMatch(
                                                        port -> port.libraries().contains(name))))
                .distinct()
                .toList());
        List<String> markers = chosen.names().stream()
                .sorted(Comparator.comparing(name -> !first.header().endsWith(name)))
                .toList();
        Library library = view.find(markers);
        draft.setBindings(chosen.names(), chosen.enablingMacros());
        addConventions(declared);
        inCpp.ifPresent(choice -> draft.setCppHeaders(choice.headers()));
        String version = view.version(chosen.names(), library);
        library.libraries().stream()
                .findFirst()
                .flatMap(main -> Optional.ofNullable(version)
                        .or(parts.files()::version)
                        .flatMap(known ->
                                VersionFunction.check(declared, main, parts.exports(main.name()), known, view.stems())))
                .ifPresent(draft::setRuntime);
        return new Result(
                library,
                chosen.names(),
                inCpp.orElse(null),
                own.files(),
                version,
                view.about(),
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
}
