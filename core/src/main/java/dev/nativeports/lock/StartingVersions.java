package dev.nativeports.lock;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.Hint;
import dev.nativeports.api.Message;
import dev.nativeports.api.PortException;
import dev.nativeports.format.version.VersionRange;
import dev.nativeports.lock.LockFile.LockedPort;
import dev.nativeports.port.PortCatalog;
import dev.nativeports.port.PortRevision;
import dev.nativeports.port.Request;
import dev.nativeports.port.VersionRules;
import dev.nativeports.port.manifest.SchemedVersion;
import dev.nativeports.port.manifest.Version;
import dev.nativeports.process.Machine;
import dev.nativeports.registry.Registries;
import dev.nativeports.registry.VersionEntry;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Gives the version that each port's resolution starts from. For a locked port that is its locked baseline, even if the
 * registry's has moved. Otherwise it is the registry's, or the nearest if that is withdrawn or cannot meet the project's
 * bounds. New minimums and overrides in the project still apply.
 */
final class StartingVersions implements PortCatalog {
    private final Registries registries;
    private final Machine machine;
    private final LockFile lock;
    private final List<Request> requests;
    private final VersionRules rules;
    private final Map<String, LockedPort> locked = new HashMap<>();
    private final Map<String, Version> used = new HashMap<>();
    private final Set<String> warnings = new LinkedHashSet<>();

    /** An entry from another registry than the one that now serves its name is not used. */
    StartingVersions(
            Registries registries, Machine machine, LockFile lock, List<Request> requests, VersionRules rules) {
        this.machine = machine;
        this.registries = registries;
        this.lock = lock;
        this.requests = requests;
        this.rules = rules;
        for (LockedPort port : lock.ports()) {
            if (!Boolean.TRUE.equals(port.overridden())) {
                locked.putIfAbsent(port.name(), port);
            }
        }
    }

    /** The withdrawn baselines that were passed over. */
    Set<String> warnings() {
        return warnings;
    }

    /** By all of the project's bounds on a port. */
    VersionChoice choice(String name) {
        return choice(name, request -> true);
    }

    private VersionChoice choice(String name, Predicate<Request> counts) {
        List<VersionRange> bounds = new ArrayList<>(rules.on(name));
        for (Request request : requests) {
            if (request.name().equals(name) && counts.test(request)) {
                bounds.add(request.range());
            }
        }
        return new VersionChoice(registries, machine, name, bounds);
    }

    /** The version that a port started from; empty for one that an overlay or an override fixed. */
    public Optional<Version> start(String name) {
        return Optional.ofNullable(used.get(name));
    }

    @Override
    public Optional<PortRevision> overlay(String name) {
        return registries.overlay(name);
    }

    @Override
    public Version baseline(String name) {
        Version version = used.get(name);
        if (version == null) {
            try {
                version = choose(name);
            } catch (PortException e) {
                throw e.kind() == ErrorKind.NO_VERSION_ENTRY ? rules.explain(name, e) : e;
            }
            used.put(name, version);
        }
        return version;
    }

    private Version choose(String name) {
        LockedPort port = locked.get(name);
        if (port != null && port.registry().equals(registries.specFor(name).id())) {
            requireListed(name, port.start());
            // A request that the lock file has was heeded when that was written.
            return choice(name, request -> !lock.requests().contains(LockFile.line(request)))
                            .offers(port.selected())
                    ? port.start()
                    : choice(name).near(registries.baseline(name)).orElse(port.start());
        }
        Version baseline = registries.baseline(name);
        Version version = choice(name)
                .near(baseline)
                .or(() -> new VersionChoice(registries, machine, name, List.of()).near(baseline))
                .orElse(baseline);
        if (!version.equals(baseline)) {
            registries
                    .withdrawal(name, baseline)
                    .ifPresent(reason -> warnings.add(name + " " + version + " is used, since the baseline's "
                            + baseline + " is withdrawn: " + reason));
        }
        return version;
    }

    @Override
    public SchemedVersion minimum(String name, Version minimum) {
        SchemedVersion wanted = registries.minimum(name, minimum);
        if (registries.withdrawal(name, wanted.version()).isEmpty()) {
            return wanted;
        }
        return registries.listed(name).stream()
                .map(VersionEntry::schemed)
                .filter(other -> wanted.isBelow(other)
                        && registries.withdrawal(name, other.version()).isEmpty())
                .reduce((one, other) -> other.isBelow(one) ? other : one)
                .orElse(wanted);
    }

    @Override
    public PortRevision load(String name, Version version) {
        return registries.load(name, version);
    }

    private void requireListed(String name, Version version) {
        try {
            registries.load(name, version);
        } catch (PortException e) {
            if (e.kind() != ErrorKind.NO_VERSION_ENTRY) {
                throw e;
            }
            throw new PortException(
                            ErrorKind.LOCK_DRIFT,
                            Message.of(LockFile.FILE_NAME + " has " + name + " " + version + ", but ", e.summary()))
                    .evidence(e.details())
                    .hint(Hint.run("lock", Hint.option("port", name)), " moves it to the baseline");
        }
    }
}
