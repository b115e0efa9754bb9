package dev.nativeports.toolchain;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.PortException;
import dev.nativeports.platform.Target;
import dev.nativeports.platform.Triplet;
import dev.nativeports.process.Command;
import dev.nativeports.process.Machine;
import dev.nativeports.store.CacheKey;
import dev.nativeports.store.Trees;
import dev.nativeports.testing.FileServer;
import dev.nativeports.testing.NotQuick;
import dev.nativeports.testing.SharedZig;
import dev.nativeports.testing.TestBuild;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Which compilers are chosen, on a machine whose PATH holds only what a test puts there. */
class ToolchainsTest {
    private static final Triplet HOST = Triplet.host();
    private static final Triplet MAC = Target.ARM64_OSX.triplet();
    private static final String NO_CC1PLUS = "echo \"g++: fatal error: cannot execute 'cc1plus'\" >&2; exit 1";

    /** It tells its version, and writes an archive when it is asked for one. */
    private static final String STAND_IN_ZIG = "[ \"$1\" != ar ] || : >\"$3\"; echo 0.15.2";

    @RegisterExtension
    final SharedZig shared = new SharedZig();

    @TempDir
    Path folder;

    private final Map<String, String> environment = new HashMap<>();
    private TestBuild build;

    @BeforeEach
    void emptyMachine() {
        environment.put("PATH", folder.resolve("bin").toString());
        build = new TestBuild(folder);
        build.machine = new Machine(environment, Path.of("/"));
    }

    @Test
    void findingAndKeysRunAndFetchNothing() throws IOException {
        program("micromamba", "exit 1");
        program("g++", "exit 1");
        Toolchains zig = toolchains(ToolchainChoice.ZIG);
        Toolchains auto = toolchains(ToolchainChoice.AUTO);

        assertThat(zig.identity(HOST)).endsWith("-linux-gnu.2.17");
        assertThat(auto.identity(HOST)).contains("bin/g++");
        assertThat(auto.identity(MAC)).isEqualTo("zig 0.15.2 for aarch64-macos.11.0");
        assertThat(zig.absence(MAC, "test")).isEmpty();
        assertThat(build.log.lines()).isEmpty();
    }

    @Test
    void onlyWhatZigWasAskedToMakeIsSharedApart() {
        CacheKey key = CacheKey.of("demo");

        assertThat(toolchains(ToolchainChoice.AUTO).keyed(key, HOST).portableHash())
                .isEqualTo(key.portableHash());
        assertThat(toolchains(ToolchainChoice.ZIG).keyed(key, HOST).portableHash())
                .isNotEqualTo(key.portableHash());
    }

    @Test
    void aNamedCompilerIsNeverReplaced() throws IOException {
        program("zig", STAND_IN_ZIG);
        Path mine = program("mine", NO_CC1PLUS);
        environment.put("CXX", "mine");
        environment.put("CXX_x64_linux_musl", "gone");
        Toolchains toolchains = toolchains(ToolchainChoice.ZIG);

        assertThat(toolchains.require(HOST, "test").cxx()).containsExactly(mine.toString());
        assertFails(toolchains, Target.X64_LINUX_MUSL.triplet(), ErrorKind.TOOL_MISSING, "gone is not a program");
        assertThat(toolchains.require(MAC, "test").isZig()).isTrue();
    }

    @Test
    void systemNeverTakesZig() throws IOException {
        program("zig", STAND_IN_ZIG);

        assertThatThrownBy(() -> toolchains(ToolchainChoice.SYSTEM).require(HOST, "test"))
                .hasMessageContaining("name it in the variable CXX")
                .hasMessageNotContaining("zig");
    }

    @Test
    void aWorkingCompilerIsKept() {
        build.machine = Machine.real();

        assertThat(toolchains(ToolchainChoice.AUTO).require(HOST, "test").isZig())
                .isFalse();
    }

    @Test
    void withNeitherACompilerNorAClientBothAreNamed() throws IOException {
        build.machine = new Machine(environment, folder);
        assertFails(
                toolchains(ToolchainChoice.AUTO), HOST, ErrorKind.TOOL_MISSING, "g++", "variable CXX", "micromamba");
        program("g++", NO_CC1PLUS);
        assertFails(toolchains(ToolchainChoice.AUTO), HOST, ErrorKind.TOOL_MISSING, "cc1plus", "micromamba");
    }

    @Test
    void offlineItIsNotFetched() throws IOException {
        program("micromamba", "exit 1");
        try (FileServer server = new FileServer(folder)) {
            server.goOffline();
            build.transport = server;

            assertFails(toolchains(ToolchainChoice.ZIG), MAC, ErrorKind.OFFLINE, "zig_impl", "without offline mode");
        }
    }

    @Test
    void aZigOnThePathMustHaveThePinnedVersion() throws IOException {
        program("zig", "echo 0.14.0");

        assertFails(toolchains(ToolchainChoice.ZIG), MAC, ErrorKind.TOOL_MISSING, "zig 0.15.2", "'0.14.0'");
    }

    @Test
    void aTripletThatZigCannotServeIsRefused() {
        assertFails(toolchains(ToolchainChoice.ZIG), Triplet.parse("x64-windows"), ErrorKind.TOOL_MISSING, "mingw");
    }

    @Test
    @NotQuick("it needs zig")
    void aBrokenCompilerGivesWayToTheCachedZigAndThatIsSaidOnce() throws IOException {
        shared.lendTo(build.cache);
        program("g++", NO_CC1PLUS);
        Toolchains toolchains = toolchains(ToolchainChoice.AUTO);
        toolchains.require(HOST, "test");
        Files.writeString(folder.resolve("a.c"), "int a;\n");

        CommandLines lines = new CommandLines(toolchains.require(HOST, "test"), HOST, List.of(), List.of());
        build.commands().check(Command.of(lines.compileC("a.c", true)).in(folder), "compile");

        assertThat(folder.resolve(lines.object("a.c"))).exists();
        assertThat(build.log.lines())
                .filteredOn(line -> line.contains("with zig"))
                .singleElement()
                .asString()
                .contains("cc1plus");
    }

    private Toolchains toolchains(ToolchainChoice choice) {
        build.toolchain = choice;
        return build.wiring().parts().toolchains();
    }

    private Path program(String name, String script) throws IOException {
        Path file = folder.resolve("bin").resolve(name);
        Trees.write(file, "#!/bin/sh\n" + script + "\n");
        file.toFile().setExecutable(true);
        return file;
    }

    private static void assertFails(Toolchains toolchains, Triplet target, ErrorKind kind, String... words) {
        assertThatThrownBy(() -> toolchains.require(target, "test"))
                .isInstanceOfSatisfying(
                        PortException.class,
                        failure -> assertThat(failure.kind()).isEqualTo(kind))
                .hasMessageContainingAll(words);
    }
}
