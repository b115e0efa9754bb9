package dev.nativeports.bind;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.bind.api.Bindings;
import dev.nativeports.process.Command;
import dev.nativeports.store.Trees;
import dev.nativeports.testing.NotQuick;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs a library that has every convention which a rule can state. It counts its allocations, and each scene must end with none. */
@NotQuick("it compiles bindings and starts JVMs")
class ApiClassTest {
    @TempDir
    static Path folder;

    private static BindingsBench bench;
    private static Path classes;

    @BeforeAll
    static void bind() throws IOException {
        bench = new BindingsBench(folder);
        String header = Files.readString(BindingsBench.resource("shop/shop.h"));
        bench.library(
                "shop",
                header,
                header + Files.readString(BindingsBench.resource("shop/shop.c")),
                Files.readString(BindingsBench.resource("shop/bindings.json")));
        bench.classes("ExactScenes");
        bench.classes("FirstText");
        classes = bench.classes("ApiScenes");
    }

    @Test
    void aFailingStatusHasItsNameAndTheMessageOfTheNearestHandle() {
        assertThat(api("statuses"))
                .containsExactly(
                        "shop_open, -3, SHOP_CLOSED, shop_open failed with SHOP_CLOSED (-3): east is shut",
                        "true, 1, true, true",
                        "shop_cart_next, -3, SHOP_CLOSED, shop_cart_next failed with SHOP_CLOSED (-3): past the end",
                        "shop_cart_free, -4, SHOP_FULL, shop_cart_free failed with SHOP_FULL (-4): no room",
                        "shop_fill, -4, SHOP_FULL, shop_fill failed with SHOP_FULL (-4): no room",
                        "till_ring, 5, TILL_JAMMED, till_ring failed with TILL_JAMMED (5)",
                        "till_ring, 77, 77, till_ring failed with code 77",
                        "6");
    }

    @Test
    void errnoIsTheCodeWhereARuleSaysSo() {
        assertThat(api("errno"))
                .containsExactly(
                        "3, true, 2",
                        "door_open, 2, ENOENT, door_open failed with ENOENT (2): No such file or directory",
                        "door_key, 13, EACCES, door_key failed with EACCES (13): Permission denied",
                        "lock_turn, 11, EAGAIN, lock_turn failed with EAGAIN (11): Resource temporarily unavailable");
    }

    @Test
    void theCallsThatRulesAddLeaveErrnoAlone() {
        assertThat(api("furtherCalls"))
                .containsExactly(
                        "ok, ERANGE",
                        "ok, EINTR",
                        "lamp_switch, EIO",
                        "ok, EDOM",
                        "scale_weigh, EDOM",
                        "ok, EPERM",
                        "fuse_blow, EPERM",
                        "shop_line_new, ENOSPC");
    }

    @Test
    void aFailureCanBeToldByAFunctionAParameterAnObjectOrAMember() {
        assertThat(api("otherSigns"))
                .containsExactly(
                        "5, 12",
                        "lamp_switch, 42, 42, lamp_switch failed with code 42: fuse 42",
                        "scale_weigh, -2, -2, scale_weigh failed with code -2",
                        "shop_by_code, 5, TILL_JAMMED, shop_by_code failed with TILL_JAMMED (5)",
                        "shop_audit, 8, 8, shop_audit failed with code 8: the books differ",
                        "shop_sweep, 0, 0, shop_sweep failed: no broom",
                        "shop_set, 9, 9, shop_set failed with code 9: 9 is too much",
                        "shop_line_new, 4, 4, shop_line_new failed with code 4: torn",
                        "shop_line_new, 0, 0, shop_line_new failed: it gave NULL",
                        "shop_parse, 6, TILL_EMPTY, shop_parse failed with TILL_EMPTY (6): smudged",
                        "shop_parse, 0, 0, shop_parse failed: smudged");
    }

    @Test
    void someFailuresAreValues() {
        assertThat(api("exemptions"))
                .containsExactly(
                        "-3, -4, -1, 2, -7",
                        "bolt_slide, -1, -1, bolt_slide failed with code -1",
                        "bell_count, 0, 0, bell_count failed: it gave 0",
                        "queue_put_Result[result=-3, colour=null], 1");
    }

    @Test
    void aFunctionThatFreesCanTakeTheCallsHandle() {
        assertThat(api("contexts"))
                .containsExactly(
                        "nine, 2", "shop_swallow, -4, SHOP_FULL, shop_swallow failed with SHOP_FULL (-4): no room");
    }

    @Test
    void aCallbacksExceptionNeitherLeaksAResultNorFreesAnArgumentTwice() {
        String thrown = "IllegalStateException, from Java";

        assertThat(api("interruptions")).containsExactly(thrown, thrown, thrown, "1");
    }

    @Test
    void aCallbacksExceptionLeaksNoErrorNoStructsContentsAndNoArgumentThatCRefused() {
        assertThat(api("interruptedFailures")).hasSize(5).containsOnly("from Java, 1");
    }

    @Test
    void noStatusIsLostAndNothingOfJavasIsHandedOver() {
        String refused =
                "IllegalArgumentException, C takes over memory of shop_bury and frees it, and this %s is Java's memory. Pass what the library has allocated.";

        assertThat(api("guards"))
                .containsExactly(
                        "mm, 5000000000, 5, tea, null",
                        "[116, 101, 97], null",
                        "safe_crack, 0, 4294967296, safe_crack failed with code 4294967296",
                        "shelf_next, 2, SHOP_DONE, shelf_next failed with SHOP_DONE (2)",
                        refused.formatted("byte[]"),
                        refused.formatted("IntPointer"),
                        "IllegalStateException, this shop_receipt was closed, by close(), by its destructor or at the end of a PointerScope");
    }

    @Test
    void twoThreadsMayCloseOneStruct() {
        assertThat(api("race")).isEmpty();
    }

    @Test
    void outputsAreResultsAndAreFreedWhenAnythingThrows() {
        assertThat(api("outputs"))
                .containsExactly(
                        "shop_numbers_Result[size=1099511627776, real=0.5, truth=true, narrow=SHOP_HUGE, wide=-1, pair=[3, 4]]",
                        "4, 2, SHOP_GREEN, paid, null",
                        "shop_split, 9, 9, shop_split gave 9, which is no constant of shop_colour",
                        "shop_bill, -4, SHOP_FULL, shop_bill failed with SHOP_FULL (-4): no room",
                        "IllegalStateException, from Java");
    }

    @Test
    void anOwnedResultIsFreedOnceWhoeverEndsIt() {
        assertThat(api("ownership"))
                .containsExactly(
                        "shop_keep, -4, SHOP_FULL, shop_keep failed with SHOP_FULL (-4): no room",
                        "5",
                        "1",
                        "shop_open, -3, SHOP_CLOSED, shop_open failed with SHOP_CLOSED (-3): east is shut",
                        "1");
    }

    @Test
    void lengthsComeFromTheArguments() {
        assertThat(api("lengths"))
                .containsExactly(
                        "4, 3, 24, 7, 16, true, 0",
                        "6, 9, 0, 11.0, 4, 23",
                        "3, abc, [0, 0, 9], [97, 0, 98], null",
                        "IllegalArgumentException, numbers of shop_sum has the length 256, and C takes at most 255",
                        "IllegalArgumentException, x and y of shop_dot must have one length, and have 2 and 3",
                        "IllegalArgumentException, data of shop_size_of has no limit, so its length is unknown: set one with limit(), counted in its elements");
    }

    @Test
    void textIsAStringAndOtherBytesAreNot() {
        assertThat(api("texts")).containsExactly("true, null, 4, -1, 12 bytes an, No. 12", "[b]");
    }

    @Test
    void copiesOfEveryLengthAreTheSameOnEveryPath() {
        assertThat(bench.run(Command.of(bench.java(List.of(classes), "ApiScenes", "copies"))))
                .containsExactly(
                        "0, null, [97, 0, 98], null",
                        "IllegalStateException, C has given -1 bytes, which no array holds",
                        "alive, 0");
    }

    @Test
    void aResultThatIsOnlyCopiedStartsNoPointersAndLoadsNoStructs() {
        List<String> command = bench.java(List.of(classes), "FirstText");
        command.add(1, "-verbose:class");

        assertThat(bench.runOnce(Command.of(command)))
                .contains("abc, 97")
                .noneMatch(line -> line.contains("org.bytedeco.javacpp.ClassProperties "))
                .noneMatch(line -> line.matches(".*Shop[$](shop_cart|shop_fault|shop_line|shop_receipt) .*"));
    }

    @Test
    void aFunctionThatGivesTextRefusesAClosedArgument() {
        assertThat(api("closedForText")).singleElement().asString().contains("this shop was closed");
    }

    @Test
    void enumsAreJavasUnlessTheyAreFlagsOrStatuses() {
        assertThat(api("enums"))
                .containsExactly(
                        "SHOP_BLUE, true, 2, SHOP_RED, null, [SHOP_RED, SHOP_GREEN, SHOP_BLUE]",
                        "11, 5, 2, -3",
                        "shop_mix, 7, 7, shop_mix gave 7, which is no constant of shop_colour",
                        "IllegalArgumentException, shop_colour has no constant with the value 7");
    }

    @Test
    void nullnessComesFromRulesAndTheHeader() {
        assertThat(api("nullness"))
                .containsExactly(
                        "shop_describe, [@nativeports.Nullable()], [[]]",
                        "shop_name, [@nativeports.NonNull()], []",
                        "door_key, [@nativeports.NonNull()], [[]]",
                        "shop_sign_text, [], []",
                        "shop_length, [], [[@nativeports.NonNull()]]",
                        "NullPointerException, text of shop_length must not be null");
    }

    @Test
    void aTablesMembersAreFunctionsWithRules() {
        assertThat(api("table"))
                .containsExactly(
                        "4, 8",
                        "OpenNamed, -3, SHOP_CLOSED, OpenNamed failed with SHOP_CLOSED (-3): east is shut",
                        "UnsupportedOperationException, the library's table has no Missing: it may be older than its headers");
    }

    @Test
    void aMillionOwnedResultsAndAMillionExceptionsLeaveMemoryFlat() {
        List<String> command = bench.java(List.of(classes), "ApiScenes", "million");
        command.remove("-Xcheck:jni");
        command.addAll(1, List.of("-Xms32m", "-Xmx32m", "-XX:+AlwaysPreTouch"));

        assertThat(bench.runOnce(Command.of(command))).containsExactly("1000000, flat", "alive, 0");
    }

    @Test
    void aHandleOfAnotherKindIsRefused() {
        assertThat(exact("handles"))
                .containsExactly(
                        "1, 0, 2, 2, 2, 1",
                        "1, 2, 2, 7, 1, 1, true",
                        "Argument, Argument, Argument, Argument",
                        "dog of shop_bark must be a shop_dog, and this is a shop_cat. If the library takes it there, cast it with that class's constructor.",
                        "shop_cat, Argument");
    }

    @Test
    void aFunctionPointerTakesWhatAFunctionDoes() {
        assertThat(exact("pointerCalls")).containsExactly("3, 6, 1, 0, Argument", "0, 1, 13", "Argument, Argument");
    }

    @Test
    void aStructKeepsTheStringsOfItsMembers() {
        assertThat(exact("members"))
                .containsExactly(
                        "5, second, short, in C's memory, fair prices",
                        "null, Argument, Argument, IndexOutOfBounds, short");
    }

    @Test
    void numbersHaveNames() {
        assertThat(exact("names"))
                .containsExactly(
                        "2, SHOP_RED, SHOP_FULL, null", "true, EAGAIN, Resource temporarily unavailable, 9999, true");
    }

    @Test
    void aProgramThatKeepsToTheExactClassLoadsNothingOfTheOthers() {
        List<String> command = bench.java(List.of(classes), "ExactScenes", "pointerCalls");
        command.add(1, "-verbose:class");

        assertThat(bench.runOnce(Command.of(command)))
                .anyMatch(line -> line.contains("nativeports.shop.Shop "))
                .noneMatch(line -> line.matches(
                        ".*(ShopApi|ShopEnums|Checks\\$ |\\.Results |\\.Lengths |NativeException|foreign).*"));
    }

    @Test
    void aMemorySegmentGoesWhereABufferDoes() throws IOException {
        Path source = Files.copy(
                BindingsBench.resource("programs/SegmentScenes.java.txt"), folder.resolve("SegmentScenes.java"));

        assertThat(bench.runOnce(
                        CallPath.JNI_THEN_FOREIGN.of(Command.of(bench.java(List.of(classes), source.toString())))))
                .containsExactly(
                        "3, abc, 3, [0, 97, 98, 99, 0], 3, [0, 6513249, 7]",
                        "4, 65, 0, 8589934592, 1, 2, 6",
                        "Argument, ok, Argument, Argument",
                        "State, State, State, State",
                        "[2, 3], 4, 9, shop, Argument, IndexOutOfBounds");
    }

    @Test
    void aMacroWhoseResultLiesOnItsOwnStackIsSkipped() {
        assertThat(bench.bind().get("shop").skipped())
                .map(Bindings.Skipped::name)
                .containsExactly("shop_explain");
    }

    @Test
    void theGeneratedJavadocIsValid() throws IOException {
        List<String> arguments = new ArrayList<>(List.of(
                "-Xdoclint:all,-missing",
                "-proc:none",
                "-d",
                folder.resolve("doclint").toString()));
        arguments.addAll(bench.java(List.of(classes), "").stream()
                .dropWhile(word -> !word.equals("-cp"))
                .limit(2)
                .toList());
        Trees.files(bench.bind().get("shop").sources()).forEach(file -> arguments.add(file.toString()));
        ByteArrayOutputStream messages = new ByteArrayOutputStream();

        int status =
                ToolProvider.getSystemJavaCompiler().run(null, messages, messages, arguments.toArray(String[]::new));

        assertThat(status).as(messages::toString).isZero();
    }

    private static List<String> api(String scene) {
        return lines("ApiScenes", scene);
    }

    private static List<String> exact(String scene) {
        return lines("ExactScenes", scene);
    }

    private static List<String> lines(String program, String scene) {
        List<String> lines = bench.runOnce(
                Command.of(bench.java(List.of(classes), program, scene)).env("MALLOC_PERTURB_", "165"));
        assertThat(lines).endsWith("alive, 0");
        return lines.subList(0, lines.size() - 1);
    }
}
