package dev.nativeports.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.bind.differential.Dialect;
import dev.nativeports.bind.differential.RandomLibrary;
import dev.nativeports.it.harness.Checkout;
import dev.nativeports.it.harness.ForeignJvms;
import dev.nativeports.it.harness.NeedsConda;
import dev.nativeports.it.harness.Project;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Java sees every value of a random library as C does, on arm64 and on Windows. zig builds the C program into the library,
 * and a JVM of that platform starts it. it/README.md says how to run a larger one.
 */
@NeedsConda
class ForeignDifferentialIT {
    private static final int DECLARATIONS = Integer.getInteger("differential.declarations", 150);
    private static final long SEED = Long.getLong("differential.seed", 1);

    private static final String PROCESSOR = """
            #ifdef __x86_64__
            #define FEATURES __builtin_cpu_supports("sse2") && !__builtin_cpu_supports("avx512er")
            __attribute__((target_clones("avx2", "default")))
            #else
            #define FEATURES __builtin_cpu_supports("dotprod") && __builtin_cpu_supports("sve2")
            __attribute__((target_clones("sve2", "default")))
            #endif
            int cloned(int n) { return FEATURES ? n + 1 : 0; }
            """;

    /** The sum tells which calls went on after their callback. */
    private static final String JUMPS = """
            #include <setjmp.h>
            static jmp_buf place;
            static int sum;
            int attempt(void (*step)(void)) { step(); return sum += 1; }
            int protect(void (*step)(void)) { if (setjmp(place)) return sum += 10; step(); return sum += 100; }
            void fail(void) { longjmp(place, 1); }
            """;

    private static final String JUMPING = """
            import static nativeports.demo.Demo.*;
            public class Jumping {
                public static void main(String[] args) {
                    for (int i = 0; i < 1000; i++) {
                        try { attempt(step.of(() -> { throw new IllegalStateException(); })); } catch (IllegalStateException e) { }
                    }
                    System.out.println("unwound " + attempt(step.of(() -> { })));
                    if (System.getProperty("os.name").equals("Linux")) System.out.println("jumped " + protect(step.of(() -> fail())));
                }
            }
            """;

    @TempDir
    Path folder;

    @Test
    void arm64UnderQemu() throws Exception {
        RandomLibrary library = new RandomLibrary(SEED + 3, DECLARATIONS, new Dialect(false, false, false));
        Project project = project("arm64-linux", library)
                .write("src/main/demo/versions", RandomLibrary.VERSIONS)
                .write("src/main/demo/CMakeLists.txt", """
                        cmake_minimum_required(VERSION 3.16)
                        project(demo C)
                        add_library(demo SHARED demo.c program.c processor.c jumps.c)
                        target_link_options(demo PRIVATE -pthread -Wl,--version-script=${CMAKE_SOURCE_DIR}/versions)
                        install(TARGETS demo)
                        install(FILES demo.h TYPE INCLUDE)
                        """);

        compare(library, project, ForeignJvms.arm64(), ":");
        assertThat(ForeignJvms.run(ForeignJvms.arm64(), ":", folder, project, "Jumping")
                        .succeeds())
                .contains("jumped 11");
    }

    @Test
    void windowsUnderWine() throws Exception {
        RandomLibrary library =
                new RandomLibrary(SEED + 4, DECLARATIONS, new Dialect(true, false, Dialect.processorHasAvx()));

        compare(
                library,
                project("x64-windows", library),
                ForeignJvms.windows(Checkout.ROOT.resolve("it/target/wine")),
                ";");
    }

    private Project project(String target, RandomLibrary library) throws IOException {
        return Project.configured(
                        folder.resolve("app"),
                        "<ports><port><from>folder:src/main/demo</from><portfile>demo.json</portfile></port></ports><targets>"
                                + target + "</targets>")
                .cache(Checkout.KEPT)
                .write("src/main/demo/demo.h", library.header() + """
                        int program(void);
                        int cloned(int n);
                        typedef void (*step)(void);
                        int attempt(step);
                        int protect(step);
                        void fail(void);
                        """)
                .write("demo.json", "{\"bindings\": {\"unwinding\": [\"attempt\"]}}")
                .write("src/main/demo/jumps.c", JUMPS)
                .write("src/main/java/Jumping.java", JUMPING)
                .write("src/main/demo/demo.c", library.source())
                .write("src/main/demo/program.c", library.programInC("program"))
                .write("src/main/demo/processor.c", PROCESSOR)
                .write("src/main/java/Differential.java", library.programInJava())
                .write("src/main/java/InC.java", """
                        import static nativeports.demo.Demo.*;
                        public class InC {
                            public static void main(String[] args) { program(); System.out.println("cloned " + cloned(1)); }
                        }
                        """);
    }

    private void compare(RandomLibrary library, Project project, List<String> java, String separator) throws Exception {
        project.mvn("package").succeeds();

        String inC = ForeignJvms.run(java, separator, folder, project, "InC").succeeds();
        String inJava = ForeignJvms.run(java, separator, folder, project, "Differential")
                .succeeds();

        assertThat(project.report("demo").path("bindings").path("skipped").findValuesAsText("name"))
                .containsExactlyElementsOf(library.unbound());
        assertThat(inC).contains("cloned 2");
        assertThat(ForeignJvms.run(java, separator, folder, project, "Jumping")
                        .succeeds()
                        .lines())
                .contains("unwound 1");
        assertThat(library.differences(steps(inC), steps(inJava)))
                .as("the steps that differ")
                .isEmpty();
    }

    private static List<String> steps(String output) {
        return output.lines().filter(line -> line.matches("[-\\d ]*in \\d+")).toList();
    }
}
