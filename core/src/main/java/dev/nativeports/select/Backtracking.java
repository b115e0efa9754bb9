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
 * Goes back on dependencies that leave a port with no copy. It tries the plans that give up the fewest first choices
 * first, and takes one only if it serves more ports.
 */
final class Backtracking {
    /** The most plans that are tried. */
    static final int LIMIT = 64;

    /** Makes a plan of every port, with some copies set aside: by port, and then by the keys of their places. */
    private final Function<Map<PortId, Map<String, SetAside>>, Plan> planner;

    private final Map<Map<PortId, Map<String, SetAside>>, Plan> tried = new LinkedHashMap<>();
    private Map<PortId, Map<String, SetAside>> best = Map.of();
    private boolean cutShort;

    Backtracking(Function<Map<PortId, Map<String, SetAside>>, Plan> planner) {
        this.planner = planner;
        Deque<Map<PortId, Map<String, SetAside>>> waiting = new ArrayDeque<>(List.of(best));
        while (!waiting.isEmpty() && !cutShort) {
            Map<PortId, Map<String, SetAside>> next = waiting.remove();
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
    Map<PortId, Map<String, SetAside>> result() {
        return best;
    }

    /** What was tried in vain. */
    DeadEnd deadEnd() {
        return new DeadEnd(List.copyOf(tried.values()), cutShort);
    }

    /** Says whether the search is over. */
    private boolean attempt(
            Map<PortId, Map<String, SetAside>> setAside, Deque<Map<PortId, Map<String, SetAside>>> waiting) {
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
                    Map<String, SetAside> own =
                            new HashMap<>(setAside.getOrDefault(below.port().id(), Map.of()));
                    own.put(
                            place.key(),
                            new SetAside(
                                    below.version().orElse(null),
                                    decision.port().name()));
                    Map<PortId, Map<String, SetAside>> more = new HashMap<>(setAside);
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
