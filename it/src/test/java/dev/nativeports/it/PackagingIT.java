package dev.nativeports.it;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.nativeports.it.harness.Checkout;
import dev.nativeports.it.harness.NeedsConda;
import dev.nativeports.it.harness.Project;
import dev.nativeports.it.harness.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The packages of a real project, judged by dpkg and lintian. */
class PackagingIT {
    private static final String[] BUILD = {
        "package",
        "nativeports:deb",
        "nativeports:sbom",
        "-Dnativeports.mainClass=app.Main",
        "-Dnativeports.maintainer=Build Team <build@example.org>"
    };

    @TempDir
    Path temporary;

    private static List<Path> packages(Path folder) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(file -> file.toString().endsWith(".deb"))
                    .sorted()
                    .toList();
        }
    }

    private Run start(List<Path> packages, String... command) throws IOException {
        return Run.of(
                temporary,
                Stream.concat(Stream.of(command), packages.stream().map(Path::toString))
                        .toArray(String[]::new));
    }

    /** A root whose dpkg knows this machine's packages, so that dependencies are really checked, but none of their files. */
    private Path scratchRoot() throws IOException {
        Path root = temporary.resolve("scratch root");
        Path database =
                Files.createDirectories(root.resolve("var/lib/dpkg/updates")).getParent();
        Files.createDirectories(database.resolve("info"));
        Files.writeString(database.resolve("info/format"), "1\n");
        String installed = Stream.of(
                        Files.readString(Path.of("/var/lib/dpkg/status")).split("\n\n", -1))
                .filter(paragraph -> paragraph.matches("(?s)Package: (libc6|libgcc-s1|libstdc[+][+]6|libuv1)\n.*"))
                .collect(Collectors.joining("\n\n", "", "\n\n"));
        Files.writeString(
                database.resolve("status"),
                installed + "Package: java17-runtime-headless\nStatus: install ok installed\n"
                        + "Architecture: all\nVersion: 17\nMaintainer: none\nDescription: stands for the JDK that runs this test\n");
        return root;
    }

    @Test
    @NeedsConda
    void thePackagesInstallRunPassLintianAndAreReproducible() throws Exception {
        Project project = Project.withPorts(temporary.resolve("my app"), "hiredis>=1.0", "libuv")
                .write("src/main/java/app/Main.java", """
                package app;

                public class Main {
                    public static void main(String[] args) throws Exception {
                        System.out.println(args[0] + nativeports.libuv.Libuv.uv_version_string().getString());
                        nativeports.hiredis.Hiredis.redisReaderFree(nativeports.hiredis.Hiredis.redisReaderCreate());
                        java.nio.file.Files.copy(java.nio.file.Paths.get("/proc/self/maps"), System.out);
                    }
                }
                """);
        project.mvn(BUILD).succeeds();
        Path first = Files.move(project.path("target"), temporary.resolve("first"));
        List<Path> packages = packages(first);
        assertThat(packages)
                .map(file -> file.getFileName().toString())
                .containsExactly(
                        "app_1-1_amd64.deb", "libhiredis-dev_1.3.0-5_amd64.deb", "libhiredis1_1.3.0-5_amd64.deb");
        Run lintian = start(packages, "lintian", "--fail-on", "error");

        Path root = scratchRoot();
        start(packages, "dpkg", "--root=" + root, "--log=dpkg.log", "--force-not-root", "--force-bad-path", "--install")
                .succeeds();
        assertThat(start(packages.subList(0, 1), "dpkg-deb", "--field").succeeds())
                .containsPattern("Depends: .*libc6 \\(>= .*libhiredis1 \\(>= 1.3.0\\).*libuv1");
        Path extracted = temporary.resolve("extracted");
        project.env("JAVA_OPTS", "-Dorg.bytedeco.javacpp.cachedir=" + extracted);
        assertThat(project.run(List.of(root.resolve("usr/bin/app").toString(), "a b "))
                        .succeeds())
                .contains("a b "
                        + new ObjectMapper()
                                .readTree(
                                        first.resolve("nativeports/report.json").toFile())
                                .at("/ports/1/foundVersion")
                                .asText())
                .contains(
                        root + "/usr/lib/x86_64-linux-gnu/libhiredis.so.1",
                        root + "/usr/lib/x86_64-linux-gnu/app/libjni")
                .doesNotContain(extracted.toString(), Checkout.CACHE.toString());

        project.env("TZ", "Pacific/Auckland").mvn(BUILD).succeeds();
        for (Path file : packages) {
            assertThat(project.path("target").resolve(file.getFileName())).hasSameBinaryContentAs(file);
        }
        assertThat(project.read("target/nativeports-sbom.cdx.json"))
                .contains("pkg:conda/libhiredis@1.3.0", "/libuv1@", "pkg:maven/example/app@1")
                .isEqualTo(Files.readString(first.resolve("nativeports-sbom.cdx.json")));
        assertThat(lintian.succeeds()).doesNotContain("E: ");
    }

    @Test
    @NeedsConda
    void aPortableJarsPackageDependsOnNoPortsPackage() throws Exception {
        Project project = Project.withPorts(temporary.resolve("app"), "hiredis>=1.0");
        project.mvn("package", "nativeports:deb", "-Dnativeports.portable").succeeds();

        assertThat(start(List.of(project.path("target/app_1-1_amd64.deb")), "dpkg-deb", "--field")
                        .succeeds())
                .containsPattern("Depends: .*libc6")
                .doesNotContainPattern("Depends: .*libhiredis");
    }

    @Test
    @NeedsConda
    void withNoPomThePortsArePackagedFromTheirOwnTemplates() throws Exception {
        Project project = Project.empty(temporary.resolve("empty"));
        project.mvn(
                        "nativeports:deb",
                        "-Dnativeports.ports=ibverbs,libuv",
                        "-Dnativeports.sources=conda",
                        "-Dnativeports.revision=2")
                .succeeds();

        List<Path> packages = packages(project.path("target"));
        assertThat(packages)
                .map(file -> file.getFileName().toString())
                .containsExactly(
                        "libibverbs-dev_65.0-2_amd64.deb",
                        "libibverbs1_65.0-2_amd64.deb",
                        "libuv1-dev_1.52.1-2_amd64.deb",
                        "libuv1_1.52.1-2_amd64.deb");
        assertThat(start(packages.subList(1, 2), "dpkg-deb", "--field").succeeds())
                .contains("Breaks: ibverbs-providers (<< 65.0)", "libnl-3-200");
        assertThat(start(packages.subList(1, 2), "dpkg-deb", "--contents").succeeds())
                .contains("/libibverbs/libmlx5-rdmav")
                .doesNotContain("libnl-3.so");
        assertThat(start(packages, "lintian", "--fail-on", "error").succeeds()).doesNotContain("E: ");
    }
}
