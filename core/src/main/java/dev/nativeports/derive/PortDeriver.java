package dev.nativeports.derive;

import dev.nativeports.diagnostic.ErrorKind;
import dev.nativeports.diagnostic.PortException;
import dev.nativeports.library.Library;
import dev.nativeports.platform.Linkage;
import dev.nativeports.probe.MachineInventory;
import dev.nativeports.probe.MachineInventory.PkgConfig;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Fills a draft in from an install, and proves it with the probe and the compiler. */
final class PortDeriver {
    private final Derivation tools;
    private final Clues clues;
    private final Given given;
    private final DraftPortfile draft;
    private final Remarks remarks;
    private final InstallParts parts;
    private final DraftProbe probe;
    private final Set<String> exported;
    private final List<String> stems;
    private final OwnHeaders own;
    private final List<String> definitions;
    private final List<HeaderLender> headerLenders = new ArrayList<>();

    /**
     * What was learnt, beyond the portfile.
     *
     * @param about the fields of the pkg-config file
     * @param versionCall a Java expression that asks the library for its version
     * @param lenders the ports whose types it uses
     */
    record Result(
            Library library,
            List<String> headers,
            boolean bound,
            @Nullable String version,
            Map<String, String> about,
            @Nullable String versionCall,
            List<KnownPort> lenders) {}

    PortDeriver(Derivation tools, Clues clues, DraftPortfile draft, Remarks remarks) {
        this.tools = tools;
        this.clues = clues;
        this.given = clues.given();
        this.definitions = new ArrayList<>(given.definitions());
        this.draft = draft;
        this.remarks = remarks;
        parts = new InstallParts(
                tools.machine(),
                tools.prober().inventory(draft.need(clues.delivery().root())),
                clues);
        probe = new DraftProbe(tools.prober(), draft, parts, clues);
        exported = parts.exports(parts.libraries());
        stems = Stream.of(
                        Stream.of(clues.name()),
                        parts.ownLibraries().stream(),
                        parts.modules().stream().limit(1).map(PkgConfig::name))
                .flatMap(Function.identity())
                .toList();
        own = new OwnHeaders(parts, exported, stems);
    }

    Result run() {
        List<String> modules = parts.modules().stream().map(PkgConfig::name).toList();
        draft.probe("libraries", parts.libraries());
        draft.probe("pkgConfig", modules.stream().limit(1).toList());
        draft.probe("morePkgConfig", modules.stream().skip(1).toList());
        draft.probe("definitions", definitions);
        List<String> likely =
                given.headers().isEmpty() ? own.likely().stream().map(own::name).toList() : givenHeaders();
        if (likely.isEmpty()) {
            throw probe.advise(new PortException(ErrorKind.NOT_FOUND, "found no header of " + draft.name()));
        }
        Library library = probe.find(likely, own.names());
        if (library.libraries().isEmpty()) {
            remarks.warn("Found no library, so the port has only headers."
                    + (given.asker() == Asker.AUTHOR ? " -Dnativeports.libraries names one." : ""));
        }
        TrialCompiler compiler = compiler(library).orElse(null);
        if (compiler == null) {
            remarks.warn("There is no compiler, so the headers were not checked.");
            return finish(library, new ChosenHeaders(likely, List.of(), Declared.NOTHING, Map.of()), true);
        }
        ChosenHeaders chosen = inC(likely, library, compiler).orElse(null);
        if (chosen == null) {
            remarks.warn("The headers are C++, so the port gets no bindings"
                    + (given.asker() == Asker.AUTHOR ? " until bindings.preset names a JavaCPP preset." : "."));
            return finish(
                    library,
                    new ChosenHeaders(
                            given.headers().isEmpty() ? likely.subList(0, 1) : likely,
                            List.of(),
                            Declared.NOTHING,
                            Map.of()),
                    false);
        }
        return finish(library, chosen, true);
    }

    /** A compiler that sees the library and its dependencies, as the graph of headers then does too. */
    private Optional<TrialCompiler> compiler(Library library) {
        List<Library> all = new ArrayList<>(List.of(library));
        clues.dependencies().forEach(port -> all.add(port.library()));
        headerLenders.forEach(lender -> all.add(lender.library()));
        List<Path> folders = new ArrayList<>();
        all.forEach(each -> folders.addAll(each.includeDirs()));
        folders.addAll(parts.includeDirs());
        MachineInventory machine = tools.prober().inventory(draft.need(null));
        machine.prefixes().forEach(prefix -> folders.addAll(machine.includeDirs(prefix)));
        parts.graph().prefer(folders);
        return tools.compilers().find(draft.triplet(), all);
    }

    /** The headers as C takes them; absent when only C++ does. */
    private Optional<ChosenHeaders> inC(List<String> likely, Library library, TrialCompiler compiler) {
        HeaderChoice choice = new HeaderChoice(own, exported, compiler, tools.machine());
        boolean detected = given.headers().isEmpty();
        ChosenHeaders chosen = detected ? choice.choose(clues.delivery().isOwnCode()) : choice.check(likely);
        Shortfall shortfall =
                new Shortfall(own, chosen, parts.exports(parts.ownLibraries()), given.asker(), tools.machine());
        List<Objection> objections = chosen.refused().values().stream()
                .filter(objection -> detected || likely.contains(objection.header()))
                .toList();
        boolean useless = detected
                && chosen.declared().exported().isEmpty()
                && (!exported.isEmpty() || chosen.names().stream().allMatch(Prerequisites::isStandard));
        Optional<Objection> demand = shortfall.blockingDemand().filter(objection -> detected);
        if (!objections.isEmpty() && (useless || !detected || demand.isPresent())) {
            Optional<String> lowest = demand.flatMap(shortfall::lowestValue)
                    .filter(value ->
                            definitions.stream().noneMatch(known -> known.startsWith(value.replaceFirst("=.*", "="))));
            if (lowest.isPresent()) {
                remarks.warn("The headers demand a macro, and got its lowest value. To choose another: "
                        + given.asker().setting("definitions", lowest.get()));
                definitions.add(lowest.get());
                draft.probe("definitions", definitions);
                Library again = probe.find(likely, own.names());
                return inC(likely, again, compiler(again).orElseThrow());
            }
            Optional<HeaderLender> lender = HeaderLender.find(objections, tools, draft.triplet())
                    .filter(found -> !found.port().name().equals(clues.name()) && !headerLenders.contains(found));
            if (lender.isPresent()) {
                headerLenders.add(lender.get());
                return inC(likely, library, compiler(library).orElseThrow());
            }
            if (compiler.takesAsCxx(
                    detected ? List.of(demand.orElse(objections.get(0)).header()) : likely)) {
                return Optional.empty();
            }
            throw shortfall.failure(demand.map(List::of).orElse(objections).stream()
                    .map(objection -> clues.delivery()
                            .ownCode()
                            .map(objection::inOriginal)
                            .orElse(objection))
                    .toList());
        }
        if (useless && exported.stream().anyMatch(Mentions::isMangled)) {
            return Optional.empty();
        }
        shortfall.warning().ifPresent(remarks::warn);
        return Optional.of(chosen);
    }

    private Result finish(Library first, ChosenHeaders chosen, boolean bound) {
        Declared declared = chosen.declared();
        List<KnownPort> lenders = new ArrayList<>(new BorrowedTypes(
                        clues.name(),
                        parts.ownLibraries(),
                        declared,
                        parts.graph(),
                        file -> parts.files().isExact() && own.has(file))
                .lenders(chosen.names(), parts.exports(parts.ownLibraries()), tools.knownPorts()));
        headerLenders.forEach(lender -> lenders.add(lender.port()));
        List<String> libraries = parts.libraries().stream()
                .filter(name -> lenders.stream()
                        .noneMatch(port -> port.libraries().contains(name)
                                && given.libraries().isEmpty()))
                .filter(name -> !parts.isWhole()
                        || first.linkage() == Linkage.STATIC
                        || declared.exported().isEmpty()
                        || !Collections.disjoint(
                                parts.exports(name), declared.exported().keySet()))
                .toList();
        draft.probe("libraries", libraries);
        List<String> markers = chosen.names().stream()
                .sorted(Comparator.comparing(name -> !first.header().endsWith(name)))
                .toList();
        Library library = probe.find(markers, own.names());
        if (bound) {
            Map<String, Object> bindings = new LinkedHashMap<>(Map.of("headers", chosen.names()));
            if (!chosen.switches().isEmpty()) {
                bindings.put("definitions", chosen.switches());
            }
            draft.set("bindings", bindings);
        }
        Optional<VersionMacros.Found> macros = versionMacros(chosen.names(), library);
        macros.ifPresent(found -> draft.probe("version", List.of(found.reading())));
        String version = macros.map(VersionMacros.Found::version).orElse(library.version());
        library.libraries().stream()
                .findFirst()
                .flatMap(main -> Optional.ofNullable(version)
                        .or(parts.files()::version)
                        .flatMap(known ->
                                VersionFunction.check(declared, main, parts.exports(main.name()), known, stems)))
                .ifPresent(check -> draft.set("runtime", Map.of("version", check)));
        return new Result(
                library,
                chosen.names(),
                bound,
                version,
                parts.modules().stream().findFirst().map(PkgConfig::fields).orElse(Map.of()),
                VersionFunction.call(declared).orElse(null),
                lenders);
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
        return given.headers().stream()
                .map(name -> Prerequisites.isStandard(name)
                                || (!name.startsWith("/")
                                        && parts.graph().file(name).isPresent())
                        ? name
                        : HeaderGraph.locate(name, parts.includeDirs())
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
