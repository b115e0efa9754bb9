package dev.nativeports.source.build;

import dev.nativeports.format.scan.HeaderFiles;
import dev.nativeports.format.scan.Include;
import dev.nativeports.format.scan.MacroUses;
import dev.nativeports.format.scan.SystemHeaders;
import dev.nativeports.library.BuildMacros;
import dev.nativeports.library.BuildMacros.Cause;
import dev.nativeports.library.BuildMacros.Undecided;
import dev.nativeports.source.build.LibrarySources.Compiled;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Chooses which of the macros that a library was compiled with its users must define too, to see the same headers. */
final class MacroChoice {
    /** The names that say "this is the library itself being compiled". */
    private static final Pattern OWN_BUILD = Pattern.compile("(?i)(?!(.*_)?(DEBUG|RELEASE|STATIC)_BUILD$)(.*_)?"
            + "(EXPORTS?|BUILD|BUILD_(DLL|SHARED|LIB)\\w*|(BUILDING|COMPILING)(_\\w*)?|COMPILATION|IMPLEMENTATION|IMPL"
            + "|INSIDE|INTERNALS?|PRIVATE)_*");

    /** These speak to the system's headers, or are the build system's, and the bindings have their own. */
    private static final Pattern OF_THE_PLATFORM = Pattern.compile("_\\w*_SOURCE\\w*|_CRT_\\w+|_REENTRANT|_THREAD_SAFE"
            + "|PIC|_?WIN32(_WINNT|_LEAN_AND_MEAN)?|_WINDOWS|WINVER|NOMINMAX");

    private final BuildJob job;
    private final InstalledHeaders headers;
    private final BuildSurvey survey;
    private final Set<String> expanded;
    private final List<String> definitions = new ArrayList<>();
    private final List<Undecided> undecided = new ArrayList<>();

    private MacroChoice(BuildSurvey survey) {
        this.survey = survey;
        job = survey.job();
        headers = survey.headers();
        expanded = headers.expanded();
    }

    /** @param prefix what the build installed */
    static BuildMacros of(BuildJob job, List<Compiled> compiled, Path prefix) throws IOException {
        BuildSurvey survey = BuildSurvey.of(job, compiled, prefix);
        MacroChoice choice = new MacroChoice(survey);
        Set<String> names = new TreeSet<>();
        survey.sources()
                .forEach(source -> names.addAll(source.run().definitions().keySet()));
        names.removeAll(survey.idle());
        names.forEach(choice::decide);
        return new BuildMacros(choice.definitions, new FlagChoice(survey).flags(), choice.undecided);
    }

    private void decide(String name) {
        List<Path> users = headers.users(name);
        List<MacroUses.Test> tests = headers.testsOf(name);
        if (users.isEmpty() || isNeedless(name, tests)) {
            return;
        }
        List<Compiled> concerned = survey.concerned(users, source -> source.meaning(name));
        Compiled with = concerned.stream()
                .filter(source -> source.meaning(name).isPresent())
                .findFirst()
                .orElse(null);
        if (with == null) {
            return;
        }
        String definition = Objects.requireNonNull(with.run().definitions().get(name));
        // The build's folder is gone afterwards.
        if (definition.contains("dllexport")
                || definition.contains(String.valueOf(job.work().getFileName()))) {
            return;
        }
        Optional<Compiled> other = concerned.stream()
                .filter(source -> !source.meaning(name).equals(with.meaning(name)))
                .findFirst();
        if (headers.onlyChoosesLinkage(name)) {
            // The users of a static library must not import from it. Any other such macro makes them export.
            if (name.contains("STATIC") && other.isEmpty()) {
                definitions.add(definition);
            }
        } else if (OWN_BUILD.matcher(name).matches() && !expanded.contains(name)) {
            boolean changesLayout = survey.changesLayout(with, name, Optional.empty());
            if (changesLayout || tests.stream().anyMatch(MacroUses.Test::choosesTypes)) {
                leave(definition, Cause.PRIVATE, users, List.of(), changesLayout);
            }
        } else if (other.isPresent()) {
            boolean changesLayout = survey.changesLayout(with, name, other.get().definition(name));
            leave(
                    definition,
                    Cause.DISAGREEMENT,
                    users,
                    List.of(with.name(), other.get().name()),
                    changesLayout);
        } else {
            List<String> lacking = uninstalled(tests, with);
            if (lacking.isEmpty()) {
                definitions.add(definition);
            } else {
                leave(definition, Cause.UNINSTALLED, users, lacking, false);
            }
        }
    }

    /** Users' own C code gets the definitions too, and should not lose its assertions for nothing. */
    private boolean isNeedless(String name, List<MacroUses.Test> tests) {
        return name.equals("NDEBUG")
                ? tests.stream().allMatch(test -> test.onlyOffersMacros(expanded))
                : OF_THE_PLATFORM.matcher(name).matches() && tests.stream().noneMatch(MacroUses.Test::choosesTypes);
    }

    /** The files of the build that these conditionals include, and that no user of the headers would find. */
    private List<String> uninstalled(List<MacroUses.Test> tests, Compiled source) {
        List<Path> folders = Stream.concat(
                        Stream.of(source.source().resolveSibling("")), source.run().includeDirs().stream())
                .filter(folder -> folder.startsWith(job.work()))
                .toList();
        return tests.stream()
                .flatMap(test -> test.includes().stream())
                .map(Include::name)
                .filter(name -> !SystemHeaders.includes(name))
                .filter(name -> HeaderFiles.locate(name, folders)
                        .filter(file -> !headers.hasOneNamedLike(file))
                        .isPresent())
                .distinct()
                .toList();
    }

    /**
     * Published code is used by C programs that lack the macro too. A folder's may be used by the bindings alone.
     *
     * @param changesLayout whether the macro is sure to do that
     */
    private void leave(String definition, Cause cause, List<Path> users, List<String> files, boolean changesLayout) {
        List<String> own = headers.own(users);
        if (!own.isEmpty()) {
            undecided.add(new Undecided(
                    definition,
                    cause,
                    own,
                    files,
                    changesLayout && job.spec().entry().folder() != null));
        }
    }
}
