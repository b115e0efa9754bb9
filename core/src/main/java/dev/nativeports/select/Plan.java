package dev.nativeports.select;

import dev.nativeports.api.Message;
import dev.nativeports.library.DisabledPort;
import dev.nativeports.library.InstalledPort;
import dev.nativeports.library.InstalledPorts;
import dev.nativeports.platform.Triplet;
import dev.nativeports.port.PortGraph;
import dev.nativeports.port.PortId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The decision for each port of a graph. It is a value: making one installs nothing and logs nothing.
 *
 * @param decisions dependencies first
 */
public record Plan(List<Decision> decisions, List<PortId> roots) {
    public static final Plan EMPTY = new Plan(List.of(), List.of());

    /** The plan of a graph that has only been resolved. */
    public static Plan undecided(PortGraph graph) {
        return new Plan(graph.ports().stream().map(Decision::undecided).toList(), graph.roots());
    }

    public Decision of(PortId id) {
        return decisions.stream()
                .filter(decision -> decision.port().id().equals(id))
                .findFirst()
                .orElseThrow();
    }

    /** The first port at which a build stops. */
    public Optional<Decision> failed() {
        return decisions.stream()
                .filter(decision -> decision.failure().isPresent())
                .findFirst();
    }

    public InstalledPorts installed(Triplet target) {
        List<InstalledPort> ports = new ArrayList<>();
        List<DisabledPort> disabled = new ArrayList<>();
        for (Decision decision : decisions) {
            if (decision.port().id().triplet().equals(target)) {
                decision.installed().ifPresent(ports::add);
                decision.disabled()
                        .ifPresent(why ->
                                disabled.add(new DisabledPort(decision.port().port(), why.text())));
            }
        }
        return new InstalledPorts(List.copyOf(ports), List.copyOf(disabled), roots);
    }

    /** The fallbacks that failed, the libraries that are not the ones asked for, and the ports that the project names and does not get. */
    public List<Message> warnings() {
        return PlanWarnings.of(this);
    }

    /** The clients whose absence changes where a library comes from. A build takes the next source in silence. */
    public List<Message> missingClients() {
        return PlanWarnings.missingClients(this);
    }

    Plan with(Decision changed) {
        List<Decision> all = new ArrayList<>(decisions);
        all.replaceAll(old -> old.port().id().equals(changed.port().id()) ? changed : old);
        return new Plan(List.copyOf(all), roots);
    }
}
