package dev.nativeports.registry;

import dev.nativeports.api.Log;
import dev.nativeports.api.PortException;
import dev.nativeports.net.GitClone;
import dev.nativeports.process.Machine;
import dev.nativeports.store.Bucket;
import dev.nativeports.store.Hashes;
import dev.nativeports.store.Store;
import dev.nativeports.store.Trees;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/**
 * Decides when a build asks a git registry's origin for news. A lock file holds the registry at one commit, and a version
 * is withdrawn in a later one.
 */
final class OriginChecks {
    private static final Bucket BUCKET = new Bucket("git-checks", 1);
    private static final Duration INTERVAL = Duration.ofHours(1);

    private final Machine machine;
    private final Store store;
    private final Log log;

    OriginChecks(Machine machine, Store store, Log log) {
        this.machine = machine;
        this.store = store;
        this.log = log;
    }

    /** Runs {@code fetch} unless a build has lately done so. An origin that does not answer fails no build. */
    void fetchIfDue(RegistrySpec spec, Runnable fetch) {
        if (GitClone.isLocal(spec.location())) {
            machine.unrepeatable();
            attempt(spec, fetch);
            return;
        }
        Path stamp = store.root()
                .resolve(BUCKET.folder())
                .resolve(Hashes.sha256(spec.location() + " " + spec.reference()).substring(0, 20));
        Instant now = Instant.now();
        Optional<Instant> due = Optional.of(stamp.toFile().lastModified())
                .map(time -> Instant.ofEpochMilli(time).plus(INTERVAL))
                .filter(now::isBefore);
        if (due.isEmpty()) {
            attempt(spec, fetch);
            try {
                Trees.write(stamp, "");
            } catch (IOException e) {
                log.debug("could not write " + stamp + ": " + e);
            }
        }
        machine.repeatableUntil(due.orElse(now.plus(INTERVAL)));
    }

    private void attempt(RegistrySpec spec, Runnable fetch) {
        try {
            fetch.run();
        } catch (PortException e) {
            log.warn(log.spell(
                    "could not ask " + spec.publicLocation() + " whether it has withdrawn a version: ", e.summary()));
        }
    }
}
