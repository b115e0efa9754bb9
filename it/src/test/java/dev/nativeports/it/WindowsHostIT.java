package dev.nativeports.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.it.harness.ForeignHosts;
import dev.nativeports.it.harness.NeedsConda;
import dev.nativeports.it.harness.Project;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The plugin itself on a Windows JDK under Wine, where there is no compiler. */
@NeedsConda
class WindowsHostIT {
    /** A DLL with its import library. Each link comes before its target, and one is a folder. */
    private static final String PACK = """
            mkdir -p tiny/bin tiny/lib tiny/share/headers
            cp library/tiny.h tiny/share/headers
            x86_64-w64-mingw32-gcc -shared library/tiny.c -o tiny/bin/tiny.dll -Wl,--out-implib,tiny/share/tiny.lib
            ln -s share/headers tiny/include
            ln -s ../share/tiny.lib tiny/lib/tiny.lib
            tar -czf tiny.tar.gz --sort=name tiny
            cat > ports/tiny/portfile.json <<END
            {
              "formatVersion": 1,
              "redistributable": true,
              "probe": {"header": "tiny.h", "libraries": ["tiny"], "version": [{"macros": ["TINY_MAJOR", "TINY_MINOR"]}]},
              "sources": {"archive": [{
                "platform": "x64-windows",
                "urls": ["file:///Z:$PWD/tiny.tar.gz"],
                "sha256": "$(sha256sum < tiny.tar.gz | cut -c1-64)"
              }]},
              "bindings": {"headers": ["tiny.h"]}
            }
            END
            mkdir "my tools"
            echo 'int puts(); int main() { puts("ninja 4.2"); }' | x86_64-w64-mingw32-gcc -xc - -o "my tools/ninja.exe"
            touch "my tools/meson"
            """;

    @TempDir
    Path folder;

    @Test
    void theGoalsThatNeedNoCompilerRun() throws Exception {
        Project project = Project.copyOf("projects/tiny", folder);
        project.shell(PACK).succeeds();

        String first = mvn(project, "", "plan", "install", "lock", "doctor", "tree", "usage", "sbom");
        assertThat(first)
                .contains("OS name: \"windows", "tiny 1.0 from archive: archive:file:///Z:", "\\lib\\tiny.lib")
                .containsPattern("ninja +.*4\\.2")
                .containsPattern("meson +not on the PATH");
        assertThat(project.read("nativeports.lock.json"))
                .contains("x64-windows")
                .doesNotContain("\r", "\\\\");

        assertThat(mvn(
                        project,
                        TinyProject.DEBUG + " -Dnativeports.locked -Dnativeports.verify",
                        "install",
                        "cache",
                        "install"))
                .contains("nothing has changed since the last build")
                .doesNotContain("DEBUG] making");

        // Windows deletes no read-only file, and a damaged entry must still make way.
        Path header = TinyProject.files(project.path("cache"), "tiny.h").get(0);
        Files.setPosixFilePermissions(
                Files.writeString(header, "damaged"), PosixFilePermissions.fromString("r--r--r--"));
        assertThat(mvn(project, "", "install")).contains("is damaged in the cache and is replaced");
        assertThat(project.path("cache/tmp")).isEmptyDirectory();
    }

    private static String mvn(Project project, String options, String... goals) throws Exception {
        String log = ForeignHosts.onWindows(
                        project,
                        List.of(project.path("my tools")),
                        "-Dnativeports.cache=cache " + options + " nativeports:" + String.join(" nativeports:", goals))
                .succeeds();
        assertThat(log).contains("BUILD SUCCESS");
        return log;
    }
}
