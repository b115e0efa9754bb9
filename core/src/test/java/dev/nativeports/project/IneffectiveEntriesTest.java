package dev.nativeports.project;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.bind.api.Bindings;
import dev.nativeports.format.json.Json;
import dev.nativeports.format.version.VersionRange;
import dev.nativeports.platform.Target;
import dev.nativeports.port.BindingAdditions;
import dev.nativeports.port.PortId;
import dev.nativeports.port.Request;
import dev.nativeports.process.Machine;
import dev.nativeports.store.Trees;
import dev.nativeports.testing.ArchivePorts;
import dev.nativeports.testing.TestBuild;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class IneffectiveEntriesTest {
    @Test
    void anEntryThatMatchesNothingIsReportedByEveryBuild(@TempDir Path folder) throws IOException {
        TestBuild build = new TestBuild(folder.toRealPath());
        Trees.write(build.folder.resolve("usr/include/demo.h"), """
                static inline int demo_one(void) { return 1; }
                static inline int demo_two(void) { return 2; }
                struct demo_box { int side; };
                enum { DEMO_RED };
                #define DEMO_TWICE(x) ((x) * 2)
                #define DEMO_HALF(x) ((x) / 2)
                #if defined DEMO_EXTRAS || defined DEMO_MORE
                #endif
                """);
        Trees.write(
                build.folder.resolve("ports/demo/vcpkg.json"),
                Json.text(Map.of("name", "demo", "version", "1.0", "license", "MIT")));
        Trees.write(build.folder.resolve("ports/demo/portfile.json"), """
                {"formatVersion": 1, "probe": {"header": "demo.h"},
                 "bindings": {"macros": ["int DEMO_OF_ANOTHER_VERSION(int x)"], "skip": ["demo_gone"]}}""");
        build.overlays = List.of(build.folder.resolve("ports"));
        build.searchPaths = List.of(build.folder.resolve("usr"));
        build.requests = List.of(request(new BindingAdditions(
                List.of(),
                List.of("DEMO_EXTRA=1", "DEMO_MORE", "_GNU_SOURCE"),
                List.of("int DEMO_TWISE(int x)", "int DEMO_HALF(int x)", "lacking_t DEMO_HALV(lacking_t x)"),
                List.of("demo_tw*", "demo_box", "DEMO_RED", "demo_onr", "dmeo_*", "unheard_of"),
                List.of())));

        for (int run = 0; run < 3; run++) {
            // The second build is answered by the memo, and the third by the cache.
            if (run == 2) {
                Trees.delete(build.folder.resolve("target"));
            }
            int before = build.log.lines().size();
            build.machine = Machine.real();
            build.wiring().build().bind(build.folder.resolve("target/classes"));

            assertThat(build.log.lines().stream().skip(before).filter(line -> line.startsWith("warn: ")))
                    .containsExactly(
                            "warn: macros of demo has int DEMO_TWISE(int x), which fits no macro of its headers; did you mean DEMO_TWICE?",
                            "warn: macros of demo has lacking_t DEMO_HALV(lacking_t x), which fits no macro of its headers; did you mean DEMO_HALF?",
                            "warn: skip of demo has demo_onr, which matches nothing that its headers declare; did you mean demo_one?",
                            "warn: skip of demo has dmeo_*, which matches nothing that its headers declare; did you mean demo_*?",
                            "warn: skip of demo has unheard_of, which matches nothing that its headers declare; correct or remove it, or add the header that it is for to headers",
                            "warn: definitions of demo has DEMO_EXTRA=1, which none of its headers mentions; did you mean DEMO_EXTRAS?");
        }
    }

    @Test
    void anEntryThatMatchesOnOneTargetIsNotReported() {
        Request request = request(new BindingAdditions(
                List.of(), List.of(), List.of(), List.of("on_linux", "on_windows", "nowhere"), List.of()));
        Map<PortId, Bindings> bindings = Map.of(
                new PortId("demo", Target.X64_LINUX.triplet()), lacking("on_windows", "nowhere"),
                new PortId("demo", Target.X64_WINDOWS.triplet()), lacking("on_linux", "nowhere"));

        assertThat(IneffectiveEntries.warnings(List.of(request), bindings))
                .singleElement()
                .asString()
                .startsWith("skip of demo has nowhere,");
    }

    @Test
    void aMisspeltPortInShareBindingsIsReported(@TempDir Path folder) throws IOException {
        TestBuild build = new TestBuild(folder);
        ArchivePorts.write(build, "demo", build.triplet.architecture() + "-linux=1.0");
        build.shareBindings = List.of("deno");

        build.wiring().plan().run();

        assertThat(build.log.lines())
                .contains("warn: shareBindings names deno, which the project does not use; did you mean demo?");
    }

    private static Bindings lacking(String... skipped) {
        Path none = Path.of("none");
        return new Bindings(
                "id",
                "build",
                "Demo",
                none,
                none,
                none,
                1,
                Map.of(),
                List.of(),
                Stream.of(skipped)
                        .map(name -> new Bindings.Unmatched("skip", name, null))
                        .toList());
    }

    private static Request request(BindingAdditions additions) {
        return new Request(
                "demo", List.of(), VersionRange.ANY, false, List.of(), null, null, null, additions, List.of());
    }
}
