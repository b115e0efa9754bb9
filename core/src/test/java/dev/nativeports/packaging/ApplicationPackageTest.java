package dev.nativeports.packaging;

import static dev.nativeports.testing.FakeFallback.run;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.api.Application;
import dev.nativeports.format.archive.JarCopy;
import dev.nativeports.packaging.spec.PackageSettings;
import dev.nativeports.platform.Target;
import dev.nativeports.store.Trees;
import dev.nativeports.testing.TestBuild;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ApplicationPackageTest {
    @TempDir
    Path root;

    @ParameterizedTest
    @CsvSource({"8, 8, 8", "11, 8, 11", "17, 11, 17", "21, 17, 21", "17, 25, 25"})
    void itAsksForTheJavaOfItsNewestClassOrItsDependencies(int own, int dependency, int expected) throws IOException {
        Path app = jar(
                "app.jar",
                Map.of("app/Main.class", classFor(own), "module-info.class", classFor(26), "fake.class", new byte[3]));
        Path library = jar(
                "library.jar",
                Map.of("a/A.class", classFor(dependency), "META-INF/versions/26/a/A.class", classFor(26)));

        Path deb = write(Packager.Kind.DEB, Target.X64_LINUX, app, library);

        assertThat(run("dpkg-deb", "--field", deb.toString(), "Depends").strip())
                .isEqualTo("default-jre-headless (>= 2:1." + expected + ") | java" + expected + "-runtime-headless");
        assertThat(Files.readString(unpack(deb).resolve("usr/bin/app")).contains("-XX:+IgnoreUnrecognizedVMOptions"))
                .isEqualTo(expected < 17);
    }

    @Test
    void anRpmAsksForThatJavaOrALaterOneAndNestedJarsCount() throws IOException {
        byte[] nested = Files.readAllBytes(jar("nested.jar", Map.of("a/A.class", classFor(21))));
        Path app = jar(
                "app.jar",
                Map.of("app/Main.class", classFor(17), "BOOT-INF/lib/nested.jar", nested, "no.jar", new byte[3]));

        assertThat(Files.readString(write(Packager.Kind.RPM, Target.X64_LINUX, app), StandardCharsets.ISO_8859_1))
                .contains(
                        "(java-headless >= 1:21 or java-21-headless or java-25-headless or jre-21-headless or jre-25-headless)");
    }

    @Test
    void itHoldsNoFileOfAnotherPlatform() throws IOException {
        String port = "META-INF/nativeports/demo/";
        byte[] any = new byte[3];
        Path app = jar(
                "app.jar",
                Map.of(
                        port + "linux-arm64/plugins/own.so",
                        any,
                        port + "linux-x86_64/libdemo.so",
                        any,
                        port + "linux-x86_64/plugins/other.so",
                        any,
                        port + "windows-x86_64/share/data",
                        any,
                        "org/bytedeco/javacpp/tools/Kept.class",
                        classFor(8)));
        jar("app-x64-linux.jar", Map.of(port + "linux-x86_64/data", any));
        jar("app-arm64-linux.jar", Map.of(port + "linux-arm64/data", any));

        Path deb = write(Packager.Kind.DEB, Target.ARM64_LINUX, app);

        Path jars = unpack(deb).resolve("usr/share/app");
        assertThat(deb).hasFileName("app_1.0-1_arm64.deb");
        assertThat(Trees.files(jars))
                .containsExactlyInAnyOrder(jars.resolve("app.jar"), jars.resolve("lib/app-arm64-linux.jar"));
        assertThat(JarCopy.names(jars.resolve("app.jar")))
                .containsExactly(port + "linux-arm64/plugins/own.so", "org/bytedeco/javacpp/tools/Kept.class");
    }

    private Path write(Packager.Kind kind, Target target, Path jar, Path... dependencies) {
        TestBuild build = new TestBuild(root);
        PackageSettings settings =
                new PackageSettings("A <a@example.org>", null, Instant.parse("2024-03-05T06:07:08Z"), null);
        Application application = new Application(
                "org.example",
                "app",
                "1.0",
                null,
                null,
                List.of(),
                jar,
                List.of(dependencies),
                "app.Main",
                root.resolve("none"));
        return new Packager(build.machine, List::of, build.wiring().prefixes(), build.log, settings)
                .write(kind, List.of(), target.triplet(), true, application, root.resolve("target"))
                .get(0);
    }

    private Path unpack(Path deb) {
        run("dpkg-deb", "--extract", deb.toString(), root.resolve("unpacked").toString());
        return root.resolve("unpacked");
    }

    private Path jar(String name, Map<String, byte[]> entries) throws IOException {
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(root.resolve(name)))) {
            for (Map.Entry<String, byte[]> entry : entries.entrySet()) {
                zip.putNextEntry(new ZipEntry(entry.getKey()));
                zip.write(entry.getValue());
            }
        }
        return root.resolve(name);
    }

    /** The header of a class file. */
    private static byte[] classFor(int release) {
        return ByteBuffer.allocate(8).putInt(0xCAFEBABE).putInt(44 + release).array();
    }
}
