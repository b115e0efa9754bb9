package dev.nativeports.bind;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.bind.api.Bindings;
import dev.nativeports.process.Command;
import dev.nativeports.store.Trees;
import dev.nativeports.testing.NotQuick;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The classes of a C++ library. It and the generated layer are compiled with AddressSanitizer, and each scene must end with every
 * object destroyed.
 */
@NotQuick("it fetches libclang, and compiles C++")
class CppClassesTest {
    @TempDir
    static Path folder;

    private static BindingsBench bench;
    private static Path classes;
    private static String sanitizer;

    @BeforeAll
    static void bind() throws IOException {
        bench = new BindingsBench(folder).with(sanitizing("gcc"), sanitizing("g++"));
        sanitizer = Path.of(bench.runOnce(Command.of("g++", "-print-file-name=libasan.so"))
                                .get(0))
                        .toRealPath() + " libstdc++.so.6";
        bench.cppLibrary(
                "zoo",
                Files.readString(BindingsBench.resource("cpp/zoo.hpp")),
                Files.readString(BindingsBench.resource("cpp/zoo.cpp")),
                ", \"templates\": [\"zoo::Box<double>\", \"zoo::width<short>\", \"zoo::nothing<int>\"]");
        bench.cppLibrary(
                "aviary",
                Files.readString(BindingsBench.resource("cpp/aviary.hpp")),
                "",
                ", \"skip\": [\"aviary::unw*\"]");
        Trees.write(folder.resolve("prefix-of-farm/lib/pkgconfig/farm.pc"), """
Name: farm
Description: It asks for a later standard.
Version: 1
Cflags: -I${pcfiledir}/../../include -std=c++20
Libs: -L${pcfiledir}/.. -lfarm
""");
        bench.cppLibrary(
                "farm",
                Files.readString(BindingsBench.resource("cpp/farm.hpp")),
                "",
                ", \"templates\": [\"farm::Crate<int>::as<short>\", \"farm::Mill::Spare\", \"farm::fill<std::deque<int>>\"]");
        bench.classes("Scenes");
        bench.classes("FarmScenes");
        classes = bench.classes("ZooScenes");
    }

    @Test
    void numbersTextEnumsContainersAndStreamsCross() {
        assertThat(scene("values"))
                .containsExactly(
                        "8 the zoo 2.5 5 2 10 LARGE 2",
                        "4 PLANTS NativeException=9 is no constant of Diet",
                        "[0.5, 2.0] [2, 1] IllegalArgumentException=the array in C++ has 2 elements, not 3",
                        "{a=[(7, 1)], bb=[(7, 2)]} {c=[(-1, 1)]} 1=k",
                        "abNULL [0, -1, -61, -92, 99] true",
                        "true true [k!] [[-2, 33]] [first, after 1, after 2] [MEAT]",
                        "[2.0, 4.0] [6] IllegalArgumentException=calls has 0 elements, and C++ needs 1 PT2.005S 2,23,");
    }

    @Test
    void membersAndOperatorsBecomeMethods() {
        assertThat(scene("members"))
                .containsExactly(
                        "1 9 5 seven!! [3.0, 4.0] [t] kept IllegalArgumentException=the text and its final zero do not fit into the array",
                        "(2, 9) 20 true false true false",
                        "[(1, 0), (2, 0), (3, 0)] 1",
                        "(30, 4) false c",
                        "[(10, 2), (30, 4)] (5, 0) closed IllegalStateException=C++ has given this Point as const, and the call may change it. Use a copy.");
    }

    @Test
    void everyBaseIsAtItsOwnAddress() {
        assertThat(scene("bases")).containsExactly("the rex says woof woof on 4 30.0 the rex the rex", "8 2 3 2 null");
    }

    @Test
    void theUsualOverloadKeepsItsNameWhereverItIsDeclared() {
        assertThat(scene("overloads"))
                .containsExactly(
                        "int unsigned string reference pointer move IllegalStateException=this Point was moved to C++",
                        "1b5 1x5 1x20 int unsigned",
                        "(4, 0) [(5, 0)]",
                        "mutable const");
    }

    @Test
    void templatesHaveTheInstancesThatAreNamedListedOrCompile() {
        assertThat(scene("templates"))
                .containsExactly(
                        "8 abab 2 3.0", "2 2.5 true 2 b 8 2 4 5", "true [put] [4] 1970-01-01T23:59:59.999Z 9 4");
    }

    @Test
    void whateverCppThrowsBecomesAnException() {
        assertThat(scene("exceptions"))
                .containsExactly(
                        "std::out_of_range=too faer 0",
                        "zoo::Exception=own 0",
                        "zoo::Exception=typed 0",
                        "zoo::OddError=odd 0",
                        "const char*=plain 0",
                        "double= 0",
                        "true NullPointerException=all");
    }

    @Test
    void cppCallsTheMethodsOfAJavaSubclass() {
        assertThat(scene("overriding"))
                .containsExactly(
                        "the cat says meow23 on 4 7",
                        "THE REX says <woof <woof>> on 4 8 ate(2, 3) 2 4",
                        "IllegalStateException=X must override sound(int), which Animal has as pure virtual");
    }

    @Test
    void anExceptionOfJavasReachesTheCallerWithTheDestructorsRun() {
        assertThat(scene("javaExceptions"))
                .containsExactly(
                        "7 NumberFormatException=For input string: \"beware\" 2",
                        "IllegalStateException=own IllegalStateException=own 2",
                        "-1 2",
                        "uncaught true",
                        "(8, 9)",
                        "3 ArithmeticException=/ by zero IllegalStateException=this Point was lent to a callback that has returned; keep a copy");
    }

    @Test
    void aClosedOrMovedObjectThrowsAndSoDoesWhatWasBorrowedFromIt() {
        assertThat(scene("ownership"))
                .containsExactly(
                        "NullPointerException=where 3",
                        "IllegalStateException=this Dog was moved to C++ IllegalArgumentException=C++ takes this Animal over, and it is only borrowed. If it is yours, call owned(). 2",
                        "1 null",
                        "IllegalStateException=this Point is part of another object; keep a copy true 9 3",
                        "IllegalStateException=this Cage was closed IllegalStateException=this Point belongs to a Cage that was closed"
                                + " IllegalStateException=this Slice belongs to a Cage that was closed true 4 1",
                        "0");
    }

    @Test
    void aSharedObjectEndsWithItsLastOwner() {
        assertThat(scene("sharing"))
                .containsExactly(
                        "woof 3 1 IllegalArgumentException=C++ cannot take this Animal over: a shared_ptr owns it",
                        "3 true",
                        "meow13;",
                        "2 IllegalStateException=this Animal was closed or deleted");
    }

    @Test
    void whatCppHoldsOrJavaBorrowsOutlivesACollection() {
        assertThat(scene("holding"))
                .containsExactly(
                        "a name that is not short another name that is not short cdefghijklmnopqrstuvwxyz",
                        "meow13;meow13;meow13;woof;meow13 4 6.0 (5, 6) eware 8 ome text that is not short true");
    }

    @Test
    void underPressureEachObjectIsDestroyedOnce() {
        assertThat(scene("pressure")).containsExactly("true true");
    }

    @Test
    void aBufferGoesWithItsLengthAndAStreamLosesNothing() {
        assertThat(scene("buffers"))
                .containsExactly(
                        "[97, 0, 98] 11",
                        "[120] 11",
                        "6 IllegalArgumentException=bytes has 2 elements, and C++ needs 9 IllegalArgumentException=all has 1 elements, and C++ needs 2",
                        "one two 6 four five",
                        "2 std::domain_error=this const char* is a marker, and points to no text true",
                        "2 IllegalStateException=this Ticket was moved to C++ true");
    }

    @Test
    void whatAnObjectPointsToStaysWithItsCopiesAndAnOverrideHasItsBasesName() {
        assertThat(scene("copies"))
                .containsExactly("std::invalid_argument=none", "true true true (4, 0) true", "9 false", "1 175 2 3 6");
        assertThat(scene("sharedFromCpp")).containsExactly("true");
    }

    @Test
    void aCallbackKeepsItsConstnessAndDestroysNothingUnderARunningCall() {
        assertThat(scene("reentry"))
                .containsExactly("mutable! const!", "2 1 IllegalStateException=this Bell was closed", "1 0", "20100");
    }

    @Test
    void textThatIsNotUtf8IsNeverLostFromAContainer() {
        String refusal = "IllegalStateException=C++ has given 2 keys, of which Java can tell only 1 apart";
        assertThat(scene("rawText")).containsExactly(refusal + " " + refusal, "[[-1], [-2]] [-1] 2");
    }

    @Test
    void aNamesakeHidesNoStructMemberOrOperator() {
        assertThat(scene("namesakes")).containsExactly("11 1.0 2 3");
    }

    @Test
    void onlyWhatClangAcceptsAndTheCompilerRefusesCostsAFurtherRound() throws IOException {
        assertThat(Files.readAllLines(folder.resolve("layers.txt")))
                .contains("0")
                // One for aviary's template, and one for farm's constants.
                .filteredOn("1"::equals)
                .hasSize(2);
        assertThat(bench.bind().get("aviary").skipped())
                .map(Bindings.Skipped::name)
                .contains("template aviary::onlyForClang(T)");
    }

    @Test
    void aListenerAndItsDataStayAndAVisitorDoesNot() {
        assertThat(scene("FarmScenes", "keeping"))
                .containsExactly("7 true 2.5 3 IllegalStateException=this Hen was closed");
    }

    @Test
    void aCountIsCheckedWhereverItStandsAndARangeIsOneText() {
        assertThat(scene("FarmScenes", "counts"))
                .containsExactly(
                        "2 9 3 3 5",
                        "data has 1 elements, and C++ needs 2",
                        "data has 1 elements, and C++ needs 2147483647",
                        "arg0 has 1 elements, and C++ needs 3",
                        "data has 1 elements, and C++ needs 4",
                        "hens has 1 elements, and C++ needs 5",
                        "out has 16 elements, and C++ needs 32",
                        "[2, 4] true true");
    }

    @Test
    void anOverrideServesEachFunctionOfItsMethodOrIsRefused() {
        assertThat(scene("FarmScenes", "overriding"))
                .containsExactly("2 true null", "UnsupportedOperationException UnsupportedOperationException", "12");
    }

    @Test
    void anExceptionOfCppsPassesThroughJavaUnchanged() {
        assertThat(scene("FarmScenes", "exceptions"))
                .containsExactly(
                        "Oops oops", "the job has failed NumberFormatException", "true", "null null", "12 oops");
    }

    @Test
    void eachPublicNameIsBoundOrReported() {
        assertThat(scene("FarmScenes", "names"))
                .containsExactly(
                        "4 8 4.0 4 2", "5 6 8", "1 2 3 [-119, 80, 78, 71] mutable const", "8 true 12 40 6 1%s%n");
        assertThat(bench.bind().get("farm").skipped())
                .map(Bindings.Skipped::name)
                .contains(
                        "farm::spanned(std::span<int>)",
                        "template farm::Unused",
                        "template farm::dozen",
                        "template farm::Crate: friend weigh(const Crate<T> &, U)",
                        "overriding farm::Cow::id() in farm::Hybrid");
    }

    @Test
    void aPrivateOrUnnamedTypeServesWhereTheApiHasIt() {
        assertThat(scene("FarmScenes", "privateTypes")).containsExactly("14 7 0 2");
    }

    @Test
    void aCopyLosesNoWriteAndNoKeyAndNothingIsMovedUnderACall() {
        assertThat(scene("FarmScenes", "copies"))
                .containsExactly(
                        "20 [1, 2] IllegalArgumentException=arg1 is also an earlier argument, and C++ changes both. Pass two.",
                        "13",
                        "IllegalStateException=C++ cannot take this Hen over while a call that has it is running 3",
                        "3 9 IllegalArgumentException=an array needs at least one element",
                        "IllegalStateException=this Hen belongs to a Hen that was closed");
        assertThat(bench.bind().get("farm").skipped())
                .map(Bindings.Skipped::name)
                .contains("farm::Tally::setMarks(std::vector<int> *)");
    }

    @Test
    void aConstantThatDependsOnTheCompilerIsNotBoundWithClangsValue() throws IOException {
        Bindings farm = bench.bind().get("farm");

        assertThat(farm.skipped())
                .filteredOn(each -> each.reason().contains("its value depends on the compiler"))
                .map(Bindings.Skipped::name)
                .containsExactlyInAnyOrder("FARM_COMPILER", "farm::STALLS", "farm::LARGE");
        assertThat(farm.sources().resolve("nativeports/farm/cpp/Functions.java"))
                .content()
                .contains("SMALL")
                .doesNotContain("FARM_COMPILER", "STALLS", "LARGE");
    }

    @Test
    void aPortExtendsAndPassesTheClassesOfAnother() {
        assertThat(scene("twoPorts")).containsExactly("hello;2 (1, 4) 8 IllegalStateException=no legs false");
    }

    @Test
    void whatDoesNotCompileOrLinkLosesOnlyItself() {
        Bindings bindings = bench.bind().get("zoo");
        Map<String, String> reasons =
                bindings.skipped().stream().collect(Collectors.toMap(Bindings.Skipped::name, Bindings.Skipped::reason));

        assertThat(reasons.keySet())
                .containsExactlyInAnyOrder(
                        "zoo::notExported(int)",
                        "zoo::callsNotExported()",
                        "zoo::needsOnlyDeclared()",
                        "template zoo::onlyDeclared(T *)",
                        "template zoo::Real",
                        "template zoo::Typed",
                        "template zoo::operator%(const Real<T> &, T)",
                        "ZOO_MAGIC",
                        "template zoo::Row<2>::third() const",
                        "template zoo::Row<2>::alsoThird() const",
                        "zoo::Hoard::all",
                        "zoo::Output::Output(std::vector<zoo::Point> &)",
                        "zoo::format(const char *)",
                        "template zoo::Box<int>::length() const",
                        "template zoo::Box<double>::length() const",
                        "bindings.templates: zoo::nothing<int>");
        assertThat(reasons.get("zoo::notExported(int)")).isEqualTo("the library does not export it");
        assertThat(reasons.get("zoo::callsNotExported()"))
                .isEqualTo("the library does not export zoo::notExported(int)");
        assertThat(reasons.get("template zoo::Box<int>::length() const")).contains("does not compile", "const int");
        assertThat(reasons.get("template zoo::Row<2>::alsoThird() const")).contains("it is too short");
        assertThat(reasons.get("zoo::needsOnlyDeclared()")).contains("does not export", "onlyDeclared");
        assertThat(bindings.unmatched()).map(Bindings.Unmatched::entry).containsExactly("zoo::nothing<int>");
    }

    @Test
    void javadocHasTheHeadersComments() throws IOException {
        Path sources = bench.bind().get("zoo").sources().resolve("nativeports/zoo/cpp");

        assertThat(sources.resolve("Animal.java")).content().contains("Something that lives in a cage.");
        assertThat(sources.resolve("Functions.java"))
                .content()
                .contains("How many objects of any counted class there are.");
        assertThat(sources.resolve("detail")).doesNotExist();
    }

    /** A compiler that instruments the libraries and the generated layer, and nothing else that the build makes. It notes how each layer fared. */
    private static String sanitizing(String compiler) throws IOException {
        Path script =
                Files.writeString(folder.resolve(compiler), """
                #!/bin/sh
                case "$*" in *source.cpp*|*natives.cpp*|*layer-*) set -- -fsanitize=address "$@" ;; esac
                %s "$@"
                status=$?
                case "$*" in *" -c "*layer-*) echo $status >> '%s' ;; esac
                exit $status
                """.formatted(compiler, folder.resolve("layers.txt")));
        assertThat(script.toFile().setExecutable(true)).isTrue();
        return script.toString();
    }

    private static List<String> scene(String name) {
        return scene("ZooScenes", name);
    }

    /** The JVM has its own use for the signals of faults, and frees little when it ends. */
    private static List<String> scene(String program, String name) {
        return bench.runOnce(Command.of(bench.java(List.of(classes), program, name))
                .env("LD_PRELOAD", sanitizer)
                .env(
                        "ASAN_OPTIONS",
                        "handle_segv=0:handle_sigfpe=0:handle_sigbus=0:detect_leaks=0:allow_user_segv_handler=1"));
    }
}
