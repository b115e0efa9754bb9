package dev.nativeports.source.conda;

import dev.nativeports.api.Log;
import dev.nativeports.api.PortException;
import dev.nativeports.format.archive.Archives;
import dev.nativeports.process.Machine;
import dev.nativeports.secret.Urls;
import dev.nativeports.store.Hashes;
import dev.nativeports.store.Store;
import dev.nativeports.store.Trees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** Keeps the indexes of channels in the cache. What this build has fetched counts as current. */
final class IndexCache {
    private static final Duration LONGEST_AGE = Duration.ofHours(1);
    private static final String FILE = "repodata.json";

    private final Store store;
    private final Machine machine;
    private final Log log;

    IndexCache(Store store, Machine machine, Log log) {
        this.store = store;
        this.machine = machine;
        this.log = log;
    }

    /** The folder for a client's own files on a channel. There is none if it would write a secret in the address there. */
    Optional<Path> folder(String channel) {
        try {
            return Urls.withoutSecrets(channel).equals(channel) ? Optional.of(open(channel)) : Optional.empty();
        } catch (IOException e) {
            log.debug("the client fetches its index for this call alone: " + e);
            return Optional.empty();
        }
    }

    /** How old an index may be. */
    Duration allowedAge() {
        Duration age =
                Duration.between(machine.session().start(), Instant.now()).abs();
        return (age.compareTo(LONGEST_AGE) < 0 ? age : LONGEST_AGE).plusSeconds(2);
    }

    /** A folder that has the channel's indexes for one platform and no packages, fetched as the host fetches files. */
    Path copy(CondaChannel channel, String subdir) throws IOException {
        Path top = open("a copy of " + channel.base());
        for (String name : List.of(subdir, "noarch")) {
            Path folder = Files.createDirectories(top.resolve(name));
            if (!isCurrent(folder.resolve(FILE))) {
                fetch(channel, name, folder);
            }
        }
        return top;
    }

    private void fetch(CondaChannel channel, String subdir, Path folder) throws IOException {
        Path scratch = store.scratch("index");
        try {
            Path file = scratch.resolve("index");
            try {
                channel.read(subdir, FILE + ".zst", file);
            } catch (PortException e) {
                log.debug(log.spell("trying the plain index after: ", e.message()));
                channel.read(subdir, FILE, file);
            }
            // From a folder a client reads only the plain form.
            Files.move(Archives.decompress(file, scratch, FILE), folder.resolve(FILE), StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Trees.delete(scratch);
        }
    }

    private boolean isCurrent(Path file) {
        return Machine.lastChange(file)
                .filter(time -> time.isAfter(Instant.now().minus(allowedAge())))
                .isPresent();
    }

    private Path open(String key) throws IOException {
        Path folder = store.root()
                .resolve("conda-index-v1")
                .resolve(Hashes.sha256(key).substring(0, 20));
        store.markUsed(folder);
        return Files.createDirectories(folder).toAbsolutePath();
    }
}
