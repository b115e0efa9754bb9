package dev.nativeports.ship;

import static dev.nativeports.testing.FakeFallback.run;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.bind.api.ShippedRuntime;
import dev.nativeports.process.Machine;
import dev.nativeports.store.Trees;
import dev.nativeports.testing.NotQuick;
import dev.nativeports.toolchain.Jdk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The runtime's C in a plain program, with the C libraries for which the tests have no JVM at hand. */
@NotQuick("it needs musl, a cross compiler and qemu")
class NativeLinkerTest {
    @TempDir
    Path folder;

    @Test
    void muslLearnsTheNameOfALibraryThatWasOpenedByItsPath() throws IOException {
        Trees.write(folder.resolve("a/a.c"), "int a(void) { return 7; }");
        Trees.write(folder.resolve("b/b.c"), "int a(void); int b(void) { return a(); }");
        run("musl-gcc", "-shared", "-fPIC", "-Wl,-soname,liba.so.1", "-o", folder + "/a/liba.so.1", folder + "/a/a.c");
        run("musl-gcc", "-shared", "-fPIC", "-o", folder + "/b/libb.so", folder + "/b/b.c", folder + "/a/liba.so.1");
        String program = compile("musl-gcc", """
                int main(int count, char **files) {
                    void *a = dlopen(files[1], RTLD_NOW);
                    printf("%d %d ", dlopen("liba.so.1", RTLD_NOW | RTLD_NOLOAD) == a, dlopen(files[2], RTLD_NOW) != NULL);
                    teachName(files[1]);
                    printf("%d %d", dlopen("liba.so.1", RTLD_NOW | RTLD_NOLOAD) == a, ((int (*)(void))dlsym(dlopen(files[2], RTLD_NOW), "b"))());
                }""");

        assertThat(run(program, folder + "/a/liba.so.1", folder + "/b/libb.so")).isEqualTo("0 0 1 7");
    }

    @ParameterizedTest
    @CsvSource({"gcc, env", "musl-gcc, env", "aarch64-linux-gnu-gcc, qemu-aarch64"})
    void theTargetOfALongjmpIsReadFromItsBuffer(String compiler, String runner) throws IOException {
        String program = compile(compiler, """
                int main(void) {
                    jmp_buf place;
                    if (_setjmp(place) == 3) return printf("back") < 0;
                    printf("%d ", (size_t)&place - stackOf(place) < 1024);
                    watchedJump(place, 3);
                }""");

        assertThat(run("env", "QEMU_LD_PREFIX=/usr/aarch64-linux-gnu", runner, program))
                .isEqualTo("1 back");
    }

    private String compile(String compiler, String main) throws IOException {
        Files.write(folder.resolve("linker.c"), ShippedRuntime.linkerSource());
        Jdk.writeJniHeaders(Machine.real(), folder, "test");
        Trees.write(folder.resolve("main.c"), "#include \"linker.c\"\n" + main);
        run(compiler, "-O2", "-I" + folder, "-o", folder + "/main", folder + "/main.c");
        return folder + "/main";
    }
}
