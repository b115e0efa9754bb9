package dev.nativeports.format.c;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TranslationUnitTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            int (*(*x)(int, char))[3];                                       | int (*(*x)(int, char))[3]
            void (*x(int n, void (*)(int)))(int);                            | void (*x(int n, void (*)(int)))(int)
            char const *const *volatile __restrict x[2][N + 1];              | const char *const *x[2][N + 1]
            long unsigned int long x, y;                                     | unsigned long long x
            typedef int t; t x(t t, t (*)(t), t (f)(void));                  | t x(t t, t (*)(t), t f(void))
            extern __attribute__((a(1))) int *__attribute__((b)) (x)(void) __attribute__((c)); | int *x(void)
            __declspec(dllimport) unsigned __int64 (__cdecl *x)(int, ...);   | unsigned long long (*x)(int, ...)
            int y(double); __typeof__(y) x;                                  | int x(double)
            unsigned _BitInt(7) x(_BitInt(100) n);                           | unsigned _BitInt(7) x(_BitInt(100) n)
            unsigned x(int n __attribute__((mode(HI)))) __asm__("y");        | unsigned int x(short n)
            _Atomic(long) x = { 1, (2, 3) };                                 | long x
            enum e : char { A = sizeof(struct { int i; }), B __attribute__((d)), } x; | enum e x
            int x(); int x(short s) { if (s) { return '}'; } return 0; }     | int x(short s)
            _Static_assert(1, "a;"); __asm__(".b"); ; [[nodiscard]] float _Complex x(void); | float _Complex x(void)
            """)
    void declarationsAreRead(String text, String expected) {
        TranslationUnit unit = TranslationUnit.parse(text);

        assertThat(unit.problems()).isEmpty();
        assertThat(unit.declarations().get("x").type().declare("x")).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            int x(char *) __attribute__((__nonnull__(1), access(read_only, 1), warn_unused_result)); | ''
            [[gnu::cold, nodiscard("why")]] __declspec(dllimport noreturn) int __cdecl x(void); | ''
            int x(void) __attribute__((nothrow, brand_new(deprecated)));     | brand_new
            [[clang::preserve_most]] int x(void);                            | preserve_most
            int __vectorcall x(void);                                        | vectorcall
            int x(void); int x(void) __attribute__((regparm(2)));            | regparm
            extern _Atomic(int) x;                                           | _Atomic
            ~pragma GCC diagnostic push@ ~pragma pack(1)@ int x(void);       | ''
            ~pragma GCC novelty@ int x(void);                                | '#pragma GCC novelty'
            ~ 1 "a.h"@ ~pragma novelty@ ~ 1 "b.h"@ int x(void);              | ''
            ~pragma clang attribute push (__attribute__((ms_abi)), apply_to = function)@ int x(void); | ms_abi
            ~pragma clang attribute a.push ([[gnu::ms_abi]], apply_to = function)@ ~pragma clang attribute a.pop@ int x(void); | ''
            """)
    void onlyWhatIsKnownToBeHarmlessIsPassedOver(String text, String unusual) {
        TranslationUnit unit = TranslationUnit.parse(text.replace('~', '#').replace('@', '\n'));

        assertThat(unit.problems()).isEmpty();
        assertThat(String.join(" ", unit.declarations().get("x").attributes().unusual()))
                .isEqualTo(unusual);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "int x(int * __ptr32);",
                "int x(void (^block)(void));",
                "extern int __attribute__((address_space(256))) *x;",
                "extern int *x __attribute__((mode(SI)));",
                "void x(void *__ptrauth(1, 1, 0) p);"
            })
    void whatIsNoPlainAddressIsReported(String text) {
        TranslationUnit unit = TranslationUnit.parse(text);

        assertThat(unit.declarations()).isEmpty();
        assertThat(unit.problems())
                .singleElement()
                .matches(problem -> problem.name().equals("x") && problem.fault() == TranslationUnit.Fault.UNSUPPORTED);
    }

    @Test
    void macrosArePoppedWhereThePreprocessorLeavesThePragmas() {
        TranslationUnit unit = TranslationUnit.parse("""
                #define WIDTH 8
                #pragma push_macro("WIDTH")
                #pragma push_macro("PASSING")
                #undef WIDTH
                #define PASSING 1
                #pragma pop_macro("WIDTH")
                #pragma pop_macro("PASSING")
                """);

        assertThat(unit.macros().values()).map(Macro::body).containsExactly("8");
    }

    @Test
    void aBadDeclarationIsReportedWithItsPlaceAndTheNextIsRead() {
        TranslationUnit unit = TranslationUnit.parse("""
                # 7 "caf\\303\\251 \\\\.h" 1 3
                #define GONE 1
                unknown first(int a) { return 1; }
                #undef GONE
                #define KEPT(a, b) a
                int second(void);
                """);

        assertThat(unit.problems())
                .containsExactly(new TranslationUnit.Problem(
                        "first",
                        TranslationUnit.Fault.UNKNOWN_TYPE,
                        "'unknown' is not a type",
                        new Origin("caf\u00e9 \\.h", 8)));
        assertThat(unit.declarations()).containsOnlyKeys("second");
        assertThat(unit.macros()).containsOnlyKeys("KEPT");
    }

    @ParameterizedTest
    @ValueSource(strings = {"(", "*", "[1]", "(int (*)", "struct {", "__typeof__(", "const "})
    void deepNestingIsRefused(String part) {
        String text = (part.equals("[1]") ? "int x" : "int ") + part.repeat(50_000)
                + (part.equals("const ") ? "" : " y") + ";";

        assertThat(TranslationUnit.parse(text).declarations()).isEmpty();
    }

    @Test
    void mutatedHeadersGiveAResultAndNeverACrashOrAHang() throws IOException {
        String original = Files.readString(Path.of("src/test/resources/dev/nativeports/bind/sample/sample.h"))
                .replaceAll("(?s)/\\*.*?\\*/", "");
        String header =
                "typedef int bool, size_t, int8_t, uint8_t, int32_t, uint64_t, va_list;\n# 1 \"sample.h\"\n" + original;
        assertThat(TranslationUnit.parse(header).problems()).isEmpty();
        List<String> pieces = List.of(
                "(",
                ")",
                "{",
                "}",
                "[",
                "]",
                ";",
                ",",
                "*",
                "\"",
                "'",
                "\\",
                "\n#",
                "\n# 99999999999 \"",
                "...",
                ":",
                " struct ",
                " enum ",
                " typedef ",
                " __attribute__",
                " __asm__",
                " __typeof__",
                " sample_record ",
                "\\U0011ffff",
                "\0",
                "\ud800");
        Random random = new Random(8);

        // The limit only turns a hang into a failure.
        int refused = assertTimeoutPreemptively(Duration.ofMinutes(5), () -> {
            int count = 0;
            for (int round = 0; round < 3000; round++) {
                StringBuilder text = new StringBuilder(header);
                for (int edits = 1 + random.nextInt(8); edits > 0; edits--) {
                    int at = random.nextInt(text.length());
                    int from = random.nextInt(text.length());
                    String copied = text.substring(from, Math.min(text.length(), from + random.nextInt(60)));
                    text.replace(
                            at,
                            at + random.nextInt(12),
                            random.nextBoolean() ? copied : pieces.get(random.nextInt(pieces.size())));
                }
                TranslationUnit unit = TranslationUnit.parse(text.toString());
                unit.declarations()
                        .values()
                        .forEach(declaration ->
                                assertThat(declaration.type().declare("x")).contains("x"));
                assertThat(unit.problems())
                        .allMatch(problem ->
                                !problem.name().isEmpty() && !problem.message().isEmpty());
                count += unit.problems().isEmpty() ? 0 : 1;
            }
            return count;
        });

        assertThat(refused).isBetween(1000, 2999);
    }
}
