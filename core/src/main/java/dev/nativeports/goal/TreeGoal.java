package dev.nativeports.goal;

import dev.nativeports.port.Port;
import dev.nativeports.port.PortGraph;
import dev.nativeports.port.PortId;
import dev.nativeports.port.manifest.Version;
import dev.nativeports.select.Needs;
import dev.nativeports.select.Outcome;
import dev.nativeports.select.Pipeline;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** The {@code tree} goal: the port graph with versions, features and origins. */
public final class TreeGoal {
    /** Below this depth lines stop moving right, as a long chain would otherwise cost its length squared. */
    private static final int MAX_INDENT = 40;

    private record Branch(PortId id, String indent, int depth, boolean last) {}

    private final Context context;

    public TreeGoal(Context context) {
        this.context = context;
    }

    public List<String> lines() {
        Pipeline pipeline = new Pipeline(context);
        PortGraph graph = pipeline.resolve();
        Map<PortId, Outcome> outcomes = new HashMap<>();
        pipeline.preview().forEach(outcome -> outcomes.put(outcome.port().id(), outcome));
        List<String> lines =
                new ArrayList<>(List.of("project (" + context.settings().triplet() + ")"));
        Set<PortId> drawn = new HashSet<>();
        Deque<Branch> pending = new ArrayDeque<>();
        push(pending, graph.roots(), "", 1);
        while (!pending.isEmpty()) {
            Branch branch = pending.pop();
            Outcome outcome = Objects.requireNonNull(outcomes.get(branch.id()));
            boolean first = drawn.add(branch.id());
            lines.add(branch.indent()
                    + (branch.last() ? "\\- " : "+- ")
                    + (branch.depth() > MAX_INDENT ? "(depth " + branch.depth() + ") " : "")
                    + name(outcome.port())
                    + (first ? " (" + origin(outcome) + ")" : " (see above)"));
            if (first) {
                String step = branch.depth() >= MAX_INDENT ? "" : branch.last() ? "   " : "|  ";
                push(pending, outcome.port().dependencies(), branch.indent() + step, branch.depth() + 1);
            }
        }
        return lines;
    }

    private static void push(Deque<Branch> pending, List<PortId> ids, String indent, int depth) {
        for (int i = ids.size() - 1; i >= 0; i--) {
            pending.push(new Branch(ids.get(i), indent, depth, i == ids.size() - 1));
        }
    }

    private String name(Port port) {
        List<String> features = port.features().subList(1, port.features().size());
        return port.name()
                + (features.isEmpty() ? "" : "[" + String.join(",", features) + "]")
                + (port.triplet().name().equals(context.settings().triplet().name()) ? "" : ":" + port.triplet())
                + " " + new Version(port.version(), port.portVersion());
    }

    /** A reason with no detail, which {@code plan} gives. */
    private static String headline(String reason) {
        return reason.replaceFirst("(?s)( [(][a-z]+: |\n).*", "");
    }

    private static String origin(Outcome outcome) {
        Port port = outcome.port();
        String library;
        if (outcome.source() != null) {
            library = outcome.origin() + (outcome.version() == null ? "" : " " + outcome.version());
        } else if (!Needs.hasPortfile(port)) {
            library = "no portfile";
        } else {
            library = (port.optional() ? "disabled" : "unavailable")
                    + (outcome.disabled() == null ? "" : ": " + headline(outcome.disabled()));
        }
        return library + "; port from " + port.registry();
    }
}
