package dev.nativeports.lock;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.Hint;
import dev.nativeports.api.Message;
import dev.nativeports.api.Nearest;
import dev.nativeports.api.PortException;
import dev.nativeports.port.PortGraph;
import dev.nativeports.port.ResolvedPort;
import dev.nativeports.port.VersionRules;
import dev.nativeports.port.manifest.Version;
import dev.nativeports.registry.Registries;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Holds a resolved graph to what the registries have withdrawn and to the project's overrides and constraints. */
public final class VersionAudit {
    private final Registries registries;
    private final ProjectCatalog catalog;
    private final VersionRules rules;
    private final PortGraph graph;

    VersionAudit(Registries registries, ProjectCatalog catalog, VersionRules rules, PortGraph graph) {
        this.registries = registries;
        this.catalog = catalog;
        this.rules = rules;
        this.graph = graph;
    }

    /** A version that the project must leave. */
    public record Withdrawn(String port, PortException failure) {}

    /** The withdrawn versions that the graph or the lock file has, and that no override names or replaces. */
    public List<Withdrawn> withdrawn(LockFile lock) {
        List<Withdrawn> found = new ArrayList<>();
        for (ResolvedPort port : graph.ports()) {
            if (port.origin().overlay() || port.overridden()) {
                continue;
            }
            // A new version of the registry makes resolution start afresh, so the graph may have moved on in silence.
            Stream<Withdrawn> locked = lock.ports().stream()
                    .filter(entry -> entry.name().equals(port.name()) && entry.isFromRegistry())
                    .flatMap(entry -> withdrawn(port, entry.selected(), true).stream());
            locked.findFirst()
                    .or(() -> withdrawn(port, port.port().version(), false))
                    .ifPresent(found::add);
        }
        return found;
    }

    /** Fails if an override or an overlay has an older port than a bound with a port-version asks for. */
    public void requirePortVersions() {
        for (ResolvedPort port : graph.ports()) {
            VersionChoice choice = catalog.choice(port.name());
            if (!choice.meetsPortVersions(port.port().version())) {
                throw rules.explain(
                                port.name(),
                                choice.unmet((port.overridden() ? "an override chooses " : port.origin() + " has ")
                                        + port.port().version()))
                        .hint("use a version that meets the bound");
            }
        }
    }

    /** The overrides and constraints that do not do what they seem to. */
    public List<Message> warnings() {
        List<Message> warnings = new ArrayList<>();
        for (ResolvedPort port : graph.ports()) {
            Version override = rules.overrides().get(port.name());
            if (override != null && port.origin().overlay()) {
                warnings.add(Message.of("the override " + port.name() + "=" + override
                        + " has no effect, since the port is from no registry but from " + port.origin()));
            } else if (override != null) {
                registries
                        .withdrawal(port.name(), override)
                        .ifPresent(reason -> warnings.add(Message.of(port.name() + " " + override
                                + " is withdrawn, and is used because an override names it: " + reason)));
            }
        }
        Set<String> used = graph.ports().stream().map(ResolvedPort::name).collect(Collectors.toSet());
        Set<String> idle = new TreeSet<>(rules.constraints().keySet());
        idle.addAll(rules.overrides().keySet());
        idle.removeAll(used);
        // A company's rules name many ports that a project does not use, so only a near miss is worth a word.
        for (String name : idle) {
            Nearest.to(name, used)
                    .filter(near -> !registries.names().contains(name))
                    .ifPresent(near -> warnings.add(Message.of(
                            Hint.field(rules.overrides().containsKey(name) ? "overrides" : "constraints"),
                            " names " + name + ", which no registry has; did you mean " + near + "?")));
        }
        return warnings;
    }

    private Optional<Withdrawn> withdrawn(ResolvedPort port, Version version, boolean locked) {
        String name = port.name();
        return registries.withdrawal(name, version).map(reason -> {
            PortException failure = new PortException(
                            ErrorKind.WITHDRAWN, name + " " + version + " is withdrawn: " + reason)
                    .evidence(
                            locked
                                    ? LockFile.FILE_NAME + " has it, and " + port.origin() + " has withdrawn it"
                                    : port.origin() + " has no other version that would do");
            if (locked) {
                failure.hint("move to another version: ", Hint.run("lock", Hint.option("port", name)));
            } else {
                rules.explain(name, failure);
            }
            return new Withdrawn(
                    name,
                    failure.hint(
                            "to use it all the same, put ",
                            Hint.field("override", name + "=" + version),
                            " in ",
                            Hint.field("overrides")));
        });
    }
}
