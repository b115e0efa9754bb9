package dev.nativeports.bind.compile;

import dev.nativeports.api.PortException;
import dev.nativeports.diagnostic.Io;
import dev.nativeports.format.binary.Binaries;
import dev.nativeports.format.binary.VersionResource;
import dev.nativeports.library.InstalledPort;
import dev.nativeports.library.LibraryFile;
import dev.nativeports.process.Commands;
import dev.nativeports.toolchain.CommandLines;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Links a port's JNI library against the very files that the probe chose. */
public final class JniLinker {
    private static final String RESOURCE = "version.res";
    private static final Pattern NUMBER = Pattern.compile("\\d+");

    /** A word in quotes, or after "symbol". Those of a path or a sentence may be functions' names too, such as {@code link}. */
    private static final Pattern QUOTED_SYMBOL =
            Pattern.compile("(?m)(?<=[`'\"\u2018\u00bb])[\\w$]++(?=[@'\"\u2019\u00ab])|(?<=symbol:? )[\\w$]++");

    private final CompilerWorkspace workspace;
    private final InstalledPort port;
    private final List<String> complaints = new ArrayList<>();
    private @Nullable List<String> ownObjects;

    public JniLinker(CompilerWorkspace workspace, InstalledPort port) {
        this.workspace = workspace;
        this.port = port;
    }

    /** Links what was compiled from these sources, and gives the library's name in the workspace. */
    public String link(List<String> sources) {
        return link(sources, false);
    }

    /** The same. With {@code weak}, it depends on the libraries even if it has only weak references to them. */
    public String link(List<String> sources, boolean weak) {
        List<String> inputs = inputs(sources, weak);
        // An inline function may call a library that the port's own library links to.
        List<String> wider = new ArrayList<>(inputs);
        port.library()
                .runtimeClosure()
                .forEach(needed -> wider.add(needed.path().toString()));
        PortException failure = null;
        // The C driver cannot link a preset, nor a static library that was written in C++.
        for (boolean cxx : List.of(false, true)) {
            for (List<String> tried : Stream.of(inputs, wider).distinct().toList()) {
                Attempt attempt = attempt(tried, cxx);
                if (attempt.result().ok()) {
                    return libraryName();
                }
                complaints.add(attempt.result().out() + "\n" + attempt.result().err());
                if (tried.equals(inputs)) {
                    failure = failure(attempt.command(), attempt.result());
                }
            }
        }
        throw Objects.requireNonNull(failure);
    }

    /** Whether the JVM may look a symbol up. */
    static boolean isEntryPoint(String symbol) {
        return symbol.matches("_?(Java_|JNI_On).*");
    }

    String libraryName() {
        return CommandLines.libraryFileName(
                workspace.lines().triplet(), "jninativeports_" + port.name().replace('-', '_'));
    }

    /** The objects of these sources, and the libraries of the port and of those below it. */
    List<String> inputs(List<String> sources, boolean weak) {
        CommandLines lines = workspace.lines();
        List<String> inputs =
                new ArrayList<>(sources.stream().map(lines::object).toList());
        inputs.addAll(ownObjects());
        boolean forced = weak && lines.triplet().isLinux();
        inputs.addAll(forced ? List.of("-Wl,--no-as-needed") : List.of());
        inputs.addAll(libraries());
        inputs.addAll(forced ? List.of("-Wl,--as-needed") : List.of());
        return inputs;
    }

    /** One run of the linker. */
    record Attempt(List<String> command, Commands.Result result) {}

    /** Links with the C or the C++ driver. */
    Attempt attempt(List<String> inputs, boolean cxx) {
        CommandLines lines = workspace.lines();
        String file = libraryName();
        List<String> traced = Stream.concat(inputs.stream(), workspace.notes().traceFlags().stream())
                .toList();
        List<String> command = cxx ? lines.link(file, traced) : lines.linkPlain(file, traced);
        Commands.Result result = workspace.run(command);
        if (result.ok()) {
            workspace.notes().add(result.out().lines());
            forgetPaths(file, inputs, cxx);
        }
        return new Attempt(command, result);
    }

    private List<String> ownObjects() {
        if (ownObjects == null) {
            List<String> objects = new ArrayList<>();
            if (workspace.lines().triplet().isWindows()) {
                objects.add(versionResource(libraryName()));
            }
            Stream<LibraryFile> linkedIn = port.linkOrder().stream()
                    .map(InstalledPort::library)
                    .filter(library -> library.wrapper().isEmpty())
                    .flatMap(library -> library.libraries().stream());
            objects.addAll(LibraryCopies.objectsFor(linkedIn, workspace));
            ownObjects = objects;
        }
        return ownObjects;
    }

    /**
     * Which of these symbols the best of the failed attempts to link could not find. Linkers word that differently, but each names the symbol, perhaps with the platform's prefix.
     */
    public Set<String> undefinedAmong(Set<String> symbols) {
        return complaints.stream()
                .map(text -> QUOTED_SYMBOL
                        .matcher(text)
                        .results()
                        .flatMap(word -> Stream.of(word.group(), word.group().replaceFirst("^(__imp)?_", "")))
                        .filter(symbols::contains)
                        .collect(Collectors.toSet()))
                .filter(found -> !found.isEmpty())
                .min(Comparator.comparing(Set::size))
                .orElse(Set.of());
    }

    /** A library with no soname would be recorded by its path. It is loaded globally instead, and needs no record. */
    private void forgetPaths(String file, List<String> inputs, boolean cxx) {
        List<String> named = new ArrayList<>(inputs);
        if (named.removeIf(input -> !input.startsWith("-")
                && Binaries.lacksSoname(workspace.folder().resolve(input)))) {
            CommandLines lines = workspace.lines();
            workspace.check(
                    cxx ? lines.linkLeniently(file, named) : lines.linkPlainLeniently(file, named),
                    "link the bindings of " + port.name());
        }
    }

    private PortException failure(List<String> command, Commands.Result result) {
        String hint = result.err().contains("-fPIC")
                ? "use the shared library, or a static one that was compiled with -fPIC"
                : "check that the headers and the library are of one version, or name what"
                        + " needs the missing symbol in the portfile's bindings.skip";
        return workspace
                .failure(command, result, "link the bindings of " + port.name())
                .hint(hint);
    }

    private List<String> libraries() {

        List<String> inputs = new ArrayList<>();
        for (InstalledPort each : port.linkOrder()) {
            each.library().libraries().stream()
                    .filter(library -> !library.isStub())
                    .forEach(library -> inputs.add(library.link().toString()));
            inputs.addAll(each.library().linkFlags());
        }
        return inputs;
    }

    private String versionResource(String file) {
        String version = Objects.requireNonNullElse(
                port.library().version(), port.need().port().version().text());
        Stream<String> stated = NUMBER.matcher(version).results().map(MatchResult::group);
        List<Integer> numbers = Stream.concat(stated, Stream.generate(() -> "0"))
                .map(number -> number.length() < 5 ? Integer.parseInt(number) : 0)
                .limit(4)
                .toList();
        Map<String, String> texts = Map.of(
                "FileDescription", "Java bindings of " + port.name(),
                "FileVersion", version,
                "OriginalFilename", file,
                "ProductName", port.name(),
                "ProductVersion", version);
        Path resource = workspace.folder().resolve(RESOURCE);
        Io.run("write " + resource, () -> Files.write(resource, VersionResource.of(numbers, texts)));
        Optional<List<String>> conversion = workspace.lines().convertResource(workspace.machine(), RESOURCE);
        conversion.ifPresent(line -> workspace.check(line, "convert the VERSION resource of " + port.name()));
        return conversion.isPresent() ? workspace.lines().object(RESOURCE) : RESOURCE;
    }
}
