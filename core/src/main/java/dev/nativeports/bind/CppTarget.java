package dev.nativeports.bind;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.Hint;
import dev.nativeports.api.PortException;
import dev.nativeports.bind.api.Bindings;
import dev.nativeports.bind.api.Headers;
import dev.nativeports.bind.compile.CompilerWorkspace;
import dev.nativeports.bind.compile.CppCompiler;
import dev.nativeports.bind.cpp.emit.LayerChecker;
import dev.nativeports.bind.cpp.emit.LayerCompiler;
import dev.nativeports.bind.cpp.emit.LayerLinker;
import dev.nativeports.bind.cpp.emit.NativeMethods;
import dev.nativeports.bind.cpp.emit.Survivors;
import dev.nativeports.bind.cpp.model.CppApi;
import dev.nativeports.bind.cpp.plan.Offer;
import dev.nativeports.bind.cpp.plan.Plan;
import dev.nativeports.bind.cpp.plan.Planner;
import dev.nativeports.bind.cpp.read.FrontEnd;
import dev.nativeports.bind.cpp.read.Survey;
import dev.nativeports.diagnostic.Io;
import dev.nativeports.format.Wildcards;
import dev.nativeports.format.binary.Binaries;
import dev.nativeports.format.json.Json;
import dev.nativeports.format.scan.StandardHeaders;
import dev.nativeports.library.InstalledPort;
import dev.nativeports.library.LibraryFile;
import dev.nativeports.process.Background;
import dev.nativeports.toolchain.Jdk;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A port's C++ on one target, from its headers to its JNI library. */
final class CppTarget {
    /** What the keys of C++ classes start with, among the types that ports share. */
    private static final String SHARED = "c++ ";

    private static final Pattern STANDARD_NAME = Pattern.compile("std::\\w+");

    private final BindJob job;
    private final CompilerWorkspace workspace;
    private final CppCompiler compiler;
    private final FrontEnd frontEnd;
    private final Headers headers;
    private final Set<String> usedSkips = new HashSet<>();
    private final Map<String, Pattern> skips = new TreeMap<>();
    private final CppApi api;
    private final Survivors survivors;

    /** Reads the headers, and plans the bindings. */
    CppTarget(BindingsDraft draft, BindingsDraft.Part part) {
        job = part.job();
        workspace = part.workspace();
        compiler = draft.cpp().compiler(workspace, job.port());
        headers = Objects.requireNonNull(job.cppHeaders());
        job.spec().skip().forEach(entry -> skips.put(entry, Wildcards.pattern(List.of(entry))));
        List<String> theirs = job.dependencies().stream()
                .flatMap(dependency -> Stream.ofNullable(dependency.cppHeaders()))
                .flatMap(each -> Stream.concat(each.files().stream(), headers.copiesOf(each).stream()))
                .toList();
        List<String> files = Stream.concat(headers.files().stream(), theirs.stream())
                .distinct()
                .toList();
        String purpose = "compile the generated C++ of " + draft.port();
        Io.run(purpose, () -> Jdk.writeJniHeaders(workspace.machine(), workspace.folder(), purpose));
        NativeMethods.writeShared(workspace, draft.port(), draft.names().packageName(draft.port()));
        CompletableFuture<?> shared = Background.start(
                () -> workspace.check(compiler.compile(NativeMethods.SHARED, FrontEnd.STANDARD), purpose));
        try {
            frontEnd = new FrontEnd(draft.cpp(), compiler, workspace, files);
            Survey survey = new Survey(frontEnd, NativeMethods.INCLUDE_SUPPORT, includes());
            requireReadable(survey.errors());
            Set<String> own = new HashSet<>(ownFiles(survey));
            theirs.forEach(own::remove);
            api = survey.finish(own, Set.copyOf(theirs), job.spec().templates(), this::isSkipped);
            survivors = new Survivors(
                    new Planner(api, draft.names().packageName(draft.port()), imported(), this::isSkipped, linkable())
                            .plan());

        } finally {
            Background.settle(shared);
        }
        Background.join(shared);
    }

    Survivors survivors() {
        return survivors;
    }

    /** {@code others} are the sources of the C bindings, whose objects are there. */
    String build(NativeMethods natives, List<String> others) {
        String port = job.port().name();
        workspace.log().progress("compiling the generated C++ of " + port);
        natives.writeShapes(workspace);
        new LayerChecker(workspace, frontEnd, survivors).check();
        List<String> sources = new ArrayList<>(others);
        sources.addAll(
                new LayerCompiler(workspace, compiler, survivors, includes(), port).compile(NativeMethods.SHAPES));
        sources.add(NativeMethods.SHARED);
        if (survivors.plan().takesFunctionPointers()) {
            workspace.check(
                    workspace.lines().compileC(NativeMethods.POINTERS, false),
                    "compile the function pointers of " + port);
            sources.add(NativeMethods.POINTERS);
        }
        new LayerLinker(workspace, compiler, survivors, sources, port).link();
        if (!survivors.hasAny()) {
            throw new PortException(
                            ErrorKind.BINDINGS_FAILED, "nothing in the C++ headers of " + port + " could be bound")
                    .evidence("headers: " + String.join(", ", headers.names()))
                    .evidence(survivors.skipped().stream()
                            .limit(5)
                            .map(each -> each.name() + ": " + each.reason())
                            .toList())
                    .hint(
                            "name other headers or, if the library has only templates, some instances in ",
                            Hint.field("templates"));
        }
        survivors
                .unlinked()
                .ifPresent(example -> workspace
                        .log()
                        .warn("most C++ functions of " + port
                                + " were skipped, since its libraries lack what they need. For one, " + example
                                + ". Name the missing library in the port, or request the port that has it."));
        return compiler.libraryName();
    }

    /** What ports that depend on this one need of its classes. */
    Map<String, String> shared() {
        Map<String, String> shared = new TreeMap<>();
        survivors.plan().shared().forEach((spelling, type) -> {
            Map<String, Offer> methods = new TreeMap<>();
            type.methods().forEach((signature, offer) -> {
                if (survivors.hasAll(offer.needs())) {
                    methods.put(signature, offer.shared());
                }
            });
            shared.put(
                    SHARED + spelling,
                    Json.text(new Plan.Shared(type.type(), methods)).replaceAll("\n *", ""));
        });
        return shared;
    }

    boolean usesSkip(String entry) {
        return usedSkips.contains(entry);
    }

    Stream<Bindings.Skipped> unusedTemplates() {
        return api.unused().entrySet().stream()
                .map(entry ->
                        new Bindings.Skipped(Bindings.Skipped.rule("templates", entry.getKey()), entry.getValue()));
    }

    Stream<Bindings.Unmatched> unmatched() {
        return Stream.concat(
                skips.keySet().stream()
                        .filter(entry -> !usesSkip(entry))
                        .map(entry -> new Bindings.Unmatched("skip", entry, null)),
                api.unused().keySet().stream().map(entry -> new Bindings.Unmatched("templates", entry, null)));
    }

    private String includes() {
        // An instance that is asked for may have a container that the library never names.
        Stream<String> standard = job.spec().templates().stream()
                .flatMap(entry -> STANDARD_NAME.matcher(entry).results())
                .flatMap(name -> StandardHeaders.declaringInCpp(name.group()).stream());
        return Stream.concat(standard, headers.names().stream())
                .distinct()
                .map(name -> "#include <" + name + ">\n")
                .collect(Collectors.joining());
    }

    private boolean isSkipped(String name) {
        List<String> matching = skips.entrySet().stream()
                .filter(skip -> skip.getValue().matcher(name).matches())
                .map(Map.Entry::getKey)
                .toList();
        usedSkips.addAll(matching);
        return !matching.isEmpty();
    }

    private void requireReadable(List<String> errors) {
        if (!errors.isEmpty()) {
            throw new PortException(
                            ErrorKind.BINDINGS_FAILED,
                            "clang cannot read the C++ headers of " + job.port().name())
                    .evidence(errors.stream().limit(10).toList())
                    .hint(
                            "list headers that compile together, in their order, in ",
                            Hint.field("headers"),
                            ", and the macros that they need in ",
                            Hint.field("definitions"));
        }
    }

    private Set<String> ownFiles(Survey survey) {
        Set<String> exported = symbols(job.port().library().libraries().stream());
        Map<String, Boolean> exporting = new HashMap<>();
        survey.undefined()
                .filter(function -> function.place().file() != null)
                .forEach(function -> exporting.merge(
                        Objects.requireNonNull(function.place().file()),
                        exported.contains(bare(Objects.requireNonNull(function.symbol()))),
                        Boolean::logicalOr));
        return survey.withTheirNamespaces(headers.ownInCpp(exporting, job.port().isOwnCode()));
    }

    /** The linker has the last word. Of an archive it can use more than that exports, so then only it is asked. */
    private Predicate<String> linkable() {
        List<LibraryFile> libraries =
                job.ports().flatMap(port -> port.library().libraries().stream()).toList();
        if (libraries.stream().anyMatch(file -> file.runtime() == null)) {
            return symbol -> true;
        }
        Set<String> all = new HashSet<>(symbols(libraries.stream()));
        job.ports()
                .map(InstalledPort::library)
                .flatMap(library -> library.runtimeClosure().stream())
                .distinct()
                .forEach(needed -> Binaries.exportedSymbols(needed.path()).forEach(symbol -> all.add(bare(symbol))));
        return symbol -> all.contains(bare(symbol));
    }

    private static Set<String> symbols(Stream<LibraryFile> libraries) {
        return libraries
                .flatMap(file -> Binaries.exportedSymbols(file.code()).stream())
                .map(CppTarget::bare)
                .collect(Collectors.toSet());
    }

    /** Mach-O has an underscore before each name, which clang leaves out of some. */
    private static String bare(String symbol) {
        return symbol.startsWith("_") ? bare(symbol.substring(1)) : symbol;
    }

    private Map<String, Plan.Shared> imported() {
        Map<String, Plan.Shared> imported = new HashMap<>();
        job.importedTypes().forEach((key, text) -> {
            if (key.startsWith(SHARED)) {
                imported.put(
                        key.substring(SHARED.length()),
                        Json.bind(Json.tree(text.getBytes(StandardCharsets.UTF_8), key), Plan.Shared.class));
            }
        });
        return imported;
    }
}
