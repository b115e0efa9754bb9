package dev.nativeports.project;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.format.binary.Binaries;
import dev.nativeports.store.CacheUpkeep;
import dev.nativeports.store.Trees;
import dev.nativeports.testing.Jvm;
import dev.nativeports.testing.Matrix;
import dev.nativeports.testing.NotQuick;
import dev.nativeports.testing.RecordingLog;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * A point is "as soon as the build has been seen to make its n-th path", so that kills fall where files are written and
 * not in the JVM's start. The Maven counterpart is CacheFaultsIT.
 */
@NotQuick("it kills many builds")
class KilledBuildTest {
    private static final int POINTS = Matrix.isFull() ? 50 : 15;

    @TempDir
    Path folder;

    @Test
    void theNextBuildMendsWhateverAKillLeaves() throws Exception {
        Path project = TinyBuild.prepare(folder.resolve("project"));
        Path target = project.resolve("target");
        int paths = killAfter(Integer.MAX_VALUE, project, folder.resolve("whole"));
        List<String> wholeTarget = names(target);
        Random random = new Random(8);
        Set<String> states = new HashSet<>();
        for (int point = 0; point < POINTS; point++) {
            Trees.delete(target);
            Path cache = folder.resolve("cache" + point);
            // One point in each equal part of the build.
            killAfter(1 + (int) ((point + random.nextDouble()) * paths / POINTS), project, cache);
            CacheUpkeep upkeep = new CacheUpkeep(cache, new RecordingLog());
            assertThat(upkeep.items())
                    .as("entries at point %d", point)
                    .allMatch(item -> upkeep.damage(item).isEmpty());
            states.add(upkeep.items().size() + " "
                    + Trees.children(cache.resolve("tmp")).isEmpty());
            Jvm.await(
                    "no child is left",
                    () -> ProcessHandle.allProcesses()
                            .noneMatch(process ->
                                    process.info().commandLine().orElse("").contains(cache + "/")));

            Path library = TinyBuild.run(project, cache);

            assertThat(Binaries.exportedSymbols(library)).contains("tiny_add");
            assertThat(Trees.children(cache.resolve("tmp")))
                    .as("leftovers at point %d", point)
                    .isEmpty();
            assertThat(names(target)).as("output at point %d", point).containsAll(wholeTarget);
            assertThat(target.resolve("nativeports/report.json"))
                    .content()
                    .contains(library.getParent().toString())
                    .endsWith("}\n");
        }
        assertThat(states)
                .as("entries, and whether nothing was staged, at the kills")
                .hasSizeGreaterThanOrEqualTo(3);
    }

    /** Returns how many paths were seen. A build that ends first is killed then. */
    private static int killAfter(int paths, Path project, Path cache) throws Exception {
        Set<String> seen = new HashSet<>();
        Process build = Jvm.start(TinyBuild.class, project, cache);
        try {
            while (seen.size() < paths
                    && build.isAlive()
                    && build.getInputStream().available() == 0) {
                look(cache.toFile(), seen);
                look(project.resolve("target").toFile(), seen);
                Thread.sleep(2);
            }
            if (seen.size() < paths) {
                assertThat(build.inputReader(StandardCharsets.UTF_8).readLine()).isEqualTo("built");
            }
            return seen.size();
        } finally {
            build.destroyForcibly().waitFor();
        }
    }

    private static void look(File path, Set<String> seen) {
        for (File child : Objects.requireNonNullElse(path.listFiles(), new File[0])) {
            seen.add(child.getPath());
            look(child, seen);
        }
    }

    /** Without the log, which only a build that compiles writes. */
    private static List<String> names(Path target) throws IOException {
        return Trees.files(target).stream()
                .map(file -> Trees.relative(target, file))
                .filter(name -> !name.endsWith(".log"))
                .toList();
    }
}
