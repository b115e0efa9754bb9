package nativeports.runtime.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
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

    @Test
    void filesThatAreUnpackedTogetherAreNotReadAgainAndOneThatFailedIs() throws IOException {
        Unpacker unpacker = new Unpacker("demo", "demo-1", 0);
        Path first = unpacker.extract("first", 4, source("data"));
        List<Unpacker.Wanted> files = new ArrayList<>();
        for (int size = 1; size <= 8; size++) {
            files.add(new Unpacker.Wanted("lib/" + size, size * 50_000L, source(text(size))));
        }
        InputStream closed = InputStream.nullInputStream();
        closed.close();
        files.add(new Unpacker.Wanted("lib/broken", 4, source("data", () -> closed)));

        unpacker.extractAhead(files);

        for (int size = 1; size <= 8; size++) {
            assertThat(unpacker.extract("lib/" + size, size * 50_000L, source(text(size), () -> closed)))
                    .hasContent(text(size));
        }
        assertThat(first.resolveSibling("lib/broken")).doesNotExist();
        assertThat(first.getParent()).isDirectoryNotContaining("glob:**/.*-*-*-*-*");
        assertThat(unpacker.extract("lib/broken", 4, source("data"))).hasContent("data");
    }

    @Test
    void aFileOfAnotherSizeIsRefusedAmongOthersToo() {
        Unpacker unpacker = new Unpacker("demo", "demo-1", 0);
        Path first = unpacker.extract("first", 4, source("data"));

        assertThatThrownBy(() -> unpacker.extractAhead(List.of(
                        new Unpacker.Wanted("whole", 4, source("data")), new Unpacker.Wanted("cut", 4, source("cut")))))
                .hasMessageContaining("cut is damaged in the jar");
        assertThat(first.resolveSibling("cut")).doesNotExist();
    }

    private static String text(int digit) {
        return String.valueOf(digit).repeat(digit * 50_000);
    }

    private static Path unpack(String content, long size) {
        return new Unpacker("demo", "demo-1", 0).extract("file", size, source(content));
    }

    private static Unpacker.Source source(String content) {
        return source(content, () -> new ByteArrayInputStream(content.getBytes(StandardCharsets.UTF_8)));
    }

    private static Unpacker.Source source(String content, Supplier<InputStream> stream) {
        return new Unpacker.Source() {
            @Override
            public InputStream open(Path folder) {
                return stream.get();
            }

            @Override
            public String fingerprint() {
                return content;
            }
        };
    }
}
