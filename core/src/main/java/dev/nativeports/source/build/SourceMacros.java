package dev.nativeports.source.build;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.PortException;
import dev.nativeports.format.scan.Definition;
import dev.nativeports.format.scan.Directive;
import dev.nativeports.format.scan.Preprocessed;
import dev.nativeports.format.scan.Preprocessed.Step;
import dev.nativeports.format.scan.SourceText;
import dev.nativeports.source.build.LibrarySources.Compiled;
import dev.nativeports.toolchain.TypeFlag;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Finds the macros that a build's own files set for the installed headers. Most are the library's own affair, so only
 * those count that change a layout or a number. The preprocessor says which were in force.
 */
final class SourceMacros {
    private static final Pattern WORD = Pattern.compile("\"(\\\\.|[^\"\\\\])*+\"|\\w++");

    private final BuildJob job;
    private final InstalledHeaders headers;
    private final Map<Path, Boolean> suspects = new HashMap<>();
    private final Map<Step, List<Path>> affected = new HashMap<>();

    SourceMacros(BuildJob job, InstalledHeaders headers) {
        this.job = job;
        this.headers = headers;
    }

    /**
     * @param sources as if their command lines had the macros
     * @param idle those among them that users can do without
     */
    record Found(List<Compiled> sources, Set<String> idle) {}

    Found in(List<Compiled> sources, SourceReadings readings, HeaderTrial trial) {
        List<Compiled> suspected = sources.stream()
                .filter(source -> headers.reachedBy(source).stream().anyMatch(this::isSuspect))
                .toList();
        Map<Compiled, Map<String, String>> set = suspected.parallelStream()
                .distinct()
                .collect(Collectors.toMap(source -> source, source -> options(source, readings.of(source))));
        Set<String> tried = new HashSet<>();
        Set<String> effective = new HashSet<>();
        for (Compiled source : suspected) {
            Map<String, String> options = Objects.requireNonNull(set.get(source));
            options.forEach((name, option) -> {
                // Alone and among the rest, as a condition may ask for one of two macros or for both.
                if (tried.add(option)
                        && Stream.of(List.of(option), options.values())
                                .anyMatch(added -> trial.of(source.with(added), name, otherwise(source, name))
                                        != HeaderTrial.Effect.NONE)) {
                    effective.add(name);
                }
            });
        }
        Set<String> idle = set.values().stream()
                .flatMap(options -> options.keySet().stream())
                .filter(name -> !effective.contains(name))
                .collect(Collectors.toCollection(HashSet::new));
        // Of these, the command line's definition is as good.
        Set<String> given = sources.stream()
                .flatMap(source -> source.run().definitions().keySet().stream())
                .filter(idle::contains)
                .collect(Collectors.toSet());
        set.values().forEach(options -> options.keySet().removeAll(given));
        idle.removeAll(given);
        return new Found(
                sources.stream()
                        .map(source ->
                                source.with(set.getOrDefault(source, Map.of()).values()))
                        .toList(),
                idle);
    }

    /** What users would have. One that is never tested is a word that they would have to define, if only as nothing. */
    private Optional<String> otherwise(Compiled source, String name) {
        return source.definition(name)
                .or(() -> Optional.of(name + "=")
                        .filter(empty -> !headers.tested().contains(name)));
    }

    private boolean isSuspect(Path file) {
        return file.startsWith(job.work())
                && suspects.computeIfAbsent(
                        file,
                        key -> Directive.in(SourceText.withoutComments(LibrarySources.text(file)))
                                .map(directive -> new Step(file, directive))
                                .anyMatch(step -> packs(step) || !affected(step).isEmpty()));
    }

    private boolean packs(Step step) {
        return step.directive().isPackPragma() && isPrivate(step.file());
    }

    private boolean isPrivate(Path file) {
        return file.startsWith(job.work()) && headers.copyOf(file).isEmpty();
    }

    /** The headers that the step may change, and that would not get it by themselves. */
    private List<Path> affected(Step step) {
        Directive directive = step.directive();
        if (!step.file().startsWith(job.work()) || !(directive.is("define") || directive.is("undef"))) {
            return List.of();
        }
        // Published code is used by programs that lack its sources' macros. One with a C++ name makes an opaque type
        // its class.
        if (job.spec().entry().folder() == null || directive.argument().contains("::")) {
            return List.of();
        }
        return affected.computeIfAbsent(step, key -> {
            String name = name(directive);
            Path setter = headers.copyOf(step.file()).orElse(null);
            boolean mentioned = headers.expanded().contains(name)
                    || headers.tested().contains(name)
                    || headers.hasSystemTypesOf(name);
            if (!mentioned || headers.onlyChoosesLinkage(name)) {
                return List.of();
            }
            // Code with no install rules gets its private headers installed too.
            return headers.users(name).stream()
                    .filter(user ->
                            setter == null || (job.spec().mayNotInstall() && headers.misses(user, setter, name)))
                    .toList();
        });
    }

    private static String name(Directive directive) {
        return Definition.of(directive).map(Definition::name).orElse(directive.argument());
    }

    private synchronized Map<String, String> options(Compiled source, Preprocessed read) {
        Map<String, String> options = new TreeMap<>();
        for (Path file : read.files()) {
            headers.copyOf(file).ifPresent(header -> {
                requireUnpacked(source, header, read.beforeStartOf(file));
                options.putAll(options(header, read.beforeEndOf(file)));
            });
        }
        return options;
    }

    /** By the names of their macros, the options that would do to a header what the steps did. */
    private Map<String, String> options(Path header, List<Step> steps) {
        Map<String, Definition> defined = new HashMap<>();
        Set<String> names = steps.stream()
                .filter(step -> affected(step).contains(header))
                .map(step -> name(step.directive()))
                .collect(Collectors.toSet());
        for (Step step : names.isEmpty() ? List.<Step>of() : steps) {
            if (isPrivate(step.file()) || affected(step).contains(header)) {
                Definition.of(step.directive())
                        .ifPresentOrElse(
                                macro -> defined.put(macro.name(), macro),
                                () -> defined.remove(step.directive().argument()));
            }
        }
        return names.stream()
                .collect(Collectors.toMap(
                        name -> name,
                        name -> Optional.ofNullable(defined.get(name))
                                .map(macro -> "-D"
                                        + new Definition(name, macro.parameters(), expanded(macro, defined)).asOption())
                                .orElse("-U" + name)));
    }

    /** The value without the private macros that it is made of, which users will not have. */
    private static String expanded(Definition macro, Map<String, Definition> defined) {
        Map<String, Definition> others = new HashMap<>(defined);
        others.remove(macro.name());
        SourceText.words(macro.parameters()).forEach(others::remove);
        return WORD.matcher(macro.value())
                .replaceAll(word -> Matcher.quoteReplacement(Optional.ofNullable(others.get(word.group()))
                        .filter(other -> other.parameters().isEmpty())
                        .map(other -> expanded(other, others))
                        .orElse(word.group())));
    }

    /** No option packs some headers and leaves the system's as they are. */
    private void requireUnpacked(Compiled source, Path header, List<Step> before) {
        Deque<Optional<Step>> pushed = new ArrayDeque<>();
        Optional<Step> inForce = Optional.empty();
        for (Step step : before.stream().filter(this::packs).toList()) {
            String argument = step.directive().argument();
            if (argument.matches(".*\\bpush\\b.*")) {
                pushed.push(inForce);
            }
            if (argument.matches(".*\\b[0-9]+\\s*[)].*")) {
                inForce = Optional.of(step);
            } else if (!argument.matches(".*\\b(push|show)\\b.*")) {
                inForce = argument.matches(".*\\bpop\\b.*") && !pushed.isEmpty() ? pushed.pop() : Optional.empty();
            }
        }
        if (inForce.isPresent() && !Collections.disjoint(headers.uses(header).expanded(), TypeFlag.PACKING.words())) {
            throw new PortException(
                            ErrorKind.TOOL_FAILED,
                            "the build of " + job.spec().need().name() + " packs the structs of " + header.getFileName()
                                    + ", and their users would not")
                    .evidence(source.name() + " reads it under " + inForce.get().directive() + " of "
                            + inForce.get().file().getFileName())
                    .hint("move the pragma into the header, or after the #include");
        }
    }
}
