package dev.nativeports.derive;

import dev.nativeports.diagnostic.ErrorKind;
import dev.nativeports.diagnostic.Nearest;
import dev.nativeports.diagnostic.PortException;
import dev.nativeports.process.Machine;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Tells what the chosen headers leave out: as an error if the library's main header refuses, and else as a warning. */
record Shortfall(OwnHeaders own, ChosenHeaders chosen, Set<String> exported, Asker asker, Machine machine) {
    private static final Pattern MACRO = Pattern.compile("\\b_?[A-Z][A-Z0-9]*+(?:_[A-Z0-9]++)++\\b");
    private static final Pattern LOWER_BOUND = Pattern.compile("#if!defined([A-Z]\\w*)[|][|]\\1<([0-9]+)");
    private static final int SHOWN = 4;

    /** A header that wants a macro, if it would bring more than all the others do. */
    Optional<Objection> blockingDemand() {
        int declared = Mentions.publicNames(exported).size() - missing().size();
        return chosen.refused().values().stream()
                .filter(objection ->
                        objection.isDemand(machine) && (declared == 0 || lost(objection.header()) > declared))
                .findFirst();
    }

    /** The error for headers that do not compile. */
    PortException failure(List<Objection> objections) {
        List<Objection> shown = objections.subList(0, Math.min(SHOWN, objections.size()));
        PortException failure = new PortException(
                ErrorKind.INVALID_REQUEST,
                shown.stream().map(Objection::header).collect(Collectors.joining(", ")) + " cannot be compiled");
        for (Objection objection : shown) {
            failure.evidence(
                    objection.isDemand(machine)
                            ? objection.file() + ":" + objection.line() + ": " + objection.sourceLine(machine)
                            : objection.text());
            if (!own.names().contains(objection.header())) {
                Nearest.hint(objection.header(), own.names()).ifPresent(failure::hint);
            }
        }
        Optional<String> macro = shown.stream()
                .filter(objection -> objection.isDemand(machine))
                .flatMap(this::macros)
                .findFirst();
        String order =
                "give the headers in the order that C code includes them: " + asker.setting("headers", "FIRST,SECOND");
        return macro.isPresent()
                ? failure.hint("give the macro that it demands in definitions: "
                        + asker.setting("definitions", macro.get() + "=VALUE"))
                : failure.hint(order)
                        .hint("give any macro that they demand: " + asker.setting("definitions", "NAME=VALUE"));
    }

    /** Said when the headers declare under half of the exports, or a tenth is in headers that were left out. */
    Optional<String> warning() {
        Set<String> missing = missing();
        long cxx = exported.stream().filter(Mentions::isMangled).count();
        long all = Mentions.publicNames(exported).size() + cxx;
        Set<String> named = own.mentions().in(own.publicInC().values());
        named.retainAll(missing);
        if ((missing.size() + cxx) * 2 <= all && named.size() * 10L <= all - cxx) {
            return Optional.empty();
        }
        List<String> reasons = new ArrayList<>();
        if (cxx > 0) {
            reasons.add(cxx + " are C++");
        }
        if (!named.isEmpty()) {
            reasons.add(named.size() + " are named in "
                    + own.publicInC().keySet().stream()
                            .filter(header -> namedIn(header, named) > 0)
                            .sorted(Comparator.comparing(header -> -namedIn(header, named)))
                            .limit(SHOWN)
                            .map(header -> header
                                    + (chosen.refused().containsKey(header)
                                            ? " (which does not compile with the others)"
                                            : ""))
                            .collect(Collectors.joining(", "))
                    + ", and " + asker.setting("headers", "HEADER") + " or " + asker.setting("definitions", "MACRO")
                    + " may bring them");
        }
        if (missing.size() > named.size()) {
            reasons.add((missing.size() - named.size()) + " are in no public C header");
        }
        return Optional.of((missing.size() + cxx) + " of the " + all
                + " names that the library exports are left unbound: " + String.join("; ", reasons) + ".");
    }

    private Set<String> missing() {
        return Mentions.publicNames(exported).stream()
                .filter(name -> !chosen.declared().exported().containsKey(name))
                .collect(Collectors.toSet());
    }

    private long namedIn(String header, Set<String> names) {
        return own.mentions().in(own.graph().files(List.of(header))).stream()
                .filter(names::contains)
                .count();
    }

    private long lost(String header) {
        return own.mentions().in(own.graph().reach(own.graph().files(List.of(header)))).stream()
                .filter(missing()::contains)
                .count();
    }

    /** The lowest value that a header accepts for a macro, where its condition says so, as {@code NAME=value}. */
    Optional<String> lowestValue(Objection demand) {
        Matcher bound = LOWER_BOUND.matcher(condition(demand).replaceAll("[\\s()]", ""));
        return bound.matches() ? Optional.of(bound.group(1) + "=" + bound.group(2)) : Optional.empty();
    }

    private String condition(Objection demand) {
        return demand.source(machine).stream()
                .filter(line -> line.matches("\\s*#\\s*(el)?if.*"))
                .reduce((earlier, later) -> later)
                .orElse("");
    }

    /** The macros that an {@code #error} names, and then those of the condition before it. */
    private Stream<String> macros(Objection demand) {
        return MACRO.matcher(demand.sourceLine(machine) + " " + condition(demand))
                .results()
                .map(MatchResult::group);
    }
}
