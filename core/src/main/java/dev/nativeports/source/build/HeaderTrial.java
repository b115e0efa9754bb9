package dev.nativeports.source.build;

import dev.nativeports.format.scan.Definition;
import dev.nativeports.format.scan.Include;
import dev.nativeports.format.scan.Outline;
import dev.nativeports.source.build.LibrarySources.Compiled;
import dev.nativeports.store.Trees;
import dev.nativeports.toolchain.CompilerRun;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds out what an option does to the installed headers, by preprocessing them with and without it. */
final class HeaderTrial {
    enum Effect {
        /** At most, it adds or removes declarations. */
        NONE,
        NUMBERS,
        LAYOUT
    }

    private final BuildJob job;
    private final InstalledHeaders headers;
    private final Path source;
    private final Path stubs;
    private final Map<Path, Set<Path>> reach = new HashMap<>();
    private final Map<List<Object>, Outline> outlines = new HashMap<>();

    HeaderTrial(BuildJob job, InstalledHeaders headers, List<Compiled> sources) {
        this.job = job;
        this.headers = headers;
        boolean c = !sources.isEmpty()
                && sources.stream().allMatch(each -> each.name().endsWith(".c"));
        source = job.tempFolder().resolve(c ? "trial.c" : "trial.cpp");
        stubs = job.tempFolder().resolve("absent");
    }

    /** The option that undoes whatever a macro was before, and the one that gives it this definition if there is one. */
    private static List<String> setting(String macro, Optional<String> definition) {
        return Stream.concat(Stream.of("-U" + macro), definition.stream().map(text -> "-D" + text))
                .toList();
    }

    /** What it changes for a source if one of its macros has another definition, or none. */
    Effect of(Compiled source, String macro, Optional<String> instead) {
        List<String> own = source.run().definitions().values().stream()
                .map(definition -> "-D" + definition)
                .toList();
        return between(
                macro,
                own,
                Stream.concat(own.stream(), setting(macro, instead).stream()).toList());
    }

    /** @param macro the one that the two lists of options differ in, or empty if no header sets it */
    Effect between(String macro, List<String> some, List<String> others) {
        if (headers.hasSystemTypesOf(macro)) {
            return Effect.LAYOUT;
        }
        String includes = includes(macro);
        Outline one = outline(includes, some);
        Outline other = outline(includes, others);
        return one.differsInLayout(other) ? Effect.LAYOUT : one.differsInNumbers(other) ? Effect.NUMBERS : Effect.NONE;
    }

    /** Umbrellas come first. A header that sets the macro for another would hide what that is without it. */
    private String includes(String macro) {
        List<Path> users = headers.users(macro);
        List<Path> setters = headers.those(header -> header.sets(macro)).stream()
                .filter(setter -> users.stream().anyMatch(user -> headers.misses(user, setter, macro)))
                .toList();
        if (reach.isEmpty()) {
            headers.all().stream()
                    .filter(headers::isOwn)
                    .forEach(header -> reach.put(header, headers.reach(List.of(header))));
        }
        return reach.entrySet().stream()
                .filter(header -> Collections.disjoint(header.getValue(), setters))
                .sorted(Comparator.comparing((Map.Entry<Path, Set<Path>> header) ->
                                -header.getValue().size())
                        .thenComparing(Map.Entry::getKey))
                .map(header -> "#include \"" + job.spelt(header.getKey()) + "\"\n")
                .collect(Collectors.joining());
    }

    private Outline outline(String includes, List<String> options) {
        if (outlines.isEmpty()) {
            writeStubs();
        }
        return outlines.computeIfAbsent(List.of(includes, options), key -> {
            Trees.save(source, includes);
            List<String> arguments = new ArrayList<>(List.of("cc"));
            arguments.addAll(job.compilers().searching(headers.includeDirs(), stubs));
            arguments.addAll(options);
            CompilerRun run = new CompilerRun(job.tempFolder(), arguments);
            return new Outline(
                    job.preprocess(run, source, headers.all()::contains).text(),
                    run.definitions().values().stream()
                            .flatMap(text -> Definition.ofOption(text).stream())
                            .toList());
        });
    }

    /** A header that is missing, such as another platform's, would end the preprocessor's work. */
    private void writeStubs() {
        headers.all().stream()
                .flatMap(header -> Include.in(LibrarySources.text(header)))
                .map(Include::name)
                .filter(name -> name.matches("\\w[\\w+-]*([./]\\w[\\w+-]*)*"))
                .distinct()
                // A name such as sys may be a folder's too.
                .sorted(Comparator.reverseOrder())
                .map(stubs::resolve)
                .filter(file -> !Files.exists(file))
                .forEach(file -> Trees.save(file, ""));
    }
}
