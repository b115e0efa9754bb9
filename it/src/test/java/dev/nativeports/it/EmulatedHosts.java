package dev.nativeports.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.it.harness.ForeignHosts;
import dev.nativeports.it.harness.Project;
import dev.nativeports.it.harness.Run;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The whole of {@code bind} on an arm64 JDK under qemu and on a Windows JDK under Wine, each with its platform's own
 * compiler. It takes minutes, so its name keeps it out of the ordinary run: {@code -Dit.test=EmulatedHosts} starts it.
 */
class EmulatedHosts {
    private static final String CALLS = "area 9.0, made 1, corners 30, path 7.5, EINVAL";

    /** The checksum that every CRC-32 gives for "123456789", and a text that has passed through a command line. */
    private static final String MORE = "crc cbf43926, two words";

    private static final String LOAD_CHECK = "dev.nativeports.ship.LoadProbe";

    @TempDir
    Path folder;

    @Test
    void onArm64Linux() throws Exception {
        Project project = project("app").cache(folder.resolve("cache"));
        project.env("ROOT", ForeignHosts.arm64Root().toString()).shell("""
                        mkdir -p zlib/include zlib/lib
                        cp "$ROOT"/usr/include/zlib.h "$ROOT"/usr/include/zconf.h zlib/include
                        cp -P "$ROOT"/lib/aarch64-linux-gnu/libz.so.* zlib/lib
                        ln -s libz.so.1 zlib/lib/libz.so
                        """).succeeds();
        project.env("CMAKE_PREFIX_PATH", project.path("zlib").toString());

        assertThat(ForeignHosts.onArm64(project, TinyProject.DEBUG, "package", "exec:exec")
                        .succeeds())
                .contains("arch: \"aarch64\"", "arm64-host/usr/bin/g++", LOAD_CHECK)
                .contains("Linux aarch64: shapes", CALLS, MORE);
        assertThat(project.report("zlib").toString()).contains("app/zlib/lib/libz.so");
    }

    /** The cache lies in the project, so every path has a space, and a letter that compilers write in the code page. */
    @Test
    void onWindows() throws Exception {
        Project project = project("Zo\u00eb's app");
        String mirror = "-Dnativeports.mirror=gap::file://";
        Project.withPorts(folder.resolve("online"), "zlib")
                .mvn(
                        "nativeports:lock",
                        "nativeports:mirror",
                        "-Dnativeports.platforms=x64-windows",
                        "-Dnativeports.sources=conda",
                        mirror + folder.resolve("mirror"))
                .succeeds();
        String build = String.join(
                " ",
                TinyProject.DEBUG,
                "-Dnativeports.cache=cache",
                mirror + "/Z:" + folder.resolve("mirror"),
                "package");

        assertThat(ForeignHosts.onWindows(project, List.of(), "-Dnativeports.cache=cache package")
                        .fails())
                .contains("install MinGW-w64 or Visual Studio's C++ tools");

        assertThat(withMingw(project, build + " exec:exec").succeeds())
                .contains("OS name: \"windows", "x86_64-w64-mingw32-g++.exe", "zlib 1.2.8 from system", LOAD_CHECK)
                .contains("amd64: shapes", CALLS, MORE);
        assertThat(withMingw(project, build).succeeds()).contains("nothing has changed since the last build");

        // A portable jar of changed code and conda's zlib, by a compiler that is not on the PATH.
        project.edit("src/main/c/shapes.h", "SHAPES_CORNERS 4", "SHAPES_CORNERS 3");
        project.env("CXX", ForeignHosts.windows(ForeignHosts.mingw().resolve("g++.exe")));
        assertThat(ForeignHosts.onWindows(
                                project,
                                List.of(),
                                build + " exec:exec -Dnativeports.portable -Dnativeports.sources=conda,build")
                        .succeeds())
                .contains("from conda", LOAD_CHECK, "corners 14", MORE);
        assertThat(project.path("cache/tmp")).isEmptyDirectory();
    }

    private static Run withMingw(Project project, String arguments) throws Exception {
        return ForeignHosts.onWindows(project, List.of(ForeignHosts.mingw()), arguments);
    }

    /** The example with code of its own, and zlib beside that. A build on this machine fetches Maven's plugins. */
    private Project project(String name) throws Exception {
        Project plain = Project.copyOf("examples/own-code", folder.resolve("plain"));
        assertThat(plain.maven(ForeignHosts.maven()).mvn("package", "exec:exec").succeeds())
                .contains(CALLS);
        return withMore(Project.copyOf("examples/own-code", folder.resolve(name)));
    }

    private static Project withMore(Project project) throws IOException {
        return project.edit(
                        "pom.xml",
                        "</name></port>",
                        "</name><definitions>SHAPES_TEXT=\"two words\"</definitions></port>" + "<port>zlib</port>")
                .edit(
                        "src/main/c/shapes.h",
                        "#endif",
                        "static inline const char *shapes_text(void) { return SHAPES_TEXT; }\n#endif")
                .edit("src/main/java/example/Main.java", "Errno.name(error));", """
                        Errno.name(error));
                        long crc = nativeports.zlib.Zlib.crc32(0, "123456789".getBytes(), 9) & 0xffffffffL;
                        System.out.printf("crc %x, %s%n", crc, shapes_text().getString());
                        """);
    }
}
