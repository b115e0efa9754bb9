package dev.nativeports.goal;

import dev.nativeports.platform.Triplet;
import dev.nativeports.port.Port;
import dev.nativeports.port.PortId;
import dev.nativeports.port.ResolvedPort;
import dev.nativeports.report.Report;
import dev.nativeports.select.Decision;
import dev.nativeports.select.Plan;
import dev.nativeports.select.Selector;
import dev.nativeports.select.TargetGraph;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** The {@code tree} goal: the port graph of each target, with versions, features and origins. */
public final class TreeGoal {
    /** Below this depth lines stop moving right, as a long chain would otherwise cost its length squared. */
    private static final int MAX_INDENT = 40;

    private record Branch(PortId id, String indent, int depth, boolean last) {}

    private final TargetResolution targets;
    private final List<Decision> shown = new ArrayList<>();

    TreeGoal(TargetResolution targets) {
        this.targets = targets;
    }

    public List<String> lines() {
        return targets.lines(this::lines);
    }

    /** The ports that were drawn. */
    Report report() {
        return Report.of(new Plan(shown, List.of()), Map.of(), null);
    }

    private List<String> lines(TargetGraph target) {
        Map<PortId, Decision> decisions = new LinkedHashMap<>();
        target.select(Selector.Reach.EVERY_PORT)
                .decisions()
                .forEach(decision -> decisions.put(decision.port().id(), decision));
        shown.addAll(decisions.values());
        List<String> lines = new ArrayList<>(List.of("project (" + target.triplet() + ")"));
        Set<PortId> drawn = new HashSet<>();
        Deque<Branch> pending = new ArrayDeque<>();
        push(pending, target.graph().roots(), "", 1);
        while (!pending.isEmpty()) {
            Branch branch = pending.pop();
            Decision decision = Objects.requireNonNull(decisions.get(branch.id()));
            boolean first = drawn.add(branch.id());
            lines.add(branch.indent()
                    + (branch.last() ? "\\- " : "+- ")
                    + (branch.depth() > MAX_INDENT ? "(depth " + branch.depth() + ") " : "")
                    + name(decision.port().port(), target.triplet())
                    + (first ? " (" + origin(decision) + ")" : " (see above)"));
            if (first) {
                String step = branch.depth() >= MAX_INDENT ? "" : branch.last() ? "   " : "|  ";
                push(pending, decision.port().port().dependencies(), branch.indent() + step, branch.depth() + 1);
            }
        }
        return lines;
    }

    private static void push(Deque<Branch> pending, List<PortId> ids, String indent, int depth) {
        for (int i = ids.size() - 1; i >= 0; i--) {
            pending.push(new Branch(ids.get(i), indent, depth, i == ids.size() - 1));
        }
    }

    private static String name(Port port, Triplet target) {
        List<String> features = port.features().subList(1, port.features().size());
        return port.name()
                + (features.isEmpty() ? "" : "[" + String.join(",", features) + "]")
                + (port.triplet().name().equals(target.name()) ? "" : ":" + port.triplet())
                + " " + port.version();
    }

    private static String origin(Decision decision) {
        ResolvedPort port = decision.port();
        String library = decision.source()
                .map(source -> source
                        + decision.version().map(version -> " " + version).orElse(""))
                .orElseGet(() -> !port.port().hasPortfile()
                        ? "no portfile"
                        : (port.optional() ? "disabled: " : "unavailable: ")
                                + decision.absence().orElseThrow().headline());
        return library + "; port from " + port.origin();
    }
}
