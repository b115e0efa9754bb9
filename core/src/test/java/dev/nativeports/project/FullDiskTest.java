package dev.nativeports.project;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.api.PortException;
import dev.nativeports.format.binary.Binaries;
import dev.nativeports.process.Command;
import dev.nativeports.process.Commands;
import dev.nativeports.process.Machine;
import dev.nativeports.store.Bucket;
import dev.nativeports.store.CacheKey;
import dev.nativeports.store.CacheUpkeep;
import dev.nativeports.store.Store;
import dev.nativeports.store.Trees;
import dev.nativeports.testing.Jvm;
import dev.nativeports.testing.NotQuick;
import dev.nativeports.testing.RecordingLog;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Builds on a real file system of 1 MiB, which a mount namespace lets any user make. */
@NotQuick("it mounts a file system")
class FullDiskTest {
    private static final int PAGE = 4096;

    @Test
    void aFullDiskIsAClearErrorAtEveryLevelAndLosesNothing(@TempDir Path folder) throws IOException {
        Path project = TinyBuild.prepare(folder.resolve("project"));
        Path disk = Files.createDirectory(folder.resolve("disk"));
        List<String> command = new ArrayList<>(List.of(
                "unshare",
                "--map-root-user",
                "--mount",
                "sh",
                "-c",
                "mount -t tmpfs -o size=1m tmpfs \"$0\" && exec \"$@\"",
                disk.toString()));
        command.addAll(Jvm.command(FullDiskTest.class, project, disk));
        Commands.Result result = new Commands(Machine.real(), new RecordingLog())
                .run(Command.of(command).within(Duration.ofMinutes(5)));
        assertThat(result.ok())
                .as("%s%s(this test needs util-linux's unshare, and user namespaces)", result.out(), result.err())
                .isTrue();
        assertThat(result.out().lines().filter(line -> line.startsWith("refused")))
                .hasSizeGreaterThan(5);
    }

    /** Frees one page after another until the build succeeds. */
    public static void main(String[] arguments) throws IOException {
        Path project = Path.of(arguments[0]);
        Path disk = Path.of(arguments[1]);
        Path cache = disk.resolve("cache");
        Bucket bucket = new Bucket("things", 1);
        Store store = new Store(cache, new RecordingLog());
        store.obtain(bucket, CacheKey.of("earlier"), stage -> Files.writeString(stage.resolve("file"), "kept"));
        for (int free = 0; ; free += PAGE) {
            leave(free, disk);
            try {
                assertThat(Binaries.exportedSymbols(TinyBuild.run(project, cache)))
                        .contains("tiny_add");
                break;
            } catch (PortException e) {
                assertThat(e).hasMessageContaining("the disk is full");
                System.out.println("refused with " + free + " bytes free");
            }
            assertThat(store.find(bucket, CacheKey.of("earlier"))).isPresent();
            assertThat(Trees.children(cache.resolve("tmp"))).isEmpty();
        }
        leave(0, disk);
        assertThat(TinyBuild.run(project, cache)).as("a hit on a full disk").exists();
        CacheUpkeep upkeep = new CacheUpkeep(cache, new RecordingLog());
        assertThat(upkeep.items()).allMatch(item -> upkeep.damage(item).isEmpty());
        Path idle = Files.write(
                Files.createDirectories(cache.resolve("builds-v1")).resolve("0123456789abcdef"), new byte[0]);
        upkeep.prune(Instant.MAX, 0);
        assertThat(idle).as("pruning on a full disk").doesNotExist();
    }

    private static void leave(int free, Path disk) throws IOException {
        Files.deleteIfExists(disk.resolve("filler"));
        Files.write(disk.resolve("filler"), new byte[(int) disk.toFile().getUsableSpace() - free]);
    }
}
