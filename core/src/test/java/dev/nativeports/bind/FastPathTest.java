package dev.nativeports.bind;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.bind.api.ShippedRuntime;
import dev.nativeports.process.Command;
import dev.nativeports.process.Commands;
import dev.nativeports.testing.Fixtures;
import dev.nativeports.testing.NotQuick;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What the faster paths must not change, and that they are taken. Nothing here is timed. */
@NotQuick("it needs a JDK 25")
class FastPathTest {
    private static BindingsBench bench;
    private static Path classes;

    @BeforeAll
    static void bind(@TempDir Path folder) throws IOException {
        bench = new BindingsBench(folder);
        String header = Files.readString(BindingsBench.resource("fast/fast.h"));
        String source = header + Files.readString(BindingsBench.resource("fast/fast.c"));
        bench.library("fast", header, source, "{\"leaf\": [\"leaf_*\"]}");
        classes = bench.classes("FastPaths");
    }

    /** With every compiler, and with no check of JNI, which copies what it is asked to pin. */
    private static Command asAUser(String scene, String... options) {
        List<String> words = new ArrayList<>(bench.java(List.of(classes), "FastPaths", scene));
        words.removeIf(word -> word.equals("-Xcheck:jni") || word.startsWith("-XX:Tiered"));
        words.addAll(1, List.of(options));
        return Command.of(words);
    }

    @ParameterizedTest
    @EnumSource
    void aCompiledLoopSeesWhatAnotherThreadWritesToAMember(CallPath path) {
        assertThat(bench.runOnce(path.of(asAUser("polling")))).containsExactly("saw 7");
    }

    @ParameterizedTest
    @EnumSource
    void aStructThatWasUsedOftenIsStillChecked(CallPath path) {
        assertThat(bench.runOnce(path.of(asAUser("checks"))))
                .containsExactly(
                        "IndexOutOfBoundsException IndexOutOfBoundsException IllegalStateException IllegalStateException"
                                + " NullPointerException");
    }

    @ParameterizedTest
    @EnumSource
    void bitfieldsLieWhereCPutsThemAndAreCheckedByTheirOwnBytes(CallPath path) {
        assertThat(bench.runOnce(path.of(asAUser("bits"))))
                .containsExactly(
                        "5 8123456789abcdef 3 1 -1 131070 42 0",
                        "5 8123456789abcdef 3 true -1 131070 0, beside 0",
                        "6edcba00 6 -74566",
                        "5 IndexOutOfBoundsException IndexOutOfBoundsException");
    }

    @ParameterizedTest
    @EnumSource
    void callbacksBehaveAlikeBeforeAndAfterTheChange(CallPath path) {
        boolean stub = path == CallPath.FOREIGN || path == CallPath.JNI_THEN_FOREIGN;

        assertThat(bench.runOnce(path.of(asAUser("callbacks", "-Dstub=" + stub))))
                .containsExactly(
                        "through a stub: " + stub,
                        "the stub's own word for failure: true",
                        "other code's exception stays: 1 1",
                        "C's thread: nativeports callback true",
                        "first of two failures: 1, reported 2, C went on to 3",
                        "after a failure: 6",
                        "a failure on C's thread: reported 3, then 2",
                        "other code's exception still stays: 1 1");
    }

    @ParameterizedTest
    @EnumSource
    void aStackThatOverflowsInACallbackDoesNotEndTheProcess(CallPath path) {
        assertThat(bench.runOnce(path.of(asAUser("overflow", "-Xss400k")))).containsExactly("60 overflows, then 6");
    }

    @Test
    void aFastPathIsTakenOnlyWhenItIsWorthItsStart() {
        String handles = ShippedRuntime.PACKAGE + ".calls.MemoryHandles";
        for (CallPath path : List.of(CallPath.JNI_THEN_UNSAFE, CallPath.JNI_THEN_FOREIGN)) {
            assertThat(loaded(path, "layout")).doesNotContain(handles);
            assertThat(loaded(path, "checks")).contains(handles);
        }
        assertThat(loaded(CallPath.JNI, "checks")).doesNotContain(handles);
    }

    @Test
    void noJdkWarnsOfMoreThanTheLoadingOfALibrary() {
        for (String scene : List.of("checks", "callbacks")) {
            assertThat(warnings(CallPath.UNSAFE, scene)).isEmpty();
            assertThat(warnings(CallPath.FOREIGN, scene, "--enable-native-access=ALL-UNNAMED"))
                    .isEmpty();
            assertThat(warnings(CallPath.FOREIGN, scene))
                    .isNotEmpty()
                    .isEqualTo(warnings(CallPath.JNI_THEN_FOREIGN, "first"));
        }
    }

    @Test
    void aJdkWithoutUnsafeUsesJni() {
        assertThat(bench.runOnce(CallPath.UNSAFE.of(asAUser("polling", "--limit-modules=java.base"))))
                .containsExactly("saw 7");
    }

    @ParameterizedTest
    @EnumSource(names = {"JNI", "FOREIGN"})
    void aFirstCallSpinsNoLambdaAndLoadsNoStructAndNoTable(CallPath path) {
        assertThat(loaded(path, "first"))
                .contains("nativeports.fast.Fast")
                .noneMatch(name -> name.startsWith("nativeports.") && name.contains("$$Lambda"))
                .noneMatch(name -> name.startsWith("nativeports.fast.Fast$"))
                .doesNotContain(ShippedRuntime.PACKAGE + ".Layout", "org.bytedeco.javacpp.ClassProperties");
    }

    @Test
    void javaCppKnowsTheLayoutOfAStructThatNothingHasUsed() {
        assertThat(bench.run(asAUser("layout"))).containsExactly("16 8 16 8 5");
    }

    @Test
    void javaCppKnowsItsOwnSizesBeforeAnyPointerIsUsed() {
        assertThat(bench.run(asAUser("sizes"))).containsExactly("true 8 8 4");
        assertThat(bench.run(asAUser("format"))).containsExactly("7 IllegalArgumentException");
    }

    @Test
    void aLeafFunctionWorksOnTheArrayItself() {
        assertThat(bench.runOnce(CallPath.FOREIGN.of(asAUser("inPlace")))).containsExactly("true true true false");
        assertThat(bench.runOnce(asAUser("inPlace", "-Dnativeports.pinArrays=true")))
                .containsExactly("true true true false");
        // With a copy, C gets no answer however long it waits.
        assertThat(bench.runOnce(asAUser("inPlace", "-Dpatience=500"))).containsExactly("false false false false");
    }

    @Test
    void pinnedArraysGiveWhatCopiesWould() throws IOException {
        assertThat(bench.run(Command.of(bench.java(List.of(classes), "FastPaths", "pinned"))))
                .containsExactly(
                        "kinds: 6 5 6 5 6 294 0",
                        "written: [2.0, 4.0] 9",
                        "results: c 3 null",
                        "text: 3 3",
                        "misuse: IllegalArgumentException IllegalArgumentException, then 6",
                        "errno: 33");
    }

    private static List<String> loaded(CallPath path, String scene) {
        return bench.runOnce(path.of(asAUser(scene, "-Xlog:class+load::none"))).stream()
                .map(line -> line.split(" ", -1)[0])
                .toList();
    }

    private static List<String> warnings(CallPath path, String scene, String... options) {
        Commands.Result result = Fixtures.commands().run(path.of(asAUser(scene, options)));
        assertThat(result.exitCode()).as(result.err()).isZero();
        return result.err().lines().toList();
    }
}
