package nativeports.runtime.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UnpackerTest {
    @TempDir
    Path folder;

    @BeforeEach
    void unpackIntoTheFolder() {
        System.setProperty(UnpackRoot.CACHE_DIR, folder.toString());
    }

    @AfterEach
    void forgetTheFolder() {
        System.clearProperty(UnpackRoot.CACHE_DIR);
    }

    @Test
    void aFileThatWasChangedIsWrittenAgain() throws IOException {
        Path file = unpack("data", 4);
        Files.writeString(file, "something else");

        assertThat(unpack("data", 4)).isEqualTo(file).startsWith(folder).hasContent("data");
    }

    @Test
    void aFileOfAnotherSizeThanTheBuildWroteIsRefused() {
        assertThatThrownBy(() -> unpack("cut", 4))
                .hasMessageContainingAll("file is damaged in the jar", "it has 3 bytes, but the build wrote 4");
    }

    private static Path unpack(String content, long size) {
        return new Unpacker("demo", "demo-1", 0).extract("file", size, new Unpacker.Source() {
            @Override
            public InputStream open(Path folder) {
                return new ByteArrayInputStream(content.getBytes(StandardCharsets.UTF_8));
            }

            @Override
            public String fingerprint() {
                return content;
            }
        });
    }
}
