package dev.nativeports.select;

import dev.nativeports.port.PortGraph;
import dev.nativeports.port.PortId;
import dev.nativeports.port.ResolvedPort;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Finds the optional ports that the user has turned off, and the dependencies that are then not needed. */
final class OptionalPorts {
    private final Map<PortId, DisabledReason> leftOut = new HashMap<>();

    OptionalPorts(PortGraph graph, List<String> without) {
        for (ResolvedPort port : graph.ports()) {
            if (!without.contains(port.name())) {
                port.port().dependencies().stream()
                        .filter(leftOut::containsKey)
                        .findFirst()
                        .ifPresent(dependency ->
                                leftOut.put(port.id(), new DisabledReason.NeedsLeftOut(dependency.name())));
            } else if (port.optional()) {
                leftOut.put(port.id(), new DisabledReason.Named());
            }
        }
        Set<PortId> needed = new HashSet<>(graph.roots());
        for (int i = graph.ports().size() - 1; i >= 0; i--) {
            ResolvedPort port = graph.ports().get(i);
            if (port.optional() && !needed.contains(port.id())) {
                leftOut.putIfAbsent(port.id(), new DisabledReason.Unneeded());
            }
            if (!leftOut.containsKey(port.id()) && port.unsupported() == null) {
                needed.addAll(port.port().dependencies());
            }
        }
    }

    /** Why the port is not even looked for. */
    Optional<DisabledReason> leftOut(ResolvedPort port) {
        return Optional.ofNullable(leftOut.get(port.id()));
    }
}
