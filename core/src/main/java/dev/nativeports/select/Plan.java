package dev.nativeports.select;

import dev.nativeports.api.Hint;
import dev.nativeports.api.Message;
import dev.nativeports.format.version.LibraryVersions;
import dev.nativeports.library.DisabledPort;
import dev.nativeports.library.InstalledPort;
import dev.nativeports.library.InstalledPorts;
import dev.nativeports.platform.Triplet;
import dev.nativeports.port.LibraryPin;
import dev.nativeports.port.PortGraph;
import dev.nativeports.port.PortId;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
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

    /** The fallbacks that were tried and failed, the libraries that are not the locked ones, and the ports that the project names and does not get. */
    public List<Message> warnings() {
        List<Message> warnings = new ArrayList<>();
        for (Decision decision : decisions) {

            String name = decision.port().name();
            decision.passedOver().stream()
                    .filter(LibraryCopy.Rejected::tried)
                    .forEach(copy -> warnings.add(Message.of(
                            name + " could not be taken from " + copy.text(),
                            Message.of(copy.reason().hints().stream()
                                    .map(hint -> Message.of("\n  hint: ", hint))
                                    .toArray()))));
            decision.disabled()
                    .filter(why -> !(why instanceof DisabledReason.LeftOut)
                            && roots.contains(decision.port().id()))
                    .ifPresent(why -> warnings.add(Message.of(
                            name + " is disabled: " + why.text() + ". ",
                            Hint.option("without", name),
                            " silences this.")));
            LibraryPin pin = decision.port().pin();
            decision.installed()
                    .map(found -> Objects.requireNonNullElse(found.library().version(), "of an unknown version"))
                    .filter(version -> pin != null && !LibraryVersions.agree(version, pin.version()))
                    .ifPresent(version -> warnings.add(Message.of(
                            name + " " + version + " is used, since the lock file's "
                                    + Objects.requireNonNull(pin).version()
                                    + " cannot be. With ",
                            Hint.option("locked"),
                            " this is an error.")));
            if (decision.failure().isPresent()) {
                break;
            }
        }
        return warnings;
    }

    Plan with(Decision changed) {
        List<Decision> all = new ArrayList<>(decisions);
        all.replaceAll(old -> old.port().id().equals(changed.port().id()) ? changed : old);
        return new Plan(List.copyOf(all), roots);
    }
}
