package dev.nativeports.probe;

import dev.nativeports.format.binary.DynamicStrings;
import dev.nativeports.format.template.PlaceholderSyntax;
import dev.nativeports.library.LibraryFile;
import dev.nativeports.library.Tool;
import dev.nativeports.port.portfile.ProbeSpec;
import dev.nativeports.port.portfile.ToolSpec;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Finds the programs of one install. */
final class ToolFiles {

    private final ProbeQuery query;
    private final Path prefix;
    private final Map<String, String> facts;
    private final List<LibraryFile> libraries;

    ToolFiles(ProbeQuery query, Path prefix, Map<String, String> facts, List<LibraryFile> libraries) {
        this.query = query;
        this.prefix = prefix;
        this.facts = facts;
        this.libraries = libraries;
    }

    /** Those that are there. One that a feature demands must be. */
    List<Tool> all() throws UnusableInstallException {
        List<Tool> tools = new ArrayList<>();
        new TreeMap<>(query.spec().tools()).forEach((name, spec) -> {
            spec.require(query.need().name(), name);
            program(spec).ifPresent(program -> tools.add(new Tool(name, program, libraryPath(program), spec)));
        });
        for (Map.Entry<String, ProbeSpec.Feature> feature : query.features().entrySet()) {
            for (String name : feature.getValue().tools()) {
                if (tools.stream().noneMatch(tool -> tool.name().equals(name))) {
                    throw new UnusableInstallException(
                            new Mismatch.LacksFeature(feature.getKey(), new InstallDefect.NoFile(name)));
                }
            }
        }
        return List.copyOf(tools);
    }

    private Optional<Path> program(ToolSpec spec) {
        return spec.files().stream()
                .map(file -> PlaceholderSyntax.OPTION.fill(file, fact -> facts.getOrDefault(fact.name(), "unknown")))
                .flatMap(file -> query.target().isWindows() ? Stream.of(file + ".exe", file) : Stream.of(file))
                .flatMap(file -> query.disk().glob(prefix, file).stream())
                .filter(query.disk()::isFile)
                .findFirst();
    }

    /** A distribution's program counts on the loader's usual folders, which the cache is not among. */
    private List<Path> libraryPath(Path program) {
        boolean lost = query.disk().isCached(program)
                && DynamicStrings.describe(WatchedFiles.real(program))
                        .filter(binary -> binary.runPaths().stream().noneMatch(path -> path.contains("/..")))
                        .isPresent();
        return libraries.stream()
                .flatMap(file -> Stream.ofNullable(lost ? file.runtime() : null))
                .map(WatchedFiles::parent)
                .distinct()
                .toList();
    }
}
