package dev.nativeports.source.build;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.PortException;
import dev.nativeports.format.scan.Definition;
import dev.nativeports.format.scan.Directive;
import dev.nativeports.format.scan.DirectiveTrace;
import dev.nativeports.format.scan.DirectiveTrace.Step;
import dev.nativeports.format.scan.MacroUses;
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
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Finds the macros that a build's own files set for the installed headers. Most are the library's own affair, so only
 * those count that change a layout or a number. The preprocessor says which were in force, for the few sources that may have one.
 */
final class SourceMacros {
    private static final Pattern WORD = Pattern.compile("\"(\\\\.|[^\"\\\\])*+\"|\\w++");

    private final BuildJob job;
    private final InstalledHeaders headers;
    private final Map<Path, Boolean> suspects = new HashMap<>();
    private final Map<Step, List<Path>> affected = new HashMap<>();
    private final Map<Path, Set<Path>> reaches = new HashMap<>();

    private SourceMacros(BuildJob job, InstalledHeaders headers) {
        this.job = job;
        this.headers = headers;
    }

    /** The sources as if their command lines had those macros. */
    static List<Compiled> addedTo(List<Compiled> sources, BuildJob job, InstalledHeaders headers) {
        SourceMacros macros = new SourceMacros(job, headers);
        return sources.stream()
                .map(source ->
                        headers.readBy(source).stream().anyMatch(macros::isSuspect) ? macros.amended(source) : source)
                .toList();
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
        return step.directive().isPackPragma()
                && step.file().startsWith(job.work())
                && headers.copyOf(step.file()).isEmpty();
    }

    /** The headers that the step changes, and that would not get it by themselves. */
    private List<Path> affected(Step step) {
        Directive directive = step.directive();
        if (!step.file().startsWith(job.work()) || !(directive.is("define") || directive.is("undef"))) {
            return List.of();
        }
        return affected.computeIfAbsent(step, key -> {
            Definition macro = Definition.of(directive).orElseGet(() -> new Definition(directive.argument(), "", "1"));
            String name = macro.name();
            Path definer = headers.copyOf(step.file()).orElse(null);
            if (definer != null && !mayBePrivate(definer, name)) {
                return List.of();
            }
            boolean matters = headers.changesLayout(macro)
                    || headers.testsOf(name).stream().anyMatch(MacroUses.Test::choosesNumbers);
            return !matters
                    ? List.of()
                    : headers.users(name).stream()
                            .filter(user -> definer == null || missesUnnoticed(user, definer, name))
                            .toList();
        });
    }

    /** Code with no install rules gets its private headers installed too. An include guard is for no one else to define. */
    private boolean mayBePrivate(Path header, String name) {
        return job.spec().mayNotInstall()
                && headers.tested().contains(name)
                && headers.uses(header).testsOf(name).isEmpty();
    }

    private boolean missesUnnoticed(Path user, Path definer, String name) {
        return !headers.uses(user).testsOf(name).isEmpty()
                && !reaches.computeIfAbsent(user, key -> headers.reach(List.of(user)))
                        .contains(definer);
    }

    private Compiled amended(Compiled source) {
        // What it has written before an error is still true.
        String output = job.commands()
                .run(job.prepare(job.compilers().preprocess(source.run(), source.source())))
                .out();
        DirectiveTrace trace = new DirectiveTrace(output, source.run().directory());
        Map<String, String> options = new TreeMap<>();
        for (Path file : trace.files()) {
            headers.copyOf(file).ifPresent(header -> {
                requireUnpacked(source, header, trace.beforeStartOf(file));
                options.putAll(options(header, trace.beforeEndOf(file)));
            });
        }
        return new Compiled(source.source(), source.run().between(List.of(), List.copyOf(options.values())));
    }

    /** By the names of their macros, the options that would do to a header what the steps did. */
    private Map<String, String> options(Path header, List<Step> steps) {
        Map<String, Definition> defined = new HashMap<>();
        Set<String> names = new HashSet<>();
        for (Step step : steps) {
            boolean affects = affected(step).contains(header);
            if (affects
                    || (step.file().startsWith(job.work())
                            && headers.copyOf(step.file()).isEmpty())) {
                Optional<Definition> macro = Definition.of(step.directive());
                String name =
                        macro.map(Definition::name).orElse(step.directive().argument());
                macro.ifPresentOrElse(found -> defined.put(name, found), () -> defined.remove(name));
                if (affects) {
                    names.add(name);
                }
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
