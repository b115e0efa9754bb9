package dev.nativeports.format.archive;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nativeports.api.PortException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BoundedHeadersTest {
    @Test
    void aHugePaxRecordIsRefused(@TempDir Path folder) throws IOException {
        Path archive = folder.resolve("a.tar");
        try (TarArchiveOutputStream tar = new TarArchiveOutputStream(Files.newOutputStream(archive))) {
            TarArchiveEntry entry = new TarArchiveEntry("file");
            entry.addPaxHeader("comment", "x".repeat(5 << 20));
            tar.putArchiveEntry(entry);
            tar.closeArchiveEntry();
        }

        assertThatThrownBy(() -> Archives.unpack(archive, folder.resolve("out")))
                .isInstanceOf(PortException.class)
                .hasMessageContaining("larger than 4 MiB");
    }
}
