package dev.nativeports.select;

import dev.nativeports.platform.Triplet;
import dev.nativeports.port.PortGraph;
import dev.nativeports.port.PortId;
import java.util.Map;

/** The ports of one of a project's targets, and what chooses their libraries. */
public final class TargetGraph {

    private final Triplet triplet;
    private final PortGraph graph;
    private final Selector selector;

    public TargetGraph(Triplet triplet, PortGraph graph, Selector selector) {
        this.triplet = triplet;
        this.graph = graph;
        this.selector = selector;
    }

    /** The versions that {@link CommonVersions} chose. */
    public Map<PortId, String> commonVersions() {
        return selector.common();
    }

    /** Every copy of a decided port's library, with the dependencies that were chosen for it. */
    Shortlist allCopies(Decision decision) {
        return selector.allCopies(decision);
    }

    public Triplet triplet() {
        return triplet;
    }

    public PortGraph graph() {
        return graph;
    }

    public Plan select(Selector.Reach reach) {
        return selector.select(graph, reach);
    }

    TargetGraph preferring(Map<PortId, String> versions) {
        return new TargetGraph(triplet, graph, selector.preferring(versions));
    }
}
