package dev.nativeports.derive.headers;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.FilePosition;
import dev.nativeports.api.Message;
import dev.nativeports.api.Nearest;
import dev.nativeports.api.PortException;
import dev.nativeports.derive.input.Requester;
import dev.nativeports.derive.install.ExportReferences;
import dev.nativeports.derive.install.LibraryHeaders;
import dev.nativeports.format.scan.Directive;
import dev.nativeports.format.scan.Include;
import dev.nativeports.format.scan.SystemHeaders;
import dev.nativeports.process.Machine;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Reports the exports that the chosen headers do not declare: as an error if the main header fails to compile, and
 * otherwise as a warning.
 */
public final class UnboundExports {
    private static final Pattern MACRO = Pattern.compile("\\b_?[A-Z][A-Z0-9]*+(?:_[A-Z0-9]++)++\\b");
    private static final Pattern LOWER_BOUND = Pattern.compile("#if!defined([A-Z]\\w*)[|][|]\\1<([0-9]+)");
    private static final int SHOWN = 4;

    private final LibraryHeaders own;
    private final ChosenHeaders chosen;
    private final Set<String> exported;
    private final Requester requester;
    private final Machine machine;
    private final Map<String, Long> lostBy = new HashMap<>();

    public UnboundExports(
            LibraryHeaders own, ChosenHeaders chosen, Set<String> exported, Requester requester, Machine machine) {
        this.own = own;
        this.chosen = chosen;
        this.exported = exported;
        this.requester = requester;
        this.machine = machine;
    }

    /** A header that wants a macro, if it would bring more than all the others do, and than any that lacks a file. */
    public Optional<CompileError> blockingErrorDirective() {
        int declared = ExportReferences.publicNames(exported).size() - missing().size();
        return chosen.refused().values().stream()
                .filter(error -> error.isErrorDirective(machine) && (declared == 0 || lost(error.header()) > declared))
                .filter(error -> chosen.refused().values().stream()
                        .noneMatch(other -> isAtInclude(other) && lost(other.header()) > lost(error.header())))
                .findFirst();
    }

    /** The lines at which headers that would bring exports stopped for want of a file, the costliest first. */
    public List<FilePosition> failedIncludes() {
        return chosen.refused().values().stream()
                .filter(error -> isAtInclude(error) && lost(error.header()) > 0)
                .sorted(Comparator.comparing(error -> -lost(error.header())))
                .map(error -> new FilePosition(error.file(), error.line()))
                .distinct()
                .limit(SHOWN)
                .toList();
    }

    /** The lines of an install's headers that got another library's header from the machine, for want of one beside them. */
    public List<FilePosition> includesFromTheMachine(Path prefix) {
        Set<Path> entered = chosen.declared().entered();
        List<Path> foreign =
                entered.stream().filter(file -> !file.startsWith(prefix)).toList();
        Map<String, FilePosition> found = new LinkedHashMap<>();
        for (Path file : entered.stream()
                .filter(file -> file.startsWith(prefix))
                .sorted()
                .toList()) {
            List<String> lines = machine.text(file).lines().toList();
            for (int i = 0; i < lines.size(); i++) {
                FilePosition position = new FilePosition(file.toString(), i + 1);
                Include.in(lines.get(i))
                        .map(Include::name)
                        .filter(name -> !SystemHeaders.isOfTheCLibrary(name)
                                && foreign.stream()
                                        .anyMatch(other -> other.toString().endsWith("/include/" + name)))
                        .forEach(name -> found.putIfAbsent(name, position));
            }
        }
        return found.values().stream().limit(SHOWN).toList();
    }

    private boolean isAtInclude(CompileError error) {
        return error.isAtInclude(machine);
    }

    /** The error for headers that do not compile. */
    public PortException failure(List<CompileError> errors) {
        List<CompileError> shown = errors.subList(0, Math.min(SHOWN, errors.size()));
        PortException failure = new PortException(
                ErrorKind.INVALID_REQUEST,
                shown.stream().map(CompileError::header).collect(Collectors.joining(", ")) + " cannot be compiled");
        shown.stream()
                .map(error -> error.isErrorDirective(machine)
                        ? error.file() + ":" + error.line() + ": " + error.sourceLine(machine)
                        : error.text())
                .distinct()
                .forEach(failure::evidence);
        for (CompileError error : shown) {
            if (!own.names().contains(error.header())) {
                Nearest.hint(error.header(), own.names()).ifPresent(failure::hint);
            }
        }
        // The position of a failure is that of a line which includes a missing file.
        shown.stream()
                .filter(this::isAtInclude)
                .findFirst()
                .ifPresent(error -> failure.at(new FilePosition(error.file(), error.line())));
        Optional<String> macro = shown.stream()
                .filter(error -> error.isErrorDirective(machine))
                .flatMap(this::macros)
                .findFirst();
        Message order = Message.of(
                "give the headers in the order that C code includes them: ",
                requester.setting("headers", "FIRST,SECOND"));
        return macro.isPresent()
                ? failure.hint(
                        "give the macro that it demands in definitions: ",
                        requester.setting("definitions", macro.get() + "=VALUE"))
                : failure.hint(order)
                        .hint("give any macro that they demand: ", requester.setting("definitions", "NAME=VALUE"));
    }

    /**
     * Said when headers that were left out name a tenth of the C exports, or any while half are unbound. No setting would
     * bring C++ names or those that no public header has, so they get no warning.
     */
    public Optional<Message> warning() {
        Set<String> missing = missing();
        int all = ExportReferences.publicNames(exported).size();
        Set<String> named = own.references().in(own.publicHeaders().values());
        named.retainAll(missing);
        // Such is the Fortran wrapper of a function that is bound.
        named.removeIf(name -> chosen.declared().exported().containsKey(name.replaceFirst("_$", "")));
        if (named.isEmpty() || (missing.size() * 2L <= all && named.size() * 10L <= all)) {
            return Optional.empty();
        }
        String headers = own.publicHeaders().keySet().stream()
                .filter(header -> namedIn(header, named) > 0)
                .sorted(Comparator.comparing(header -> -namedIn(header, named)))
                .limit(SHOWN)
                .map(header -> header
                        + (chosen.refused().containsKey(header) ? " (which does not compile with the others)" : ""))
                .collect(Collectors.joining(", "));
        return Optional.of(Message.of(
                named.size() + " of the " + all
                        + " C names that the library exports are left unbound. They are named in " + headers + ", and ",
                requester.setting("headers", "HEADER"),
                " or ",
                requester.setting("definitions", "MACRO"),
                " may bring them."));
    }

    private Set<String> missing() {
        return ExportReferences.publicNames(exported).stream()
                .filter(name -> !chosen.declared().exported().containsKey(name))
                .collect(Collectors.toSet());
    }

    private long namedIn(String header, Set<String> names) {
        return own.references().in(own.graph().files(List.of(header))).stream()
                .filter(names::contains)
                .count();
    }

    private long lost(String header) {
        return lostBy.computeIfAbsent(
                header,
                any -> own.references().in(own.graph().reach(own.graph().files(List.of(header)))).stream()
                        .filter(missing()::contains)
                        .count());
    }

    /** The lowest value that a header accepts for a macro, where its condition says so, as {@code NAME=value}. */
    public Optional<String> lowestValue(CompileError demand) {
        Matcher bound = LOWER_BOUND.matcher(condition(demand).replaceAll("[\\s()]", ""));
        return bound.matches() ? Optional.of(bound.group(1) + "=" + bound.group(2)) : Optional.empty();
    }

    private String condition(CompileError demand) {
        return demand.source(machine).stream()
                .flatMap(line -> Directive.of(line).stream())
                .filter(found -> found.startsBranch() && !found.is("else"))
                .map(Directive::toString)
                .reduce((earlier, later) -> later)
                .orElse("");
    }

    /** The macros that an {@code #error} names, and then those of the condition before it. */
    private Stream<String> macros(CompileError demand) {
        return MACRO.matcher(demand.sourceLine(machine) + " " + condition(demand))
                .results()
                .map(MatchResult::group);
    }
}
