package dev.nativeports.bind;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.format.binary.Binaries;
import dev.nativeports.format.binary.Import;
import dev.nativeports.platform.Triplet;
import dev.nativeports.port.Requests;
import dev.nativeports.store.Trees;
import dev.nativeports.testing.NotQuick;
import dev.nativeports.testing.SharedZig;
import dev.nativeports.testing.TestBuild;
import dev.nativeports.testing.Workspace;
import dev.nativeports.toolchain.ToolchainChoice;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A static library with a variable, which its own bindings and those of another port use. */
@NotQuick("it needs cross compilers")
class SharedArchiveTest {
    @RegisterExtension
    final SharedZig shared = new SharedZig();

    private TestBuild build;

    @BeforeEach
    void writeCode(@TempDir Path folder) throws IOException {
        build = new TestBuild(folder.toRealPath());
        build.requests = Requests.parseList("folder:base,folder:top");
        Trees.write(folder.resolve("base/base.h"), "extern int total;\nint bump(void);\n");
        Trees.write(folder.resolve("base/base.c"), "int total;\nint bump(void) { return ++total; }\n");
        Trees.write(folder.resolve("top/top.h"), "#include <base.h>\nint next(void);\n");
        Trees.write(folder.resolve("top/top.c"), "#include \"top.h\"\nint next(void) { bump(); return total; }\n");
        shared.lendTo(build.cache);
    }

    @ParameterizedTest
    @EnumSource(names = {"SYSTEM", "ZIG"})
    void onWindowsBothUseOneDll(ToolchainChoice choice) throws IOException {
        build.triplet = Triplet.parse("x64-mingw-static");
        build.toolchain = choice;

        Path classes = bind();

        assertThat(dll(classes, "base", "nativeports-base")).isRegularFile();
        assertThat(classes.resolve("META-INF/nativeports/base/windows-x86_64/port.properties"))
                .content()
                .contains("nativeports-base.dll");
        assertThat(Binaries.imports(dll(classes, "top", "jninativeports_top"), "x64"))
                .filteredOn(each -> "nativeports-base.dll".equals(each.library()))
                .extracting(Import::symbol)
                .contains("bump", "total");
    }

    @Test
    void onMacOsTheBuildRefusesToMakeTwoCopies() {
        build.triplet = Triplet.parse("arm64-osx");
        build.toolchain = ToolchainChoice.ZIG;

        assertThat(Workspace.failure(ErrorKind.BINDINGS_FAILED, this::bind))
                .contains("libbase-native.a would be linked into the JNI libraries of base and top", "linkage=dynamic");
    }

    private Path bind() {
        Path classes = build.folder.resolve("target/classes");
        build.wiring().build().bind(classes);
        return classes;
    }

    private static Path dll(Path classes, String port, String name) {
        return classes.resolve("META-INF/nativeports/" + port + "/windows-x86_64/" + name + ".dll");
    }
}
