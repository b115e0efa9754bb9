package dev.nativeports.lock;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.Hint;
import dev.nativeports.api.Message;
import dev.nativeports.api.PortException;
import dev.nativeports.format.json.JsonValue;
import dev.nativeports.platform.Triplet;
import dev.nativeports.port.BindingAdditions;
import dev.nativeports.port.DerivedFrom;
import dev.nativeports.port.PortCatalog;
import dev.nativeports.port.PortGraph;
import dev.nativeports.port.PortRevision;
import dev.nativeports.port.Request;
import dev.nativeports.port.VersionRules;
import dev.nativeports.port.manifest.SchemedVersion;
import dev.nativeports.port.manifest.Version;
import dev.nativeports.process.Machine;
import dev.nativeports.registry.Registries;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The ports that one project can use: those derived from its requests, which win on equal names, and those of its
 * registries.
 */
public final class ProjectCatalog implements PortCatalog {
    private final StartingVersions written;
    private final VersionRules rules;
    private final Registries registries;
    private final Supplier<OnDemandPorts> onDemand;
    private final BiFunction<ProjectCatalog, List<Request>, PortGraph> resolver;
    private final List<Request> requests;
    private final Set<String> deriving = new LinkedHashSet<>();
    private final Map<String, Request> derived = new LinkedHashMap<>();
    private final Map<String, JsonValue> pins = new HashMap<>();
    private final Map<String, OnDemandPorts.Derived> alone = new HashMap<>();
    private final Map<String, PortException> failed = new HashMap<>();
    private final Map<String, OnDemandPorts.Derived> made = new LinkedHashMap<>();

    ProjectCatalog(
            Registries registries,
            Machine machine,
            List<Request> requests,
            VersionRules rules,
            LockFile lock,
            Supplier<OnDemandPorts> onDemand,
            BiFunction<ProjectCatalog, List<Request>, PortGraph> resolver) {
        this.resolver = resolver;
        this.written = new StartingVersions(registries, machine, lock, requests, rules);
        this.rules = rules;
        this.registries = registries;
        this.onDemand = onDemand;
        this.requests = requests;
        requests.stream()
                .filter(request -> request.from() != null)
                .forEach(request -> derived.put(request.name(), merged(request)));
        for (LockFile.LockedPort port : lock.ports()) {
            if (port.sources() != null && from(port.name()).equals(Optional.of(port.registry()))) {
                pins.put(port.name(), port.sources());
            }
        }
    }

    /** Pins the derived ports for these platforms, where the lock file does not. Call it before resolving. */
    void pin(List<Triplet> platforms) {
        derived.forEach((name, request) -> {
            if (!pins.containsKey(name)) {
                onDemand.get().findPackages(request, others(Set.of(name)));
            }
            Optional.ofNullable(pin(request, pins.get(name), platforms).sources())
                    .ifPresent(sources -> pins.put(name, sources));
        });
    }

    OnDemandPorts.Pins pin(Request request, @Nullable JsonValue kept, List<Triplet> platforms) {
        return onDemand.get().pin(request, kept, platforms, others(Set.of(request.name())));
    }

    /** The lock file's entry, if the port is a derived one. */
    Optional<LockFile.LockedPort> entry(String name) {
        return Optional.ofNullable(derived.get(name)).map(request -> {
            OnDemandPorts.Pins pinned = pin(request, pins.get(name), List.of());
            return new LockFile.LockedPort(
                    name,
                    pinned.version(),
                    0,
                    null,
                    null,
                    String.valueOf(request.from()),
                    "",
                    pinned.downloads(),
                    pinned.sources());
        });
    }

    /** The version that a port started from; empty for one that is derived, or that an overlay or an override fixed. */
    Optional<Version> start(String name) {
        return written.start(name);
    }

    /** What the ports that were derived so far warn of. */
    List<String> warnings() {
        return made.values().stream().flatMap(port -> port.warnings().stream()).toList();
    }

    /** A line for each withdrawn baseline that resolution has passed over. */
    Set<String> passedOver() {
        return written.warnings();
    }

    VersionChoice choice(String name) {
        return written.choice(name);
    }

    @Override
    public Optional<PortRevision> overlay(String name) {
        Request request = derived.get(name);
        if (request == null) {
            return written.overlay(name);
        }
        OnDemandPorts.Derived port = made.get(name);
        if (port == null) {
            port = derive(request);
            made.put(name, port);
        }
        return Optional.of(port.port());
    }

    private OnDemandPorts.Derived derive(Request request) {
        String name = request.name();
        if (!deriving.add(name)) {
            throw new PortException(ErrorKind.INVALID_REQUEST, "the folders depend on each other in a circle")
                    .evidence(String.join(" → ", deriving) + " → " + name)
                    .hint("remove one from ", Hint.field("dependencies"), ", or make them one folder");
        }
        try {
            OnDemandPorts.Derived port = alone(request);
            if (request.isFolder() || port.headers().borrowed().isEmpty()) {
                return port;
            }
            List<OnDemandPorts.Derived> siblings = derived.values().stream()
                    .filter(other -> !other.isFolder()
                            && !other.name().equals(name)
                            && (request.optional() || !other.optional()))
                    .flatMap(other -> asSibling(other).stream())
                    .toList();
            return onDemand.get().joined(port, siblings, others(deriving));
        } finally {
            deriving.remove(name);
        }
    }

    /** A sibling's fault is kept until that port is resolved, so that the error says who needs it. */
    private Optional<OnDemandPorts.Derived> asSibling(Request request) {
        try {
            return Optional.of(alone(request));
        } catch (PortException e) {
            failed.putIfAbsent(request.name(), e);
            return Optional.empty();
        }
    }

    /** The port before it is joined to the others. */
    private OnDemandPorts.Derived alone(Request request) {
        PortException failure = failed.get(request.name());
        if (failure != null) {
            throw failure.copy();
        }
        OnDemandPorts.Derived port = alone.get(request.name());
        if (port == null) {
            Set<String> pending = new HashSet<>(deriving);
            pending.add(request.name());
            port = onDemand.get().derive(request, pins.get(request.name()), others(pending));
            alone.put(request.name(), port);
        }
        return port;
    }

    private OnDemandPorts.OtherPorts others(Set<String> but) {
        return new OnDemandPorts.OtherPorts(
                registries.names(),
                requests.stream().filter(other -> !but.contains(other.name())).toList(),
                wanted -> resolver.apply(this, wanted));
    }

    @Override
    public Version baseline(String name) {
        try {
            return written.baseline(name);
        } catch (PortException e) {
            boolean unknown = e.kind() == ErrorKind.NOT_IN_BASELINE || e.kind() == ErrorKind.NO_REGISTRY;
            if (unknown && requests.stream().anyMatch(request -> request.name().equals(name))) {
                e.costlyHints(() -> onDemand.get().alternatives(name));
            }
            throw e;
        }
    }

    @Override
    public SchemedVersion minimum(String name, Version minimum) {
        return written.minimum(name, minimum);
    }

    @Override
    public PortRevision load(String name, Version version) {
        return written.load(name, version);
    }

    private Optional<String> from(String name) {
        return Optional.ofNullable(derived.get(name)).map(request -> String.valueOf(request.from()));
    }

    /** One request that asks for all that the requests of this name do. */
    private Request merged(Request one) {
        List<Request> all = requests.stream()
                .filter(other -> other.name().equals(one.name()))
                .toList();
        List<DerivedFrom> origins = all.stream()
                .flatMap(other -> Stream.ofNullable(other.from()))
                .distinct()
                .toList();
        if (origins.size() > 1) {
            throw new PortException(
                            ErrorKind.INVALID_REQUEST,
                            Message.of(Message.join(" and ", origins), " would both be called " + one.name()))
                    .hint(
                            "give one of them another: ",
                            new Hint.Request(origins.get(1).shortForm(), "NAME"));
        }
        return new Request(
                one.name(),
                one.features(),
                rules.within(one.name(), all.stream().map(Request::range).toList()),
                all.stream().allMatch(Request::optional),
                one.sources(),
                one.linkage(),
                one.root(),
                one.from(),
                all.stream().map(Request::additions).reduce(BindingAdditions.NONE, BindingAdditions::and),
                all.stream().flatMap(other -> other.dependencies().stream()).toList());
    }
}
