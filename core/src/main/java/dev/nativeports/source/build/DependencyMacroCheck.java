package dev.nativeports.source.build;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.PortException;
import dev.nativeports.library.BuildMacros;
import dev.nativeports.library.Library;
import dev.nativeports.source.build.LibrarySources.Compiled;
import dev.nativeports.toolchain.CompileFlags;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Fails a build that has overruled the macros of a dependency, and so has seen other types than that library has. */
final class DependencyMacroCheck {
    private DependencyMacroCheck() {}

    static void run(BuildJob job, List<Compiled> sources) throws IOException {
        for (Map.Entry<String, Library> dependency : job.spec().dependencies().entrySet()) {
            Library library = dependency.getValue();
            Map<String, Optional<String>> needed = needed(job, library);
            if (needed.isEmpty()) {
                continue;
            }
            BuildSurvey survey = BuildSurvey.of(job, sources, library.prefix());
            needed.forEach((name, theirs) -> {
                List<Compiled> differing = survey.sources().stream()
                        .filter(source -> !source.meaning(name).equals(theirs.map(Compiled::meaningOf))
                                && survey.changesLayout(source, name, theirs))
                        .toList();
                for (Compiled source :
                        survey.readings().including(differing, survey.headers().users(name))) {
                    throw new PortException(
                                    ErrorKind.TOOL_FAILED,
                                    "the build of " + job.spec().need().name() + " saw other types in the headers of "
                                            + dependency.getKey() + " than that library has")
                            .evidence(source.name() + " was compiled " + shown(name, source.meaning(name)) + ", and "
                                    + dependency.getKey() + " " + shown(name, theirs))
                            .hint("give both builds the same " + name
                                    + ". Two dependencies that need it must agree too");
                }
            });
        }
    }

    /** By name, each macro's definition, or none for one that must not be defined. */
    private static Map<String, Optional<String>> needed(BuildJob job, Library library) {
        BuildMacros built = BuildMacros.of(library.prefix(), job.machine()::text);
        Map<String, Optional<String>> needed = new TreeMap<>();
        built.definitions().stream()
                .filter(library.definitions()::contains)
                .forEach(definition -> needed.put(CompileFlags.macroName(definition), Optional.of(definition)));
        built.flags().stream()
                .filter(flag -> flag.startsWith("-U") && library.compileFlags().contains(flag))
                .forEach(flag -> needed.put(flag.substring(2), Optional.empty()));
        return needed;
    }

    private static String shown(String name, Optional<String> definition) {
        return definition.map(text -> "with " + text).orElse("without " + name);
    }
}
