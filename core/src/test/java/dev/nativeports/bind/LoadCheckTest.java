package dev.nativeports.bind;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nativeports.bind.api.Bindings;
import dev.nativeports.goal.BuildServices;
import dev.nativeports.platform.Triplet;
import dev.nativeports.ship.FileSet;
import dev.nativeports.ship.ShipPolicy;
import dev.nativeports.testing.NativeFiles;
import dev.nativeports.testing.NotQuick;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each library notes in a file that its initialiser ran. */
@NotQuick("it binds libraries of its own")
class LoadCheckTest {
    @TempDir
    Path folder;

    private BindingsBench bench;
    private Path loads;

    @BeforeEach
    void prepare() throws IOException {
        bench = new BindingsBench(folder.resolve("app"));
        bench.build().shipping = new ShipPolicy(List.of(), List.of(), true);
        loads = Files.createFile(folder.resolve("loads"));
    }

    @Test
    void aCarriedPortIsLoadedOnceAndAgainWhenItChanges() throws IOException {
        DemoLibrary demo = demo("");
        demo.addTo(bench);

        check();
        check();
        assertThat(loads).hasContent("x");

        demo.compile(source("puts(\"what a library prints is no answer\");"));
        check();
        assertThat(loads).hasContent("xx");
    }

    @Test
    void aLibraryThatEndsTheJvmFailsEveryBuildUnlessTheCheckIsSkipped() throws IOException {
        demo("fputs(\"no kernel for this processor\\n\", stderr); _Exit(0);").addTo(bench);

        for (int build = 0; build < 2; build++) {
            assertThatThrownBy(this::check)
                    .hasMessageContainingAll(
                            "demo does not load from the jar",
                            "it ended the JVM",
                            "no kernel for this processor",
                            "skipLoadCheck");
        }
        bench.build().shipping = new ShipPolicy(List.of(), List.of(), true, List.of(), false);
        check();
        assertThat(loads).hasContent("xx");
    }

    @Test
    void aCrashNamesItsPlace() throws IOException {
        demo("*(volatile int *) 8 = 1;").addTo(bench);

        assertThatThrownBy(this::check)
                .hasMessageContainingAll("it ended the JVM", "SIGSEGV", "Problematic frame")
                .hasMessageNotContaining("Picked up");
    }

    @Test
    void theLoadersReasonIsShownWithoutTheCheckFolder() throws IOException {
        demo("", "-Wl,-z,nodlopen").addTo(bench);

        assertThatThrownBy(this::check)
                .hasMessageContainingAll("demo does not load from the jar", "cannot be dlopen")
                .hasMessageNotContaining("unpacked")
                .hasMessageNotContaining("libraryPath");
    }

    @Test
    void aLibraryThatIsOpenedInTheCacheIsNamed() throws IOException {
        Path hidden = NativeFiles.HOST.shared(
                bench.build().cache.resolve("load-check-test/libhidden.so"), "libhidden.so", "int hidden;");
        demo("dlopen(\"" + hidden + "\", RTLD_NOW);").addTo(bench);

        assertThatThrownBy(this::check).hasMessageContainingAll("files of this machine's cache", hidden.toString());
    }

    @Test
    void aLibraryThatTheJarDoesNotCarryIsNotLoaded() throws IOException {
        bench.build().shipping = new ShipPolicy(List.of(), List.of(), false);
        demo("abort();").addTo(bench);

        check();
        assertThat(loads).isEmptyFile();
    }

    @Test
    void aMissingDriverIsNoFailure() throws IOException {
        Path driver = NativeFiles.HOST.shared(folder.resolve("driver/libgpu.so.1"), "libgpu.so.1", "int gpu;");
        demo("extern int gpu; gpu = 1;", driver.toString())
                .addTo(bench, "\"redistributable\": true, \"runtime\": {\"carry\": {\"drivers\": [\"libgpu.so*\"]}}");

        check();
        assertThat(loads).isEmptyFile();
    }

    @Test
    void aNeedForStaticTlsIsNoFailure() throws IOException {
        demo("static __thread volatile char room[1 << 16]; room[1] = 1;", "-ftls-model=initial-exec")
                .addTo(bench);

        check();
        assertThat(loads).isEmptyFile();
    }

    private DemoLibrary demo(String initialiser, String... options) throws IOException {
        return DemoLibrary.in(folder.resolve("built"), "demo", "1", "int demo(void);", source(initialiser), options);
    }

    private String source(String initialiser) {
        return """
                #include <dlfcn.h>
                #include <stdio.h>
                #include <stdlib.h>
                int demo(void) { return 1; }
                __attribute__((constructor)) static void start(void) {
                    FILE *loads = fopen("%s", "a");
                    fputc('x', loads);
                    fclose(loads);
                    %s
                }
                """.formatted(loads, initialiser);
    }

    private void check() {
        BuildServices services = bench.build().wiring().parts();
        Map<String, Bindings> bindings = bench.bind();
        FileSet payload = services.bundler()
                .payload(bench.ports(), bindings, List.of(), Map.of())
                .files();
        services.loadCheck().run(Triplet.host(), bench.ports(), bindings, payload);
    }
}
