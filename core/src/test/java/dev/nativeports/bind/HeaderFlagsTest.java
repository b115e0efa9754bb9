package dev.nativeports.bind;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nativeports.port.Requests;
import dev.nativeports.process.Command;
import dev.nativeports.store.Trees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The bindings see a header as a C program does that uses the library's flags. */
class HeaderFlagsTest {
    private static final String HEADER = """
            #ifndef DEMO_SLOTS
            #define DEMO_SLOTS 1
            #endif
            typedef enum { DEMO_A, DEMO_B } demo_kind;
            typedef struct {
                char first;
                demo_kind kind;
                int slots[DEMO_SLOTS];
                long double real;
            #ifdef DEMO_EXTRA
                char extra[100];
            #endif
            #if __STDC_VERSION__ < 201112L
                char old[1000];
            #endif
            } demo_box;
            typedef void (*demo_action)(demo_box box);
            int demo_size(void), demo_char(char c);
            double demo_half(long double value);
            """;

    private static final String SOURCE = HEADER + """
            int demo_size(void) { return sizeof(demo_box); }
            int demo_char(char c) { return c == (char)200; }
            double demo_half(long double value) { return value / 2; }
            """;

    @TempDir
    Path folder;

    private DemoLibrary library(String flags, String... options) throws IOException {
        Trees.write(folder.resolve("demo/include/forced.h"), "#define DEMO_SLOTS 6\n");
        DemoLibrary demo = DemoLibrary.in(folder.resolve("demo"), "demo", "1", HEADER, SOURCE, options);
        Path pc = demo.prefix().resolve("lib/pkgconfig/demo.pc");
        Files.writeString(pc, Files.readString(pc).replace("Cflags:", "Cflags: " + flags));
        return demo;
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            -include ${prefix}/include/forced.h -fshort-enums -DDEMO_EXTRA -U DEMO_EXTRA -std=c89 -Wall | -DDEMO_SLOTS=6 -fshort-enums -std=c89
            --imacros=forced.h | -DDEMO_SLOTS=6
            -UDEMO_EXTRA -DDEMO_EXTRA -fpack-struct -funsigned-char -mlong-double-64 -std=c++17 | -DDEMO_EXTRA -fpack-struct -funsigned-char -mlong-double-64
            """)
    void thoseOfPkgConfigApply(String stated, String built) throws IOException {
        BindingsBench bench = new BindingsBench(folder);
        library(stated, built.split(" ")).addTo(bench);
        Path classes = bench.classesWith(
                "Flags", "say(new demo_box().sizeof() - demo_size()); say(demo_char((byte) 200)); say(demo_half(3));");

        assertThat(bench.run(Command.of(bench.java(List.of(classes), "Flags")))).containsExactly("0", "1", "1.5");
    }

    @Test
    void aFolderIsBoundWithWhatItsSourcesAndFlagsMakeOfItsHeader() throws IOException {
        Trees.write(folder.resolve("geo/geo.h"), """
                #ifndef MOST
                #define MOST 10
                #endif
                enum kind { ROUND, SQUARE };
                struct shape {
                    enum kind kind, other;
                #ifdef WIDE
                    long long id;
                #else
                    int id;
                #endif
                };
                void fill(struct shape *shape);
                """);
        Trees.write(folder.resolve("geo/geo_private.h"), "#define WIDE\n#include \"geo.h\"\n");
        Trees.write(folder.resolve("geo/geo.c"), """
                #define MOST 20
                #include "geo_private.h"
                void fill(struct shape *shape) { shape->kind = shape->other = SQUARE; shape->id = 1LL << 40; }
                """);
        Trees.write(
                folder.resolve("geo/Makefile"),
                "all:\n\t$(CC) -fshort-enums -fpack-struct -shared geo.c -o libgeo.so\n");
        BindingsBench built = new BindingsBench(folder);
        built.build().requests = Requests.parseList("folder:geo");
        built.ports().add(built.build().install("geo"));
        Path classes = built.classesWith("Shapes", """
                shape one = new shape();
                fill(one);
                say(one.sizeof() + " " + one.kind() + " " + one.other() + " " + one.id() + " " + MOST);""");

        assertThat(built.runOnce(Command.of(built.java(List.of(classes), "Shapes"))))
                .containsExactly("10 1 1 1099511627776 20");
    }

    @Test
    void aForcedHeaderIsPartOfTheCacheKey() throws IOException {
        BindingsBench bench = new BindingsBench(folder);
        library("-include forced.h").addTo(bench);
        String before = bench.bind().get("demo").id();

        Trees.write(folder.resolve("demo/include/forced.h"), "#define DEMO_SLOTS 7\n");

        assertThat(bench.bind().get("demo").id()).isNotEqualTo(before);
    }

    @Test
    void anotherCallingConventionIsRefused() throws IOException {
        BindingsBench bench = new BindingsBench(folder);
        library("-mabi=ms").addTo(bench);

        assertThatThrownBy(bench::bind).hasMessageContaining("another calling convention");
    }
}
