package dev.nativeports.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.it.harness.NeedsConda;
import dev.nativeports.it.harness.Project;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The {@code pin} goal with the real client and channel. */
class PinIT {
    @TempDir
    Path folder;

    @Test
    @NeedsConda
    void stubsBecomeEntriesThatInstall() throws Exception {
        Project project = Project.configured(folder, "<overlayPorts>ports</overlayPorts><ports>xz</ports>");
        project.write("ports/xz/vcpkg.json", """
                {"name": "xz", "version": "5", "license": "0BSD"}""");
        project.write("ports/xz/portfile.json", """
                {"formatVersion": 1, "probe": {"header": "lzma.h", "libraries": ["lzma"]}, "sources": {"conda": [
                  {"platform": "x64-linux", "solve": ["liblzma-devel"]},
                  {"platform": "x64-windows", "solve": ["liblzma-devel"]},
                  {"platform": "arm64-osx", "solve": ["liblzma-devel"]}]}}""");

        String log = project.mvn(
                        "nativeports:pin", "nativeports:lint", "nativeports:install", "-Dnativeports.sources=conda")
                .succeeds();

        assertThat(log).containsPattern("xz .*from conda");
        String portfile = project.read("ports/xz/portfile.json");
        assertThat(portfile.lines().filter(line -> line.contains("\"spec\": \"liblzma=")))
                .hasSize(3);
        assertThat(portfile).contains("\"glibc\": \"2.").doesNotContain("libgomp", "ucrt");
    }
}
