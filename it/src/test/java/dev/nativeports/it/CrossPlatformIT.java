package dev.nativeports.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.it.harness.Checkout;
import dev.nativeports.it.harness.ForeignJvms;
import dev.nativeports.it.harness.NeedsConda;
import dev.nativeports.it.harness.Project;
import dev.nativeports.it.harness.Run;
import dev.nativeports.testing.Matrix;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** libuv and its bindings, built from source for other platforms and run on their own JVMs. */
class CrossPlatformIT {
    private static final String[] RESULTS = {
        "version agrees true", "loop size agrees true", "file size 1234", "work on another thread true"
    };

    private static Path folder;
    private static Project host;

    @BeforeAll
    static void buildForThisMachine(@TempDir Path scratch) throws Exception {
        folder = scratch;
        host = Project.copyOf("projects/portable", folder.resolve("host"));
        host.mvn("package", "-Dnativeports.sources=system").succeeds();
        Files.copy(Checkout.javacppJar(), folder.resolve("javacpp.jar"));
    }

    private static Project crossBuild(String triplet) throws Exception {
        Project project = Project.copyOf("projects/portable", folder.resolve(triplet));
        project.mvn("package", "-Dnativeports.triplet=" + triplet, "-Dnativeports.sources=build")
                .succeeds();
        assertThat(project.report("libuv").path("origin").asText()).isEqualTo("build");
        return project;
    }

    /** Relative paths mean the same to a Windows JVM. */
    private static Run run(List<String> java, String separator, Project... projects) throws IOException {
        List<String> classPath = new ArrayList<>();
        for (Project project : projects) {
            classPath.add(folder.relativize(project.jar()).toString());
        }
        classPath.add("javacpp.jar");
        List<String> command = new ArrayList<>(java);
        command.addAll(List.of(
                "-Dorg.bytedeco.javacpp.cachedir=extracted",
                "-cp",
                String.join(separator, classPath),
                "example.Portable"));
        return new Run(folder, Map.of(), command);
    }

    private static List<String> hostJava() {
        return List.of(Checkout.JAVA_HOME.resolve("bin/java").toString());
    }

    @Test
    void arm64RunsUnderQemuAndSharesAClassPathWithX64() throws Exception {
        Project arm = crossBuild("arm64-linux-dynamic");

        assertThat(run(ForeignJvms.arm64(), ":", arm).succeeds())
                .contains("Linux aarch64")
                .contains(RESULTS);
        assertThat(run(hostJava(), ":", arm).fails()).contains("the class path has no build of it for linux-x86_64");
        assertThat(run(hostJava(), ":", host, arm).succeeds())
                .contains("Linux amd64")
                .contains(RESULTS);
        assertThat(run(ForeignJvms.arm64(), ":", host, arm).fails())
                .contains("these constants differ: UV_FS_O_DIRECT", "<targets>");
    }

    @Test
    @NeedsConda
    void mingwRunsUnderWine() throws Exception {
        Matrix.fullOnly();
        Project windows = crossBuild("x64-mingw-dynamic");
        List<String> java = ForeignJvms.windows(Checkout.ROOT.resolve("it/target/wine"));

        assertThat(run(java, ";", windows, host).succeeds()).contains("Windows").contains(RESULTS);
        assertThat(run(hostJava(), ":", host, windows).succeeds()).contains(RESULTS);
        assertThat(run(hostJava(), ":", windows, host).fails())
                .contains("were built for windows-x86_64 and run on linux-x86_64", "these constants differ");
    }
}
