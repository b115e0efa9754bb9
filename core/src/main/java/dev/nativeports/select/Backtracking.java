package dev.nativeports.select;

import dev.nativeports.port.PortId;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;

/**
 * When a port has no copy that fits its dependencies, tries other copies of those dependencies. Plans that change fewer
 * choices are tried first, and one is accepted only if more ports get a library.
 */
final class Backtracking {
    /** The most plans that are tried. */
    static final int LIMIT = 64;

    /** Makes a plan of every port, with some copies set aside: by port, and then by the keys of their places. */
    private final Function<Map<PortId, Map<String, RejectedByDependent>>, Plan> planner;

    private final Map<Map<PortId, Map<String, RejectedByDependent>>, Plan> tried = new LinkedHashMap<>();
    private Map<PortId, Map<String, RejectedByDependent>> best = Map.of();
    private boolean cutShort;

    Backtracking(Function<Map<PortId, Map<String, RejectedByDependent>>, Plan> planner) {
        this.planner = planner;
        Deque<Map<PortId, Map<String, RejectedByDependent>>> waiting = new ArrayDeque<>(List.of(best));
        while (!waiting.isEmpty() && !cutShort) {
            Map<PortId, Map<String, RejectedByDependent>> next = waiting.remove();
            if (!tried.containsKey(next)) {
                cutShort = tried.size() == LIMIT;
                if (!cutShort && attempt(next, waiting)) {
                    return;
                }
            }
        }
    }

    /** Whether the port has no copy, and might have one with another copy of a dependency. */
    static boolean isStuck(Decision decision) {
        Shortlist copies = decision.shortlist();
        return copies != null && copies.best().isEmpty() && !copies.objectedTo().isEmpty();
    }

    /** The copies to set aside; none if that would not help. */
    Map<PortId, Map<String, RejectedByDependent>> result() {
        return best;
    }

    /** What was tried in vain. */
    BacktrackingFailure deadEnd() {
        return new BacktrackingFailure(List.copyOf(tried.values()), cutShort);
    }

    /** Says whether the search is over. */
    private boolean attempt(
            Map<PortId, Map<String, RejectedByDependent>> setAside,
            Deque<Map<PortId, Map<String, RejectedByDependent>>> waiting) {
        Plan plan = planner.apply(setAside);
        tried.put(setAside, plan);
        boolean better = isBetter(plan, Objects.requireNonNull(tried.get(best)));
        best = better ? setAside : best;
        List<Decision> stuck =
                plan.decisions().stream().filter(Backtracking::isStuck).toList();
        for (Decision decision : stuck) {
            for (String name : Objects.requireNonNull(decision.shortlist()).objectedTo()) {
                Decision below = plan.of(new PortId(name, decision.port().id().triplet()));
                Optional.ofNullable(below.shortlist()).map(Shortlist::chosen).ifPresent(place -> {
                    Map<String, RejectedByDependent> own =
                            new HashMap<>(setAside.getOrDefault(below.port().id(), Map.of()));
                    own.put(
                            place.key(),
                            new RejectedByDependent(
                                    below.version().orElse(null),
                                    decision.port().name()));
                    Map<PortId, Map<String, RejectedByDependent>> more = new HashMap<>(setAside);
                    more.put(below.port().id(), own);
                    waiting.add(more);
                });
            }
        }
        return better && stuck.isEmpty();
    }

    /** Required ports count before optional ones. */
    private static boolean isBetter(Plan plan, Plan than) {
        return Comparator.<Plan>comparingLong(each -> unserved(each, false))
                        .thenComparingLong(each -> unserved(each, true))
                        .compare(plan, than)
                < 0;
    }

    private static long unserved(Plan plan, boolean optional) {
        return plan.decisions().stream()
                .filter(decision -> decision.port().optional() == optional
                        && decision.absence().isPresent())
                .count();
    }
}
