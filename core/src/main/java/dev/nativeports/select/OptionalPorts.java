package dev.nativeports.select;

import dev.nativeports.port.Port;
import dev.nativeports.port.PortGraph;
import dev.nativeports.port.PortId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Which optional ports the user does without, and what that leaves unneeded. */
final class OptionalPorts {
    private final Map<PortId, String> leftOut = new HashMap<>();
    private final List<String> warnings = new ArrayList<>();

    OptionalPorts(PortGraph graph, List<String> without) {
        for (Port port : graph.ports()) {
            if (without.contains(port.name()) && !port.optional()) {
                warnings.add("nativeports.without names " + port.name() + ", which stays because it is required: "
                        + String.join(" → ", port.chain()));
            } else if (without.contains(port.name())) {
                leftOut.put(port.id(), "nativeports.without names it");
            } else {
                port.dependencies().stream()
                        .filter(leftOut::containsKey)
                        .findFirst()
                        .ifPresent(dependency ->
                                leftOut.put(port.id(), "it needs " + dependency.name() + ", which is left out"));
            }
        }
        Set<PortId> needed = new HashSet<>(graph.roots());
        for (int i = graph.ports().size() - 1; i >= 0; i--) {
            Port port = graph.ports().get(i);
            if (port.optional() && !needed.contains(port.id())) {
                leftOut.putIfAbsent(port.id(), "only disabled ports need it");
            }
            if (!leftOut.containsKey(port.id()) && port.unsupported() == null) {
                needed.addAll(port.dependencies());
            }
        }
    }

    List<String> warnings() {
        return warnings;
    }

    /** Why the port is not even looked for. */
    Optional<String> leftOut(Port port) {
        return Optional.ofNullable(leftOut.get(port.id()));
    }
}
