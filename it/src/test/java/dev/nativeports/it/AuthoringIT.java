package dev.nativeports.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.it.harness.Checkout;
import dev.nativeports.it.harness.Project;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AuthoringIT {
    private static final String OUR_PORTS = "-Dnativeports.overlayPorts=" + Checkout.ROOT.resolve("ports");

    @TempDir
    Path folder;

    @Test
    void aNewPortPassesItsChecksAndServesAProjectUnedited() throws Exception {
        Project author = Project.empty(folder);

        String output = author.mvn(
                        "nativeports:new",
                        "nativeports:lint",
                        "nativeports:test-port",
                        "-Dnativeports.port=zlib",
                        "-Dnativeports.pkgConfig=zlib",
                        "-Dnativeports.headers=zlib.h")
                .succeeds();

        assertThat(output)
                .contains(
                        "no findings in 1 port",
                        "zlib from system: passed: 1.",
                        "zlib from apt: passed: 1.",
                        "zlib from build: not run: the port has no build source");

        Project user = Project.configured(
                        folder, "<ports><port>zlib>=1.2</port></ports><overlayPorts>ports</overlayPorts>")
                .write("src/main/java/Main.java", """
                        import static nativeports.zlib.Zlib.*;

                        public class Main {
                            public static void main(String[] args) {
                                System.out.printf("%x%n", crc32(0, "123456789".getBytes(), 9));
                            }
                        }
                        """);
        user.mvn("package").succeeds();

        assertThat(user.java("Main").succeeds()).contains("cbf43926");

        user.edit("ports/zlib/usage", "zlibVersion()", "zlibVerison()")
                .edit("ports/zlib/portfile.json", "\"pkgConfig\"", "\"pkgconfig\"");
        assertThat(user.mvn("nativeports:lint").fails())
                .containsPattern("ports/zlib/portfile.json:\\d+:5: probe.pkgconfig")
                .contains("did you mean \"pkgConfig\"?");

        user.edit("ports/zlib/portfile.json", "\"pkgconfig\"", "\"pkgConfig\"");
        assertThat(user.mvn("nativeports:test-port", "-Dnativeports.sources=system")
                        .fails())
                .contains("zlib from system: FAILED", "cannot find symbol");
    }

    @Test
    void aFeatureThatChangesNothingIsFound() throws Exception {
        Project author = Project.empty(folder)
                .write("ports/tiny/code/tiny.h", "int tiny(void);")
                .write(
                        "ports/tiny/code/tiny.c",
                        "#ifndef SIZE\n#define SIZE 1\n#endif\nint tiny(void) { return SIZE; }")
                .write("ports/tiny/usage", """
                        ```java
                        public class Main { public static void main(String[] a) { nativeports.tiny.Tiny.tiny(); } }
                        ```
                        """)
                .write("ports/tiny/vcpkg.json", """
                        {"name": "tiny", "version": "1", "license": "MIT", "features": {
                          "big": {"description": "Works"}, "typo": {"description": "Misspelt"}, "bare": {"description": "Forgotten"}}}""")
                .write("ports/tiny/portfile.json", """
                        {"formatVersion": 1, "probe": {"header": "tiny.h", "libraries": ["tiny-native"]},
                         "bindings": {"destructors": {"bag": "bag_fre"}},
                         "sources": {"build": [{"folder": "code", "system": "plain",
                           "optionsWhen": {"feature:big": ["-DSIZE=2"], "feature:typo": ["-DSIEZ=3"]}}]}}""");

        assertThat(author.mvn("nativeports:test-port", "-Dnativeports.sources=build")
                        .succeeds())
                .contains(
                        "tiny[typo] changes nothing: the files from build are the same",
                        "tiny[bare] changes nothing: it has no",
                        "tiny gets no owned() of bag")
                .doesNotContain("tiny[big] changes nothing");
        assertThat(author.mvn("nativeports:test-port", "-Dnativeports.sources=build", "-Dnativeports.port=tiny[typo]")
                        .fails())
                .contains("tiny[typo] changes nothing");
    }

    /** The build source is left out, because its later entries would download from upstream. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            system | hiredis,libuv,ibverbs,mpi,opencl,gtest
            conda  | hiredis,libuv,ibverbs,cuda,nccl
            apt    | hiredis,libuv,gtest
            """)
    void ourPortsRunTheirExamples(String source, String ports) throws Exception {
        Checkout.assumeSource(source);
        String output = Project.empty(folder)
                .env("CUDA_VISIBLE_DEVICES", "-1")
                .mvn(
                        "nativeports:test-port",
                        OUR_PORTS,
                        "-Dnativeports.port=" + ports,
                        "-Dnativeports.sources=" + source,
                        "-Dnativeports.acceptLicenses=nvidia-cuda")
                .succeeds();

        for (String port : List.of(ports.split(",", -1))) {
            assertThat(output)
                    .contains(
                            port + " from " + source + ": passed",
                            port + " from build: not run: nativeports.sources leaves it out");
        }
    }
}
