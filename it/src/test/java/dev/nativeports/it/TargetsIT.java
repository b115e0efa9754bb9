package dev.nativeports.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.it.harness.BareRoot;
import dev.nativeports.it.harness.Checkout;
import dev.nativeports.it.harness.ForeignJvms;
import dev.nativeports.it.harness.Jars;
import dev.nativeports.it.harness.NeedsConda;
import dev.nativeports.it.harness.Project;
import dev.nativeports.it.harness.Run;
import dev.nativeports.testing.Matrix;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One jar for several platforms, run on each that can be run here. */
@NeedsConda
class TargetsIT {
    @TempDir
    Path folder;

    private Run run(List<String> java, String separator, Project project, String main) throws IOException {
        return ForeignJvms.run(java, separator, folder, project, main);
    }

    private Run underWine(Project project, String main) throws Exception {
        return run(ForeignJvms.windows(Checkout.ROOT.resolve("it/target/wine")), ";", project, main);
    }

    private static List<Path> libraries(Project project, String platform) throws IOException {
        try (Stream<Path> files = Files.walk(project.path("target/classes"))) {
            return files.filter(file -> file.getParent().endsWith(platform)
                            && file.toString().matches(".*[.](dylib|so[.0-9]*)"))
                    .toList();
        }
    }

    @Test
    void theExampleIsBuiltOnceAndRunsInABareRootUnderQemuAndUnderWine() throws Exception {
        Project example =
                Project.copyOf("examples/everywhere", folder.resolve("example")).cache(Checkout.KEPT);
        String log = example.mvn("package", "-Dnativeports.symbolCeilings=GLIBC_2.17")
                .succeeds();

        assertThat(log)
                .contains("arm64-osx: zstd 1.5.7 from conda", "x64-windows: sqlite3 takes")
                .doesNotContain("[WARNING]");
        String same = "read back the same: true";
        assertThat(new BareRoot(folder.resolve("root"))
                        .java(example.jar(), "example.Main")
                        .succeeds())
                .contains("Linux amd64", same);
        assertThat(run(ForeignJvms.arm64(), ":", example, "example.Main").succeeds())
                .contains("Linux aarch64", same);
        assertThat(underWine(example, "example.Main").succeeds()).contains("Windows", same);
        assertFitForMacOs(example, "macosx-arm64", "ARM64");
        assertFitForMacOs(example, "macosx-x86_64", "X86_64");
        assertThat(Jars.entries(example.jar()))
                .allSatisfy((name, content) -> assertThat(
                                content.contains(Checkout.KEPT.toString()) || content.contains(folder.toString()))
                        .as(name)
                        .isFalse());
    }

    @Test
    void aCondaPackageAndAFolderWithNoPortServeEveryTarget() throws Exception {
        Project project = Project.configured(
                        folder.resolve("app"),
                        "<ports><port>conda:zstd</port><port>folder:src/main/c</port></ports><targets>x64-linux,arm64-linux,x64-windows,arm64-osx</targets>")
                .cache(Checkout.KEPT)
                .write("src/main/c/geo.h", "double diagonal(double side);\n")
                .write(
                        "src/main/c/geo.c",
                        "#include <math.h>\ndouble diagonal(double side) { return hypot(side, 4); }\n")
                .write("src/main/java/Main.java", """
                        public class Main {
                            public static void main(String[] args) {
                                System.out.println(nativeports.c.C.diagonal(3) + " " + nativeports.zstd.Zstd.ZSTD_compressBound(1000));
                            }
                        }
                        """);

        project.mvn("package", "nativeports:sbom").succeeds();

        assertThat(project.read("target/nativeports-sbom.cdx.json"))
                .contains("x64-linux", "arm64-linux", "x64-mingw", "arm64-osx", "pkg:conda/zstd@")
                .doesNotContain("@0\"");
        assertThat(new BareRoot(folder.resolve("root"))
                        .java(project.jar(), "Main")
                        .succeeds())
                .contains("5.0 1066");
        assertThat(run(ForeignJvms.arm64(), ":", project, "Main").succeeds()).contains("5.0 1066");
        assertThat(underWine(project, "Main").succeeds()).contains("5.0 1066");
        assertThat(libraries(project, "macosx-arm64"))
                .anyMatch(file -> file.toString().contains("libc-native"));
    }

    /** The library and the scenes are those of {@code CppClassesTest}, which has their right results. */
    @Test
    void cppClassesOfTwoPortsBehaveAlikeOnEveryTarget() throws Exception {
        Matrix.fullOnly();
        Path fixtures = Checkout.ROOT.resolve("core/src/test/resources/dev/nativeports/bind");
        Project project = Project.configured(folder.resolve("app"), """
                        <ports>
                          <port><from>folder:zoo</from><templates>zoo::Box&lt;double>, zoo::width&lt;short></templates></port>
                          <port>folder:aviary</port>
                        </ports>
                        <targets>x64-linux,arm64-linux,x64-windows,arm64-osx</targets>""")
                .cache(Checkout.KEPT)
                .write(
                        "src/main/java/ZooScenes.java",
                        Files.readString(fixtures.resolve("programs/ZooScenes.java.txt")))
                .write("src/main/java/Scenes.java", Files.readString(fixtures.resolve("programs/Scenes.java.txt")))
                .write("src/main/java/Main.java", """
                        public class Main {
                            public static void main(String[] args) throws Exception {
                                ZooScenes.main(("values members bases overloads templates exceptions overriding javaExceptions"
                                        + " ownership sharing holding buffers copies reentry rawText namesakes twoPorts").split(" "));
                            }
                        }
                        """);
        for (String file : List.of("zoo/zoo.hpp", "zoo/zoo.cpp", "aviary/aviary.hpp")) {
            project.write(
                    file,
                    Files.readString(
                            fixtures.resolve("cpp").resolve(Path.of(file).getFileName())));
        }

        project.mvn("package").succeeds();

        List<String> here = new BareRoot(folder.resolve("root"))
                .java(project.jar(), "Main")
                .succeeds()
                .lines()
                .toList();
        assertThat(here)
                .contains("std::out_of_range=too faer 0", "hello;2 (1, 4) 8 IllegalStateException=no legs true");
        assertThat(run(ForeignJvms.arm64(), ":", project, "Main").succeeds().lines())
                .containsExactlyElementsOf(here);
        assertThat(underWine(project, "Main").succeeds().lines()).containsSubsequence(here);
        assertThat(libraries(project, "macosx-arm64"))
                .anyMatch(file -> file.toString().contains("aviary"));
    }

    private void assertFitForMacOs(Project project, String platform, String processor) throws Exception {
        List<Path> files = libraries(project, platform);
        List<String> names =
                files.stream().map(file -> "@rpath/" + file.getFileName()).toList();
        assertThat(names)
                .anyMatch(name -> name.contains("libzstd."))
                .anyMatch(name -> name.contains("libsqlite3."))
                .anyMatch(name -> name.contains("jnijavacpp"));
        for (Path file : files) {
            String headers = Run.of(folder, "llvm-objdump", "--macho", "--private-headers", file.toString())
                    .succeeds();
            assertThat(headers)
                    .as(file.toString())
                    .containsPattern("MH_MAGIC_64 +" + processor + " .* DYLIB ")
                    .contains("name @rpath/" + file.getFileName() + " ");
            assertThat(Pattern.compile("(?m)^ +name (\\S+)")
                            .matcher(headers)
                            .results()
                            .map(match -> match.group(1)))
                    .allMatch(name -> names.contains(name) || name.startsWith("/usr/lib/"));
            assertThat(Pattern.compile("(?m)^ +path (\\S+)")
                            .matcher(headers)
                            .results()
                            .map(match -> match.group(1)))
                    .allMatch(path -> path.startsWith("@loader_path"));
            assertThat(processor.equals("X86_64") || headers.contains("LC_CODE_SIGNATURE"))
                    .as("%s is signed", file)
                    .isTrue();
        }
    }

    @Test
    void theClassIsTheUnionOfTheTargets() throws Exception {
        Project project = uneven();
        project.mvn("package").succeeds();

        assertThat(project.java("example.Differences").succeeds().lines())
                .containsExactly(
                        "constants 1 unix 9223372036854775807 -1 1.0",
                        "integers -1 65535",
                        "struct 16 65535 -8930",
                        "typedef 4 4",
                        "calls 15 3 3",
                        "errors 65 0",
                        "uneven_classify_Result[kind=UNEVEN_PIPE, longest=-1] 1 65535",
                        "uneven_classify failed with ETIMEDOUT (110): Connection timed out true",
                        "10",
                        "on linux-x86_64, uneven lacks the function uneven_only_windows or has it with other types",
                        "0",
                        "on linux-x86_64, uneven lacks the function uneven_no_handle or has it with other types");
        assertThat(underWine(project, "example.Differences")
                        .succeeds()
                        .lines()
                        .filter(line -> !line.startsWith("wine: ")))
                .containsExactly(
                        "constants 2 windows 2147483647 4294967295 2.5",
                        "integers 4294967295 65535",
                        "struct 8 65535 -8930",
                        "typedef 44 4",
                        "calls 15 3 3",
                        "errors 65 66",
                        "uneven_classify_Result[kind=UNEVEN_CONSOLE, longest=4294967295] 2 65535",
                        "uneven_classify failed with ETIMEDOUT (138): Connection timed out true",
                        "on windows-x86_64, uneven lacks the function uneven_only_unix or has it with other types",
                        "20",
                        "on windows-x86_64, uneven lacks the function uneven_no_handle or has it with other types",
                        "null");
        List<Path> forMusl = new ArrayList<>(libraries(project, "linux-x86_64-musl"));
        // JavaCPP knows no musl, and tries this one first.
        forMusl.add(project.path("target/classes/org/bytedeco/javacpp/linux-x86_64/libjnijavacpp.so"));
        assertThat(forMusl).hasSize(5);
        for (Path library : forMusl) {
            // This links the file as loading it would, and fails for a library or a symbol that musl lacks.
            Run.of(folder, "/lib/ld-musl-x86_64.so.1", "--list", library.toString())
                    .succeeds();
        }
    }

    @Test
    void aTargetThatAPortCannotServeIsOneErrorOrForAnOptionalPortAWarning() throws Exception {
        Project project =
                uneven().edit("pom.xml", "x64-linux,x64-linux-musl,x64-windows", "arm64-osx,x64-linux,x64-osx");

        assertThat(project.mvn("package").fails())
                .containsOnlyOnce("the ports cannot all be had for x64-osx, arm64-osx")
                .contains("or take x64-osx, arm64-osx out of targets")
                .doesNotContain("from build");
        assertThat(project.report().at("/error/kind").asText()).isEqualTo("unsupported");

        project.edit("pom.xml", "<port>uneven", "<port>uneven?");
        assertThat(project.mvn("nativeports:bind").succeeds())
                .contains("[WARNING] arm64-osx: uneven is disabled", "x64-linux: uneven 1 from build");
        assertThat(project.path("target/classes/META-INF/nativeports/uneven/macosx-arm64/disabled.properties"))
                .exists();

        project.mvn("nativeports:lock").succeeds();
        assertThat(project.read("nativeports.lock.json")).contains("arm64-osx-dynamic on x64-linux-dynamic");
    }

    private Project uneven() throws Exception {
        Project project =
                Project.copyOf("projects/uneven", folder.resolve("uneven")).cache(Checkout.KEPT);
        project.run(List.of("sh", "write-portfile")).succeeds();
        return project;
    }
}
