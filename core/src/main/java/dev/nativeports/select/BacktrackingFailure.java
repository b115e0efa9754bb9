package dev.nativeports.select;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.Message;
import dev.nativeports.api.PortException;
import dev.nativeports.port.PortId;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Explains why trying other copies of a port's dependencies did not give it a library.
 *
 * @param plans those that were tried, in order
 * @param cutShort whether there were more
 */
record BacktrackingFailure(List<Plan> plans, boolean cutShort) {
    private static final int SHOWN = 6;

    /** Whether a port's dependencies are why it has no library. They are not if a copy that fits them cannot be got. */
    static boolean concerns(Decision decision) {
        return Backtracking.isStuck(decision)
                && !Objects.requireNonNull(decision.shortlist()).hasUnobtainableFit();
    }

    /** Adds the reasoning to the error of the port that is stuck: one step for each plan, and the conclusion. */
    PortException explain(Decision stuck, PortException plain) {
        List<Shortlist> lackingClient = new ArrayList<>();
        List<String> steps = new ArrayList<>();
        Set<String> involved = new TreeSet<>();
        Set<Message> hints = new LinkedHashSet<>();
        Set<PortId> concerned = new HashSet<>(Set.of(stuck.port().id()));
        for (Plan plan : plans) {
            for (Decision decision : plan.decisions()) {
                Shortlist copies = decision.shortlist();
                if (copies != null
                        && copies.best().isEmpty()
                        && concerned.contains(decision.port().id())) {
                    involved.add(decision.port().name());
                    copies.objectedTo()
                            .forEach(name -> concerned.add(
                                    new PortId(name, decision.port().id().triplet())));
                    copies.passedOver()
                            .forEach(copy -> hints.addAll(copy.reason().hints()));
                    copies.missingClient().ifPresent(client -> lackingClient.add(copies));
                    steps.add(step(plan, decision, copies, steps.isEmpty()));
                }
            }
        }
        PortException failure = lackingClient.isEmpty() || plain.kind() != ErrorKind.NOT_FOUND
                ? plain
                : withClientFirst(plain, lackingClient.get(0));
        List<String> distinct = steps.stream().distinct().toList();
        for (int i = 0; i < Math.min(SHOWN, distinct.size()); i++) {
            failure.evidence((i == 0 ? "because " : "and because ") + distinct.get(i));
        }
        if (distinct.size() > SHOWN) {
            failure.evidence("and for " + (distinct.size() - SHOWN) + " more such reasons,");
        }
        concerned.forEach(port -> involved.add(port.name()));
        String ports = String.join(" and ", involved);
        failure.evidence(
                cutShort
                        ? "none of the first " + Backtracking.LIMIT + " choices of " + ports
                                + " fits, and the search ends there"
                        : ports + " cannot be had together" + (lackingClient.isEmpty() ? "" : " with no client"));
        if (cutShort) {
            failure.hint("narrow the search with a request such as name=1.2");
        }
        hints.stream().filter(hint -> !failure.hints().contains(hint)).forEach(failure::hint);
        return failure;
    }

    /** Another choice might have fitted, had there been a client to get one of its copies. */
    private static PortException withClientFirst(PortException plain, Shortlist copies) {
        PortException failure = new PortException(
                        ErrorKind.TOOL_MISSING, Message.of(copies.lack() + ", and so there is ", plain.summary()))
                .evidence(plain.details());
        Stream.concat(copies.missingClient().orElseThrow().hints().stream(), plain.hints().stream())
                .distinct()
                .forEach(failure::hint);
        return failure;
    }

    /** The first step's copies are in the error already. */
    private static String step(Plan plan, Decision decision, Shortlist copies, boolean first) {
        String name = decision.port().name();
        String with = copies.objectedTo().stream()
                .map(below -> plan.of(new PortId(below, decision.port().id().triplet())))
                .map(below -> below.port().name()
                        + below.version().map(version -> " " + version).orElse("") + " ("
                        + below.place().orElseThrow().label() + ")")
                .collect(Collectors.joining(" and "));
        boolean again = copies.passedOver().stream().anyMatch(copy -> copy.reason() instanceof RejectedByDependent);
        String claim = with.isEmpty()
                ? copies.isExplicit()
                        ? copies.survey().explicit() + " allows no other copy of " + name
                        : name + " has no " + (again ? "other " : "") + "usable copy"
                : "no " + (again ? "other " : "") + "copy of " + name + " fits " + with;
        return claim + ","
                + copies.passedOver().stream()
                        .filter(copy -> !first
                                && !(copy.reason() instanceof RejectedByDependent)
                                && !(copy.place() instanceof CopyLocation.WholeSource))
                        .map(copy -> "\n  " + copy.firstLine())
                        .collect(Collectors.joining());
    }
}
