package dev.nativeports.bind;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.process.Command;
import dev.nativeports.testing.NotQuick;
import dev.nativeports.testing.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A correct program reads no freed memory, frees nothing twice and loses no write. The C library overwrites what is freed. */
@NotQuick("it compiles bindings and starts JVMs")
class MemorySafetyTest {
    private static final String BINDINGS = """
            {"leaf": ["mem_sized"], "destructors": {"mem_handle": ["mem_close", "mem_finish", "mem_try_close == 0"]},
             "keeps": [{"functions": ["mem_keep"]},
                       {"functions": ["mem_keep_*"], "parameters": ["text"], "when": 2, "lacks": ["MEM_COPY"]},
                       {"functions": ["mem_set"], "parameters": ["..."], "when": "option", "is": ["MEM_OTHER", "MEM_OF_LATER_VERSIONS"]}]}""";

    @TempDir
    static Path folder;

    private static BindingsBench bench;
    private static Path classes;

    @BeforeAll
    static void bind() throws IOException {
        bench = new BindingsBench(folder);
        String header = Files.readString(BindingsBench.resource("memory/memory.h"));
        bench.library("memory", header, header + Files.readString(BindingsBench.resource("memory/memory.c")), BINDINGS);
        classes = bench.classes("MemoryScenes");
    }

    @Test
    void callsViewsScopesClosesAndCollectionsInAnyOrderLeaveEveryPointerValid() {
        assertThat(bench.run(scene("mixed", "-Dseed=" + Long.getLong("memory.seed", 27))))
                .containsExactly("22");
    }

    @Test
    void onlyTheBytesThatCWasGivenComeBack() {
        assertThat(bench.runOnce(scene("slices"))).containsExactly("5 7 7 6 true");
    }

    @Test
    void aVariableKeepsWhatIsStoredInIt() {
        assertThat(bench.runOnce(scene("variable"))).containsExactly("a text that only the variable has");
    }

    @Test
    void aBufferKeepsTheStructThatItShows() {
        assertThat(bench.run(scene("buffers"))).containsExactly("7 7 7 7 7 true");
    }

    @Test
    void aFormatInALibrarysOwnLanguageIsNotHeldToPrintfs() {
        assertThat(bench.runOnce(scene("formats"))).containsExactly("ok Argument ok Argument");
    }

    @Test
    void aPointerThatIsFilledAgainLetsGoOfItsEarlierCopy() {
        assertThat(bench.runOnce(scene("reuse", "-Xmx32m"))).containsExactly("5000 5000");
    }

    @Test
    void textWithAZeroNeedsALength() {
        assertThat(bench.runOnce(scene("zeros")))
                .containsExactly("Argument ok Argument ok Argument Argument ok Argument");
    }

    @Test
    void noTemporaryCopyGoesWhereCKeepsIt() {
        assertThat(bench.runOnce(scene("kept")))
                .containsExactly(
                        "Argument Argument Argument ok ok ok",
                        "Argument ok Argument ok ok",
                        "mem_keep_unless keeps text unless flags has MEM_COPY, and a String lasts only for the call. Pass a"
                                + " Pointer or a direct ByteBuffer, and keep it for as long as C does.");
    }

    @Test
    void aRuleThatNamesNoPointerOfItsFunctionIsAnError(@TempDir Path other) throws IOException {
        BindingsBench wrong = new BindingsBench(other);
        wrong.library(
                "wrong",
                "void f(char *text, int n);",
                "void f(char *text, int n) {}",
                "{\"keeps\": [{\"functions\": [\"f\"], \"parameters\": [2]}]}");
        assertThat(Workspace.failure(ErrorKind.INVALID_MANIFEST, wrong::bind)).contains("bindings.keeps", "int n");
    }

    @Test
    void aHandleIsFreedExactlyOnce() {
        assertThat(bench.runOnce(scene("handles"))).containsExactly("5 1 0 State", "4 0", "State 1", "0", "State", "0");
    }

    @Test
    void aStructsLayoutCanBeAskedForBeforeItsPortIsUsed() {
        assertThat(bench.runOnce(scene("sizeFirst"))).containsExactly("48 8");
    }

    @Test
    void leafCallsDoNotKeepTheCollectorFromOtherThreads() {
        List<String> words =
                new ArrayList<>(scene("starving", "-Xmx64m", "-XX:+UseG1GC").arguments());
        // With that check the JVM copies what it is asked to pin.
        words.remove("-Xcheck:jni");
        assertThat(bench.runOnce(Command.of(words))).containsExactly("true 0");
    }

    @Test
    void aClosedArenaThrowsAndErrnoFollowsAVirtualThread() {
        assertThat(bench.runOnce(
                        CallPath.JNI_THEN_FOREIGN.of(scene("newerJdk", "-Djdk.virtualThreadScheduler.parallelism=8"))))
                .containsExactly("ok State", "true 0");
    }

    private static Command scene(String name, String... options) {
        List<String> words = new ArrayList<>(bench.java(List.of(classes), "MemoryScenes", name));
        words.remove("-XX:+UseSerialGC");
        words.addAll(1, List.of(options));
        return Command.of(words).env("MALLOC_PERTURB_", "165").env("GLIBC_TUNABLES", "glibc.malloc.tcache_count=0");
    }
}
