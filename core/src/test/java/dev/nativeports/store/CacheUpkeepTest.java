package dev.nativeports.store;

import static dev.nativeports.store.OtherBuild.BUCKET;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.store.CacheUpkeep.Item;
import dev.nativeports.testing.RecordingLog;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CacheUpkeepTest {
    private final RecordingLog log = new RecordingLog();

    @TempDir
    Path root;

    @TempDir
    Path elsewhere;

    /** An entry that no running build uses: this JVM has claimed only the place where it was made. */
    private Path idleEntry(String subject, int daysAgo) throws IOException {
        Path made = new Store(elsewhere, log)
                .obtain(BUCKET, CacheKey.of(subject), stage -> Files.write(stage.resolve("file"), new byte[10_000]));
        Path entry = Files.move(
                made, Files.createDirectories(root.resolve(BUCKET.folder())).resolve(made.getFileName()));
        Files.setLastModifiedTime(entry.resolve(Store.RECORD_FILE), FileTime.from(ago(daysAgo)));
        return entry;
    }

    private static Instant ago(int days) {
        return Instant.now().minus(Duration.ofDays(days));
    }

    private static List<String> subjects(List<Item> items) {
        return items.stream()
                .map(item -> CacheKey.subjectOf(item.name()).orElse(item.name()))
                .toList();
    }

    @Test
    void prunesByAgeAndThenLeastRecentlyUsedFirst() throws IOException {
        idleEntry("a", 1);
        idleEntry("b", 40);
        idleEntry("c", 3);
        idleEntry("d", 2);
        CacheUpkeep upkeep = new CacheUpkeep(root, log);
        assertThat(subjects(upkeep.prune(ago(30), Long.MAX_VALUE).removed())).containsExactly("b");
        assertThat(subjects(upkeep.prune(Instant.MIN, 25_000).removed())).containsExactly("c");
        assertThat(subjects(upkeep.items())).containsExactly("d", "a");
    }

    @Test
    void reuseByAnUnchangedBuildCountsAsUse() throws IOException {
        Path entry = idleEntry("a", 40);
        assertThat(new Store(root, log).reuse(List.of(Trees.relative(root, entry))))
                .isTrue();
        assertThat(new CacheUpkeep(root, log).items().get(0).lastUsed()).isAfter(ago(1));
    }

    @Test
    void removesMemosAndClonesButNothingForeign() throws IOException {
        List<String> ours = List.of("builds-v1/0123456789abcdef0123", "git-clones-v1/0123456789abcdef0123/HEAD");
        List<String> foreign = List.of("notes.txt", "thesis-v2/chapter.tex", "tmp/mine/file", "locks/mine");
        for (String name : Stream.concat(ours.stream(), foreign.stream()).toList()) {
            Trees.write(root.resolve(name), "text");
        }
        assertThat(new CacheUpkeep(root, log).prune(Instant.MIN, 0).removed()).hasSize(2);
        assertThat(root.resolve("git-clones-v1")).isEmptyDirectory();
        assertThat(root.resolve("builds-v1")).isEmptyDirectory();
        assertThat(foreign).allMatch(name -> Files.exists(root.resolve(name)));
    }

    @Test
    void whatARunningBuildUsesStaysUntilItEnds() throws Exception {
        CacheUpkeep upkeep = new CacheUpkeep(root, log);
        try (OtherBuild other = new OtherBuild(root, "theirs")) {
            assertThat(upkeep.prune(Instant.MIN, 0).removed()).isEmpty();
            other.finishEntry();
            assertThat(subjects(upkeep.prune(Instant.MIN, 0).inUse())).containsExactly("theirs");
        }
        assertThat(subjects(upkeep.prune(Instant.MIN, 0).removed())).containsExactly("theirs");
        assertThat(Trees.files(root)).containsExactly(root.resolve("locks").resolve(Store.PRUNE_LOCK));
    }

    @Test
    void anEntryThatWasHandedOutSurvivesAPrunerRacingForIt() throws Exception {
        CacheUpkeep upkeep = new CacheUpkeep(root, log);
        Random random = new Random(8);
        for (int round = 0; round < 100; round++) {
            idleEntry("e" + round, 1);
            Future<CacheUpkeep.Removal> pruner =
                    java.util.concurrent.ForkJoinPool.commonPool().submit(() -> upkeep.prune(Instant.MIN, 0));
            java.util.concurrent.locks.LockSupport.parkNanos(random.nextInt(3_000_000));
            Path entry = new Store(root, log)
                    .obtain(BUCKET, CacheKey.of("e" + round), stage -> Files.write(stage.resolve("file"), new byte[1]));
            pruner.get();
            assertThat(EntryRecord.damage(entry, true)).isEmpty();
        }
    }

    @Test
    void verifyFindsWhatTheQuickCheckCannot() throws IOException {
        idleEntry("good", 1);
        Path file = idleEntry("rotten", 2).resolve("file");
        FileTime time = Files.getLastModifiedTime(file);
        Files.setLastModifiedTime(Files.writeString(file, "x", StandardOpenOption.WRITE), time);
        Store store = new Store(root, log);
        assertThat(store.find(BUCKET, CacheKey.of("rotten"))).isPresent();
        CacheUpkeep upkeep = new CacheUpkeep(root, log);
        List<Item> damaged = upkeep.items().stream()
                .filter(item -> upkeep.damage(item).isPresent())
                .toList();
        assertThat(subjects(damaged)).containsExactly("rotten");
        upkeep.discard(damaged);
        assertThat(store.find(BUCKET, CacheKey.of("rotten"))).isEmpty();
    }
}
