package dev.nativeports.store;

import static dev.nativeports.store.OtherBuild.BUCKET;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.Log;
import dev.nativeports.api.PortException;
import dev.nativeports.testing.Jvm;
import dev.nativeports.testing.RecordingLog;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StoreTest {
    private static final CacheKey KEY = CacheKey.of("thing");

    private final RecordingLog log = new RecordingLog();
    private final AtomicInteger made = new AtomicInteger();

    @TempDir
    Path root;

    private Path obtain(CacheKey key) {
        return new Store(root, log).obtain(BUCKET, key, stage -> {
            made.incrementAndGet();
            Files.createDirectories(stage.resolve("empty"));
            Files.writeString(Files.createDirectories(stage.resolve("lib")).resolve("a b%09\t\n.so"), "library");
            Files.writeString(stage.resolve("file"), "content");
            Files.writeString(stage.resolve("tool"), "#!/bin/sh").toFile().setExecutable(true);
            Files.createSymbolicLink(stage.resolve("link"), Path.of("file"));
        });
    }

    private List<String> said() {
        return log.lines().stream()
                .filter(line -> !line.startsWith("debug") && !line.contains("waiting for"))
                .toList();
    }

    @Test
    void anEntryIsMadeOnceAndInSilence() {
        assertThat(obtain(KEY)).isEqualTo(obtain(KEY));
        assertThat(made).hasValue(1);
        assertThat(said()).isEmpty();
        assertThat(root.resolve("tmp")).isEmptyDirectory();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "rm file",
                "rm -r lib",
                "rmdir empty",
                ": > file",
                "printf CONTENT > file; touch -d tomorrow file",
                "chmod -x tool",
                "ln -sf tool link",
                "rm link; cp file link",
                "rm file; mkfifo file",
                ": > .nativeports-entry",
                "rm .nativeports-entry",
                "sed -i /file/d .nativeports-entry",
                "d=$PWD; cd ..; rm -r $d; echo > $d"
            })
    void damageIsNoticedAndMended(String damage) throws Exception {
        Store store = new Store(root, log);
        Path entry = obtain(KEY);
        assertThat(store.find(BUCKET, KEY)).isPresent();
        assertThat(new ProcessBuilder("sh", "-ec", damage)
                        .directory(entry.toFile())
                        .start()
                        .waitFor())
                .isZero();
        assertThat(store.find(BUCKET, KEY)).isEmpty();
        assertThat(store.reuse(store.entriesUsed())).isFalse();
        assertThat(obtain(KEY).resolve("link")).hasContent("content");
        assertThat(made).hasValue(2);
        assertThat(store.reuse(store.entriesUsed())).isTrue();
        assertThat(said()).singleElement().asString().contains("thing (things) is damaged");
    }

    @Test
    void aCacheThatWasCopiedWithoutItsTimesStillHits() throws IOException {
        Files.setLastModifiedTime(obtain(KEY).resolve("file"), FileTime.fromMillis(5000));
        obtain(KEY);
        assertThat(made).hasValue(1);
    }

    @Test
    void aMutatedRecordIsNeverTakenForAWholeOne() throws IOException {
        Path entry = obtain(KEY);
        byte[] good = Files.readAllBytes(entry.resolve(Store.RECORD_FILE));
        Random random = new Random(8);
        for (int round = 0; round < 300; round++) {
            byte[] bad = Arrays.copyOf(good, round % 3 == 0 ? 1 + random.nextInt(good.length) : good.length);
            bad[random.nextInt(bad.length)] ^= (byte) (1 + random.nextInt(255));
            Files.write(entry.resolve(Store.RECORD_FILE), bad);
            assertThat(EntryRecord.damage(entry, false)).isPresent();
        }
    }

    @Test
    void aFailedProducerLeavesNothing() {
        PortException failure = new PortException(ErrorKind.TOOL_FAILED, "no");
        Store store = new Store(root, log);
        assertThatThrownBy(() -> store.obtain(BUCKET, KEY, stage -> {
                    Files.writeString(stage.resolve("half"), "made");
                    throw failure;
                }))
                .isSameAs(failure);
        assertThat(store.location(BUCKET, KEY)).doesNotExist();
        assertThat(root.resolve("tmp")).isEmptyDirectory();
    }

    @Test
    void aMissNamesWhatDiffersFromTheNearestEntry() {
        obtain(CacheKey.of("thing-else").with("flags", "-O2").withLocal("compiler", "gcc 11"));
        obtain(KEY.with("flags", "-O2").withLocal("compiler", "gcc 12"));
        assertThat(said()).isEmpty();
        obtain(KEY.with("flags", "-O0")
                .with("url", "https://me:secret@example.org")
                .withLocal("compiler", "gcc 12"));
        obtain(KEY.with("flags", "-O2").withLocal("compiler", "gcc 13"));
        String miss = "info: thing (things) is not in the cache; the nearest entry differs in ";
        assertThat(said())
                .containsExactly(miss + "flags: -O2 -> -O0; url: changed", miss + "compiler: gcc 12 -> gcc 13");
    }

    @Test
    void aMissIsNotComparedWithUnrelatedEntries() {
        Store store = new Store(root, log);
        store.obtain(BUCKET, KEY.with("file", "a").with("question", "symbols"), stage -> {});
        store.obtain(BUCKET, KEY.with("file", "b").with("question", "symbols"), stage -> {});
        obtain(KEY.with("file", "c").with("question", "strings"));
        assertThat(said()).isEmpty();
    }

    @Test
    void privateFilesBecomeAsReadableAsTheCache() throws IOException {
        Path entry = new Store(root, log)
                .obtain(BUCKET, KEY, stage -> Files.move(Files.createTempFile(stage, "a", "b"), stage.resolve("file")));
        String usual = PosixFilePermissions.toString(
                Files.getPosixFilePermissions(Files.createDirectory(root.resolve("usual"))));
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(entry)))
                .isEqualTo(usual);
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(entry.resolve("file")))
                        .charAt(6))
                .isEqualTo(usual.charAt(6));
    }

    @Test
    void aWaiterNamesTheProcessAndTakesItsEntry() throws Exception {
        try (OtherBuild other = new OtherBuild(root, "thing")) {
            CompletableFuture<Path> waiter = CompletableFuture.supplyAsync(() -> obtain(KEY));
            Jvm.await(
                    "it says so",
                    () -> log.lines()
                            .contains("info: waiting for another build (process " + other.pid()
                                    + ") to make thing (things)"));
            other.finishEntry();
            assertThat(waiter.get().resolve("file")).hasContent("theirs");
            assertThat(made).hasValue(0);
        }
    }

    @Test
    void aKilledBuildsStageIsClearedButALiveOnesIsNot() throws Exception {
        try (OtherBuild other = new OtherBuild(root, "thing")) {
            obtain(CacheKey.of("another"));
            assertThat(Trees.children(root.resolve("tmp"))).hasSize(1);
            CompletableFuture<Path> waiter = CompletableFuture.supplyAsync(() -> obtain(KEY));
            other.kill();
            assertThat(waiter.get().resolve("file")).hasContent("content");
            assertThat(root.resolve("tmp")).isEmptyDirectory();
        }
    }

    @Test
    void theLockSpansClassLoadersAndSpellingsOfThePath(@TempDir Path elsewhere) throws Exception {
        Path alias = Files.createSymbolicLink(elsewhere.resolve("alias"), root);
        URL classes = Store.class.getProtectionDomain().getCodeSource().getLocation();
        try (URLClassLoader loader = new URLClassLoader(new URL[] {classes}, null)) {
            Class<?> logType = loader.loadClass(Log.class.getName());
            Class<?> producerType = loader.loadClass(Store.Producer.class.getName());
            Class<?> bucketType = loader.loadClass(Bucket.class.getName());
            Class<?> keyType = loader.loadClass(CacheKey.class.getName());
            Object store = loader.loadClass(Store.class.getName())
                    .getConstructor(Path.class, logType)
                    .newInstance(
                            alias,
                            Proxy.newProxyInstance(
                                    loader, new Class<?>[] {logType}, (self, method, arguments) -> null));
            List<CompletableFuture<Path>> waiter = new ArrayList<>();
            Object producer =
                    Proxy.newProxyInstance(loader, new Class<?>[] {producerType}, (self, method, arguments) -> {
                        waiter.add(CompletableFuture.supplyAsync(() -> obtain(KEY)));
                        Jvm.await(
                                "it says so",
                                () -> log.lines().contains("info: waiting for another thread to make thing (things)"));
                        return Files.writeString(((Path) arguments[0]).resolve("file"), "theirs");
                    });
            store.getClass()
                    .getMethod("obtain", bucketType, keyType, producerType)
                    .invoke(
                            store,
                            bucketType.getConstructor(String.class, int.class).newInstance("things", 1),
                            keyType.getMethod("of", String.class).invoke(null, "thing"),
                            producer);
            assertThat(waiter.get(0).get().resolve("file")).hasContent("theirs");
            assertThat(made).hasValue(0);
        }
    }
}
