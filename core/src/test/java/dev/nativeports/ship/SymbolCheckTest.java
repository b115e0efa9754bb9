package dev.nativeports.ship;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nativeports.api.Message;
import dev.nativeports.platform.Triplet;
import dev.nativeports.testing.MachOFiles;
import dev.nativeports.testing.NativeFiles;
import dev.nativeports.testing.NotQuick;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** In each test top is linked to a base that has two functions, and is then carried with one that has lost the second. */
@NotQuick("it needs cross compilers, clang and lld")
class SymbolCheckTest {
    private static final String TOP = "int one(void), two(void); int top(void) { return one() + two(); }";
    private static final String ONE = "int one(void) { return 1; }";
    private static final String BOTH = ONE + "int two(void) { return 2; }";
    private static final String LINUX = "arm64-linux-dynamic";

    @TempDir
    Path folder;

    @Test
    void anElfLibraryThatBindsAtLoadIsRefusedAndALazyOneIsWarnedOf() throws IOException {
        Path base = elf("libbase.so", BOTH);
        Path eager = elf("libeager.so", TOP, base.toString(), "-Wl,-z,now");
        Path lazy = elf("liblazy.so", TOP, base.toString(), "-Wl,-z,lazy");
        assertThat(check(LINUX, eager, base)).isEmpty();

        elf("libbase.so", ONE);
        assertThatThrownBy(() -> check(LINUX, eager, base))
                .hasMessageContainingAll(
                        "demo would not load",
                        "libeager.so needs two, which no library in the jar has",
                        "skipLoadCheck");
        assertThat(check(LINUX, lazy, base)).singleElement().asString().contains("liblazy.so needs two");
        assertThat(check(LINUX, eager, base, elf("libother.so", BOTH)))
                .as("any carried library may have it")
                .isEmpty();
        assertThat(check(LINUX, eager)).as("the machine's base may have it").isEmpty();
    }

    @Test
    void aLibraryBelowIsCheckedTooAndAVariableIsBoundAtLoad() throws IOException {
        Path variable = elf("libvariable.so", "int count;");
        Path base = elf("libbase.so", "extern int count;" + BOTH.replace("2;", "count;"), variable.toString());
        Path top = elf("libtop.so", TOP, base.toString());
        elf("libvariable.so", "int other;");

        assertThatThrownBy(() -> check(LINUX, top, base, variable)).hasMessageContaining("libbase.so needs count");
    }

    @Test
    void aVariableIsBoundAtLoadEvenIfTheLinkerNeverSawIt() throws IOException {
        Path top = elf("libtop.so", "extern int nope; int top(void) { return nope; }");

        assertThatThrownBy(() -> check(LINUX, top)).hasMessageContaining("libtop.so needs nope");
    }

    @Test
    void versionedSymbolsAreLookedForInAnyVersion() throws IOException {
        String script = "-Wl,--version-script=" + Files.writeString(folder.resolve("map"), "V1 { global: *; };");
        Path base = elf("libbase.so", BOTH, script);
        Path top = elf("libtop.so", TOP, base.toString(), "-Wl,-z,now");

        elf("libbase.so", ONE + "int old(void) { return 2; } __asm__(\".symver old,two@V1\");", script);
        assertThat(check(LINUX, top, base)).isEmpty();
        elf("libbase.so", ONE, script);
        assertThatThrownBy(() -> check(LINUX, top, base)).hasMessageContaining("two, which the jar's libbase.so lacks");
    }

    @Test
    void weakSymbolsAndThoseOfEveryJvmAreNotMissing() throws IOException {
        Path top = elf("libtop.so", """
                __attribute__((weak)) int maybe(void);
                double cos(double);
                int pthread_create(), strlcpy(), JNI_GetCreatedJavaVMs(), __errno_location();
                int top(double x) { return maybe() + cos(x) + pthread_create() + strlcpy() + JNI_GetCreatedJavaVMs() + __errno_location(); }
                """, "-Wl,-z,now", "-w");

        assertThat(check(LINUX, top)).isEmpty();
    }

    @Test
    void aDllMustExportWhatIsImportedFromIt() throws IOException {
        Path base = folder.resolve("Base.dll");
        Path top = folder.resolve("top.dll");
        NativeFiles.MINGW.dll(base, folder.resolve("base.a"), BOTH);
        NativeFiles.MINGW.dll(top, folder.resolve("top.a"), TOP, folder + "/base.a");
        assertThat(check("x64-mingw-dynamic", top, base)).isEmpty();

        Path lower = folder.resolve("lower/base.dll");
        NativeFiles.MINGW.dll(lower, folder.resolve("base.a"), ONE);
        assertThatThrownBy(() -> check("x64-mingw-dynamic", top, lower))
                .hasMessageContaining("top.dll needs two, which the jar's Base.dll lacks");
    }

    @Test
    void aDylibMayHaveASymbolFromOneThatItReexports() throws IOException {
        Path base = dylib("libbase.dylib", BOTH);
        Path top = dylib("libtop.dylib", "int two(void); int (*top)(void) = two;", base);
        Path system = MachOFiles.link(
                folder, "arm64", "/usr/lib/libSystem.B.dylib", "int binder __asm__(\"dyld_stub_binder\");");
        Path lazy = dylib("liblazy.dylib", TOP, base, system);
        assertThat(check("arm64-osx-dynamic", top, base)).isEmpty();

        Path part = dylib("libpart.dylib", "int two(void) { return 2; }");
        dylib("libbase.dylib", ONE, "-Wl,-reexport_library," + part);
        assertThat(check("arm64-osx-dynamic", top, base, part)).isEmpty();

        dylib("libbase.dylib", ONE, part);
        assertThatThrownBy(() -> check("arm64-osx-dynamic", top, base, part))
                .hasMessageContaining("libtop.dylib needs two, which the jar's libbase.dylib lacks");
        assertThat(check("arm64-osx-dynamic", lazy, base))
                .singleElement()
                .asString()
                .contains("liblazy.dylib needs two,");
    }

    private Path elf(String name, String source, String... options) throws IOException {
        return NativeFiles.ARM64.shared(folder.resolve(name), name, source, options);
    }

    private Path dylib(String name, String source, Object... options) throws IOException {
        return MachOFiles.link(folder, "arm64", "@rpath/" + name, source, options);
    }

    private static List<Message> check(String target, Path... files) {
        Map<String, Path> libraries = new TreeMap<>();
        for (Path file : files) {
            libraries.put(name(file), file);
        }
        return new SymbolCheck(Triplet.parse(target), libraries, true)
                .enforce("demo", List.of(name(files[0])), libraries.keySet());
    }

    private static String name(Path file) {
        return LoadedLibraries.name(file).replace("arm64-", "");
    }
}
