package dev.nativeports.format.binary;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class VersionResourceTest {
    @Test
    void windresReadsItBack(@TempDir Path folder) throws IOException, InterruptedException {
        Path file = Files.write(
                folder.resolve("version.res"),
                VersionResource.of(List.of(3, 52, 0, 9999), Map.of("ProductName", "odd", "FileVersion", "3.52")));
        Path script = folder.resolve("version.rc");

        Process windres = new ProcessBuilder("x86_64-w64-mingw32-windres", file.toString(), script.toString())
                .inheritIO()
                .start();

        assertThat(windres.waitFor()).isZero();
        assertThat(script).content().containsIgnoringWhitespaces("""
                1 VERSIONINFO MOVEABLE PURE FILEVERSION 3, 52, 0, 9999 PRODUCTVERSION 3, 52, 0, 9999 FILEOS 0x40004 FILETYPE 0x2
                BEGIN
                  BLOCK "StringFileInfo" BEGIN BLOCK "040904B0" BEGIN VALUE "FileVersion", "3.52" VALUE "ProductName", "odd" END END
                  BLOCK "VarFileInfo" BEGIN VALUE "Translation", 0x409, 1200 END
                END""");
    }
}
