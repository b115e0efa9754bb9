package dev.nativeports.probe;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.format.scan.HeaderMacros;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TextFilesTest {
    private static final String HEADER = """
            /* #define A 1
            #define A 2 */
            // #define A 3 \\
            #define A 4
            #if 0
            #ifdef X
            #define A 5
            #else
            #define A 6
            #endif
            #else
              #  define A /* seven */ (7U) // really
            #endif
            const char *s = "/*"; char q = '"';
            #define B \\
               A
            #define C "4.0.2"
            #define D(x) 1
            #define E 0x10
            #define LOOP LOOP
            #define GONE 1
            #undef GONE
            """;

    private static final String PC = """
            # comment
            prefix=/opt/my libs
            libdir=${prefix}/lib # comment
            Version: 1.2
            Requires: a >= 1.0, b c>=2
            Libs: -L${libdir} -l x \\
               -L"/quoted dir" -L${pcfiledir}/..
            CFLAGS: -isystem /a\\ b -DTEXT='"t"'
            """;

    @ParameterizedTest
    @ValueSource(strings = {"\n", "\r\n"})
    void macrosAreReadFromCodeAndNotFromComments(String lineEnd) {
        HeaderMacros macros = new HeaderMacros(HEADER.replace("\n", lineEnd));

        assertThat(Stream.of("A", "B", "C", "D", "E", "LOOP", "GONE")
                        .map(name -> macros.value(name).orElse("-")))
                .containsExactly("7", "7", "4.0.2", "-", "16", "LOOP", "-");
    }

    @Test
    void aPkgConfigFileIsReadWithItsVariablesAndQuoting() {
        PcFile pc = PcFile.parse(Path.of("/p q/pkgconfig/x.pc"), PC);

        assertThat(pc.version()).contains("1.2");
        assertThat(pc.packages("requires")).containsExactly("a", "b", "c");
        assertThat(pc.folders("libs", "-L"))
                .containsExactly(Path.of("/opt/my libs/lib"), Path.of("/quoted dir"), Path.of("/p q"));
        assertThat(pc.values("libs", "-l")).containsExactly("x");
        assertThat(pc.flags("cflags")).containsExactly("-I/a b", "-DTEXT=\"t\"");
    }

    @Test
    void variablesThatDoubleEachOtherDoNotFillTheMemory() {
        PcFile pc = PcFile.parse(Path.of("/x.pc"), "v=xx\n" + "v=${v}${v}\n".repeat(200) + "Version: 3\nLibs: -l${v}z");

        assertThat(pc.version()).contains("3");
        assertThat(pc.values("libs", "-l")).containsExactly("z");
    }

    @Test
    @Timeout(120)
    void mutatedTextAlwaysGivesAResult() {
        Random random = new Random(3);
        Set<String> results = new HashSet<>();
        for (int round = 0; round < 5000; round++) {
            results.add(new HeaderMacros(mutated(HEADER, random)).value("B").orElse("none"));
            PcFile pc = PcFile.parse(Path.of("/x.pc"), mutated(PC, random));
            results.add(pc.folders("libs", "-L").size() + " folders");
            results.addAll(pc.packages("requires"));
        }

        assertThat(results).contains("7", "none", "3 folders", "0 folders");
    }

    private static String mutated(String original, Random random) {
        String alphabet = "\"'\\/*#${}()\n\0 =:0x9";
        StringBuilder text = new StringBuilder(original);
        for (int changes = 1 + random.nextInt(5); changes > 0; changes--) {
            int at = random.nextInt(text.length());
            text.replace(
                    at, at + random.nextInt(4), String.valueOf(alphabet.charAt(random.nextInt(alphabet.length()))));
        }
        return text.toString();
    }
}
