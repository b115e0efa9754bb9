package dev.nativeports.lock;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.Hint;
import dev.nativeports.api.Message;
import dev.nativeports.api.PortException;
import dev.nativeports.lock.LockFile.LockedPort;
import dev.nativeports.port.PortCatalog;
import dev.nativeports.port.PortRevision;
import dev.nativeports.port.manifest.SchemedVersion;
import dev.nativeports.port.manifest.Version;
import dev.nativeports.registry.Registries;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Applies a lock file: resolution of a locked port starts from its locked baseline, even if the registry's has moved.
 * New minimums and overrides in the project still apply.
 */
final class LockedBaselines implements PortCatalog {
    private final Registries registries;
    private final Map<String, LockedPort> locked = new HashMap<>();
    private final Map<String, Version> used = new HashMap<>();

    /** An entry from another registry than the one that now serves its name is not used. */
    LockedBaselines(Registries registries, List<LockedPort> ports) {
        this.registries = registries;
        for (LockedPort port : ports) {
            if (!Boolean.TRUE.equals(port.overridden())) {
                locked.putIfAbsent(port.name(), port);
            }
        }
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
        LockedPort port = locked.get(name);
        Version version;
        if (port != null && port.registry().equals(registries.specFor(name).id())) {
            version = port.start();
            requireListed(name, version);
        } else {
            version = registries.baseline(name);
        }
        used.put(name, version);
        return version;
    }

    @Override
    public SchemedVersion minimum(String name, Version minimum) {
        return registries.minimum(name, minimum);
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
