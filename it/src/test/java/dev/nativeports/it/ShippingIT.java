package dev.nativeports.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.it.harness.Checkout;
import dev.nativeports.it.harness.NeedsConda;
import dev.nativeports.it.harness.Project;
import dev.nativeports.it.harness.Run;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One reactor whose modules share ports, run in each form in which programs are shipped. */
@NeedsConda
class ShippingIT {
    private static final String RESULTS = "1 1.52.1 false 7 0 true 5 text conda\n";
    private static final String SHADED = "shaded/target/shaded-1.jar";
    private static final String CACHE_DIR = "-Dorg.bytedeco.javacpp.cachedir=";

    private static Project project;

    @TempDir
    Path scratch;

    @BeforeAll
    static void build(@TempDir Path folder) throws Exception {
        project = Project.copyOf("projects/shipping", folder.resolve("two words"));
        project.mvn("-T2", "package", "-Dnativeports.sources=conda").succeeds();
    }

    private Run java(Path jdk, String... arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                jdk.resolve("bin/java").toString(), "-XX:TieredStopAtLevel=1", CACHE_DIR + scratch.resolve("caché")));
        command.addAll(List.of(arguments));
        return project.run(command);
    }

    private static String modules() {
        return String.join(
                File.pathSeparator,
                "timers/target/timers-1.jar",
                "app/target/app-1.jar",
                Checkout.javacppJar().toString());
    }

    @Test
    void twoModulesWithOnePortShareAClassPath() throws Exception {
        assertThat(java(Checkout.JAVA_HOME, "-cp", modules(), "app.Main").succeeds())
                .isEqualTo(RESULTS);
        assertThat(project.path("app/target/classes/nativeports/NativePorts.class"))
                .hasSameBinaryContentAs(project.path("timers/target/classes/nativeports/NativePorts.class"));
    }

    @Test
    void aSpringBootJarRuns() throws Exception {
        assertThat(java(Checkout.JAVA_HOME, "-jar", "boot/target/boot-1.jar").succeeds())
                .isEqualTo(RESULTS);
    }

    @Test
    void eightJvmsRunAShadedJarOnOneEmptyCache() throws Exception {
        List<Run> runs = new ArrayList<>();
        for (int i = 0; i < 8; i++) {
            runs.add(java(Checkout.JAVA_HOME, "-jar", SHADED));
        }
        for (Run run : runs) {
            assertThat(run.succeeds()).isEqualTo(RESULTS);
        }
    }

    @Test
    void jdk25IsSilentOnceNativeAccessIsEnabled() throws Exception {
        Path jdk = Checkout.jdk(25);

        assertThat(java(jdk, "--enable-native-access=ALL-UNNAMED", "-cp", modules(), "app.Main")
                        .succeeds())
                .isEqualTo(RESULTS);
        assertThat(java(jdk, "-jar", SHADED).succeeds()).isEqualTo(RESULTS);
        assertThat(java(jdk, "--illegal-native-access=deny", "-cp", modules(), "app.Main", "libuv")
                        .succeeds())
                .contains("libuv is not available", "hint: start it with --enable-native-access=ALL-UNNAMED");
    }

    @Test
    void anOlderLibraryFirstOnThePathIsIgnoredAndServesWhenChosen() throws Exception {
        Path system = Path.of(Run.of(scratch, "cc", "-print-file-name=libuv.so.1")
                        .succeeds()
                        .strip())
                .toRealPath();
        Path old = Files.createDirectory(scratch.resolve("old"));
        Files.copy(system, old.resolve("libuv.so.1"));
        String java = Checkout.JAVA_HOME.resolve("bin/java").toString();

        assertThat(project.run(List.of("env", "LD_LIBRARY_PATH=" + old, java, CACHE_DIR + scratch, "-jar", SHADED))
                        .succeeds())
                .isEqualTo(RESULTS);
        assertThat(java(Checkout.JAVA_HOME, "-Dnativeports.libuv.libraryPath=" + old, "-jar", SHADED, "libuv")
                        .succeeds())
                .isEqualTo("available\n");
    }

    @Test
    void aReadOnlyHomeAndANoexecTmpGiveAnErrorThatNamesTheProperty() throws Exception {
        assertThat(withMounts("ro", "noexec", "-jar", SHADED, "libuv"))
                .contains(
                        "libuv is not available: there is no folder to unpack",
                        "(noexec)",
                        "Read-only",
                        CACHE_DIR + "FOLDER");
        assertThat(withMounts("ro", "noexec", CACHE_DIR + scratch.resolve("usable"), "-jar", SHADED))
                .isEqualTo(RESULTS);
    }

    @Test
    void aNoexecHomeIsPassedOver() throws Exception {
        assertThat(withMounts("noexec", "exec", "-jar", SHADED)).endsWith(RESULTS);
    }

    /** The mounts exist only for this JVM, in a namespace of its own. */
    private String withMounts(String homeOption, String tmpOption, String... arguments) throws Exception {
        Path home = Files.createDirectories(scratch.resolve("home"));
        Path tmp = Files.createDirectories(scratch.resolve("tmp"));
        List<String> command = new ArrayList<>(List.of(
                "unshare",
                "--map-root-user",
                "--mount",
                "sh",
                "-c",
                "mount -t tmpfs -o \"$1\" none \"$2\" && mount -t tmpfs -o \"$3\" none \"$4\" && shift 4 && exec \"$@\"",
                "sh",
                homeOption,
                home.toString(),
                tmpOption,
                tmp.toString(),
                Checkout.JAVA_HOME.resolve("bin/java").toString(),
                "-Duser.home=" + home,
                "-Djava.io.tmpdir=" + tmp));
        command.addAll(List.of(arguments));
        return project.run(command).succeeds();
    }

    @Test
    void noShippedFileHasAnAbsoluteRunPath() throws Exception {
        List<Path> libraries;
        try (Stream<Path> files = Files.walk(project.path(""))) {
            libraries = files.filter(file -> file.toString().matches(".*/target/classes/.*[.]so[.0-9]*"))
                    .toList();
        }
        assertThat(libraries)
                .map(file -> file.getFileName().toString())
                .contains("libuv.so.1", "libjninativeports_libuv.so", "libjnijavacpp.so");
        for (Path library : libraries) {
            assertThat(Run.of(scratch, "readelf", "--dynamic", library.toString())
                            .succeeds())
                    .as(library.toString())
                    .contains("Dynamic section")
                    .doesNotContainPattern("R(UN)?PATH.*: \\[(.*:)?/");
        }
    }
}
