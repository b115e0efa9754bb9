package dev.nativeports.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.it.harness.NeedsConda;
import dev.nativeports.it.harness.Project;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An exported prefix, used after it was moved and the cache is gone. */
class ExportIT {
    @TempDir
    Path temporary;

    @ParameterizedTest
    @ValueSource(strings = {"conda", "apt", "system"})
    @NeedsConda
    void itServesCmakeAndPkgConfigFromAnyFolder(String source) throws Exception {
        Project project = Project.empty(temporary.resolve("my app"))
                .cache(temporary.resolve("my cache"))
                .write("main.c", """
                        #include <curl/curl.h>
                        #include <stdio.h>
                        #include <stdlib.h>
                        #include <uv.h>
                        #include <zlib.h>
                        int main(void) {
                            printf("%d %d %d\\n", curl_version_info(CURLVERSION_NOW)->version_num == LIBCURL_VERSION_NUM,
                                    uv_version() == UV_VERSION_HEX, zlibVersion()[2] == ZLIB_VERSION[2]);
                            fflush(stdout);
                            return system("grep r-xp /proc/$PPID/maps");
                        }
                        """)
                .write("CMakeLists.txt", """
                        cmake_minimum_required(VERSION 3.15)
                        project(app C)
                        find_package(CURL CONFIG REQUIRED)
                        find_package(libuv REQUIRED)
                        find_package(ZLIB CONFIG REQUIRED)
                        add_executable(app main.c)
                        target_link_libraries(app CURL::libcurl libuv::uv ZLIB::ZLIB)
                        """);
        project.mvn(
                        "nativeports:export",
                        "-Dnativeports.ports=curl,libuv,zlib",
                        "-Dnativeports.sources=" + source,
                        "-Dnativeports.exportTo=first")
                .succeeds();
        project.shell(
                        "rm -rf \"$cache\" target; mv first 'new place'; if grep -rl 'my cache' 'new place'; then exit 1; fi")
                .succeeds();

        for (String build : List.of(
                "cmake -S . -B build \"-DCMAKE_PREFIX_PATH=$PWD/new place\"; cmake --build build; build/app",
                "export PKG_CONFIG_PATH=\"$PWD/new place/lib/pkgconfig\"; eval cc main.c \"$(pkg-config --cflags --libs libcurl libuv zlib)\"; ./a.out")) {
            String output = project.shell(build).succeeds();

            assertThat(output).contains("1 1 1\n", "new place/lib/libcurl.so.4", "new place/lib/libkrb5.so.3");
            assertThat(output.lines().filter(line -> line.contains(" /usr/lib/")))
                    .allMatch(line ->
                            line.matches(".*/(ld-linux-x86-64|lib(c|m|dl|rt|pthread|resolv|util))[.]so[.][0-9]"));
        }
        assertThat(project.path("new place/include/stdio.h")).doesNotExist();
        assertThat(project.path("new place/share/licenses/zlib")).isNotEmptyDirectory();
    }

    @Test
    void itReplacesOnlyWhatItWrote() throws Exception {
        Project project = Project.empty(temporary).write("theirs/notes.txt", "mine");

        assertThat(project.mvn("nativeports:export", "-Dnativeports.ports=zlib", "-Dnativeports.exportTo=theirs")
                        .fails())
                .contains("was not written by nativeports:export", "it has notes.txt");
        assertThat(project.path("theirs").toFile().list()).containsExactly("notes.txt");

        project.mvn("nativeports:export", "-Dnativeports.ports=zlib", "-Dnativeports.exportTo=ours")
                .succeeds();
        project.write("ours/include/mine.h", "mine");
        project.mvn("nativeports:export", "-Dnativeports.ports=libuv", "-Dnativeports.exportTo=ours")
                .succeeds();

        assertThat(project.path("ours/include").toFile().list()).containsExactlyInAnyOrder("mine.h", "uv", "uv.h");
        assertThat(project.write("ours/include/zlib.h", "mine")
                        .mvn("nativeports:export", "-Dnativeports.ports=zlib", "-Dnativeports.exportTo=ours")
                        .fails())
                .contains("that it did not write", "include/zlib.h");
        assertThat(project.path("ours/include/uv.h")).exists();
    }
}
