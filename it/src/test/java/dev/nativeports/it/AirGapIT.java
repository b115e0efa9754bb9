package dev.nativeports.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.it.harness.NeedsConda;
import dev.nativeports.it.harness.Nginx;
import dev.nativeports.it.harness.Project;
import dev.nativeports.it.harness.Run;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AirGapIT {
    @TempDir
    Path folder;

    @Test
    @NeedsConda
    void aBuildWorksFromTheMirrorAloneWithNoClient() throws Exception {
        Project project = Project.configured(folder.resolve("app"), """
                <ports>
                  <port><name>hiredis</name><sources>conda</sources></port>
                  <port><name>libuv</name><sources>apt</sources></port>
                  <port><name>cuda</name><sources>conda</sources><optional>true</optional></port>
                </ports>
                <sources><source>conda</source><source>apt</source></sources>
                """);
        String disk;
        try (Nginx nginx = new Nginx(folder.resolve("nginx"))) {
            project.write(
                    "settings.xml",
                    "<settings><servers>" + Nginx.server("gap", Nginx.PASSWORD) + "</servers></settings>");
            String mirror = "-Dnativeports.mirror=gap::" + nginx.url();
            disk = "-Dnativeports.mirror=gap::" + nginx.root().toUri();

            String log = project.mvn(
                            "-gs",
                            "settings.xml",
                            mirror,
                            "nativeports:lock",
                            "nativeports:mirror",
                            "nativeports:mirror")
                    .succeeds();

            assertThat(log)
                    .contains("cuda is not copied", "-Dnativeports.bundle=cuda")
                    .doesNotContain("could not copy", "hiredis apt:", "libuv conda:", Nginx.PASSWORD);
            assertThat(nginx.requests().stream()
                            .filter(line -> line.matches(".*\"PUT \\S+[.]bin HTTP/1.1\" 20.*"))
                            .map(line -> line.split(" ", -1)[6]))
                    .as("each file is uploaded once")
                    .isNotEmpty()
                    .doesNotHaveDuplicates();
        }

        // Only what Maven's launcher runs.
        Run.of(
                        folder,
                        "sh",
                        "-ec",
                        "mkdir bin; for p in uname dirname expr ls tr cat; do ln -s $(command -v $p) bin; done")
                .succeeds();
        project.env("PATH", folder.resolve("bin").toString()).env("NATIVEPORTS_CONDA_CLIENT", "none");
        project.cache(folder.resolve("far"))
                .mvn("-o", disk, "-Dnativeports.locked", "nativeports:install")
                .succeeds();

        assertThat(project.report("hiredis").path("foundVersion").asText()).isEqualTo("1.3.0");
        assertThat(project.report("libuv").path("origin").asText()).isEqualTo("apt");

        Run.of(folder, "sh", "-ec", "for f in nginx/files/dev/nativeports/mirror/sha256/*/*.bin; do echo >> $f; done")
                .succeeds();
        assertThat(project.cache(folder.resolve("farther"))
                        .mvn("-o", disk, "nativeports:install")
                        .fails())
                .contains("in the mirror does not have the expected hash");
    }
}
