package dev.nativeports.derive.start;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.nativeports.format.json.Json;
import dev.nativeports.format.json.JsonValue;
import dev.nativeports.format.version.VersionRange;
import dev.nativeports.platform.SystemRuntime;
import dev.nativeports.platform.Target;
import dev.nativeports.platform.Triplet;
import dev.nativeports.store.Hashes;
import dev.nativeports.store.Store;
import dev.nativeports.store.Trees;
import dev.nativeports.testing.NotQuick;
import dev.nativeports.testing.TestBuild;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Solves with the real client, in a channel that has only an index. */
@NotQuick("it needs micromamba")
class CondaVersionsTest {
    private static final List<Triplet> TARGETS = Stream.of(
                    Target.X64_LINUX, Target.X64_WINDOWS, Target.ARM64_OSX, Target.X64_OSX)
            .map(Target::triplet)
            .toList();

    @TempDir
    Path folder;

    private CondaPins pins;

    @BeforeEach
    void writeChannel() throws IOException {
        Map<String, List<String>> versions = Map.of(
                "linux-64", List.of("4.0", "3.0", "2.0", "1.0"),
                "win-64", List.of("3.0", "2.5", "2.0", "1.0"),
                "osx-arm64", List.of("3.5", "2.5", "2.0", "1.0"),
                "osx-64", List.of(),
                "noarch", List.of());
        for (Map.Entry<String, List<String>> subdir : versions.entrySet()) {
            Map<String, Object> packages = new TreeMap<>();
            subdir.getValue()
                    .forEach(version -> packages.put(
                            "demo-" + version + "-0.tar.bz2",
                            Map.of(
                                    "name",
                                    "demo",
                                    "version",
                                    version,
                                    "build",
                                    "0",
                                    "build_number",
                                    0,
                                    "depends",
                                    List.of(),
                                    "subdir",
                                    subdir.getKey(),
                                    "size",
                                    1,
                                    "sha256",
                                    Hashes.sha256(subdir.getKey() + version))));
            Trees.write(
                    folder.resolve("channel/" + subdir.getKey() + "/repodata.json"),
                    Json.text(Map.of("info", Map.of("subdir", subdir.getKey()), "packages", packages)));
        }
        TestBuild build = new TestBuild(folder);
        Store store = new Store(build.cache, build.log);
        build.condaChannel = folder.resolve("channel").toUri();
        assumeTrue(build.machine.which("micromamba").isPresent(), "micromamba is not on the PATH");
        pins = new CondaPins(
                build.wiring().parts().condaSolver(),
                new SystemRuntime(build.machine),
                TARGETS,
                false,
                false,
                store,
                build.log);
    }

    @Test
    void aBuildAndTheLockFileTakeTheNewestVersionThatEveryServedTargetHas() {
        assertThat(built(VersionRange.ANY, null)).containsExactly("2.0", "2.0", "2.0");

        JsonValue locked = pins.forLock(CondaRequest.of("demo", VersionRange.ANY), null, TARGETS)
                .sources();
        assertThat(TARGETS.stream()
                        .map(target -> CondaPins.versionFor(target, locked).orElse("none")))
                .containsExactly("2.0", "2.0", "2.0", "none");
    }

    @Test
    void withNoneInTheRangeEachTakesItsNewest() {
        assertThat(built(VersionRange.from("2.1"), null)).containsExactly("4.0", "3.0", "3.5");
    }

    @Test
    void aLockedVersionIsKeptAndFurtherTargetsFollowIt() {
        JsonValue locked = pins.forLock(
                        CondaRequest.of("demo", new VersionRange(null, null, "3.0")), null, TARGETS.subList(0, 1))
                .sources();

        assertThat(built(VersionRange.ANY, locked)).containsExactly("3.0", "3.0", "3.5");
    }

    private List<String> built(VersionRange range, @Nullable JsonValue locked) {
        return TARGETS.stream()
                .limit(3)
                .map(target -> CondaPins.versionFor(
                                target,
                                pins.forBuild(CondaRequest.of("demo", range), locked, target)
                                        .json("pins"))
                        .orElseThrow())
                .toList();
    }
}
