package dev.nativeports.format.archive;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.PortException;
import dev.nativeports.store.Trees;
import dev.nativeports.testing.TarFile;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.apache.commons.compress.archivers.tar.TarConstants;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveOutputStream;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ArchivesTest {
    @TempDir
    Path temp;

    @ParameterizedTest
    @ValueSource(strings = {"none", "gz", "xz", "bzip2", "zstd"})
    void linksModesAndTimesAreKept(String compression) throws IOException {
        String deep = "x/" + "long".repeat(40) + "/a b.h";
        Path out = unpack(compressed(compression, sample().file(deep, "deep").bytes()));

        assertThat(Files.readSymbolicLink(out.resolve("x/lib/libx.so"))).isEqualTo(Path.of("libx.so.1"));
        assertThat(out.resolve("x/lib/libx.so")).hasContent("library");
        assertThat(out.resolve("x/lib/twin")).hasContent("library");
        assertThat(out.resolve(deep)).hasContent("deep");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(out.resolve("x/bin/tool"))))
                .isEqualTo("rwxr-xr-x");
        assertThat((int) Files.getAttribute(out.resolve("x/bin/tool"), "unix:mode") & 0x800)
                .as("set-user-id")
                .isZero();
        assertThat(Files.getLastModifiedTime(out.resolve("x/bin/tool")).toMillis())
                .isEqualTo(1_000_000_000_000L);
        assertThat(Archives.content(out)).isEqualTo(out.resolve("x"));
    }

    @Test
    void aZipKeepsLinksAndModesToo() throws IOException {
        Path out = unpack(zip("lib/libx.so.1", "100755", "library", "lib/libx.so", "120777", "libx.so.1"));

        assertThat(out.resolve("lib/libx.so"))
                .isSymbolicLink()
                .hasContent("library")
                .isExecutable();
    }

    @Test
    void aFileMayBeWrittenThroughALinkThatStaysInside() throws IOException {
        Path out = unpack(new TarFile()
                .file("lib/a", "a")
                .link("lib64", "lib")
                .file("lib64/b", "b")
                .bytes());

        assertThat(out.resolve("lib/b")).hasContent("b");
    }

    @Test
    void nothingLeavesTheFolderByPathOrByLink() throws IOException {
        Path outside = Files.writeString(temp.resolve("outside"), "mine");
        List<byte[]> archives = List.of(
                new TarFile().file("../outside", "theirs").bytes(),
                new TarFile().file("a/../../outside", "theirs").bytes(),
                new TarFile().file(outside.toString(), "theirs").bytes(),
                new TarFile().link("up", "..").file("up/outside", "theirs").bytes(),
                new TarFile()
                        .link("abs", outside.toString())
                        .file("abs", "theirs")
                        .bytes(),
                new TarFile()
                        .link("here", ".")
                        .link("here/up", "..")
                        .file("up/outside", "theirs")
                        .bytes(),
                new TarFile()
                        .special("hard", TarConstants.LF_LINK, "../outside")
                        .bytes(),
                new TarFile().special("pipe", TarConstants.LF_FIFO, "").bytes(),
                zip("../outside", "100644", "theirs"),
                zip("up", "120777", "..", "up/outside", "100644", "theirs"));

        for (byte[] archive : archives) {
            assertBad(() -> unpack(archive));
        }
        assertThat(outside).hasContent("mine");
    }

    @Test
    void seededTanglesOfLinksNeverLeadOutside() throws IOException {
        Random random = new Random(1);
        List<String> words = List.of("a", "b", "c", ".", "..");
        int unpacked = 0;
        for (int round = 0; round < 300; round++) {
            TarFile tar = new TarFile();
            for (int i = 0; i < 3; i++) {
                String name = random.ints(1 + random.nextInt(3), 0, 3)
                        .mapToObj(words::get)
                        .collect(Collectors.joining("/"));
                tar.link(
                        name,
                        random.ints(1 + random.nextInt(3), 0, 5)
                                .mapToObj(words::get)
                                .collect(Collectors.joining("/")));
            }
            Path out = Files.createDirectories(temp.resolve(round + "/out")).toRealPath();
            try {
                Archives.unpack(Files.write(temp.resolve("tangle"), tar.bytes()), out);
                unpacked++;
            } catch (PortException e) {
                assertThat(e.kind()).isEqualTo(ErrorKind.BAD_ARCHIVE);
            }
            for (Path link : Trees.files(out.getParent())) {
                assertThat(Files.exists(link) ? link.toRealPath() : link).startsWithRaw(out);
            }
        }
        assertThat(unpacked).isGreaterThan(20);
    }

    @Test
    void limitsOnSizeAndCountAreEnforced() throws IOException {
        Path archive = Files.write(
                temp.resolve("big"),
                compressed(
                        "gz",
                        new TarFile()
                                .file("a", "a")
                                .file("b", new byte[5000], "644")
                                .bytes()));

        assertThatThrownBy(() -> Archives.unpack(archive, temp.resolve("out"), 4000, 10))
                .hasMessageContaining("limit of 4000 bytes");
        assertThat(temp.resolve("out/b")).as("refused by its declared size").doesNotExist();
        assertThatThrownBy(() -> Archives.unpack(archive, temp.resolve("out"), 9000, 1))
                .hasMessageContaining("more entries than the limit of 1");
    }

    @Test
    void whatIsNoArchiveOrIsCutShortIsRefused() throws IOException {
        byte[] whole = new TarFile().file("a", new byte[5000], "644").bytes();
        for (byte[] content : List.of(
                new byte[0],
                "<html>Not found</html>".repeat(60).getBytes(StandardCharsets.UTF_8),
                Arrays.copyOf(whole, 3000))) {
            assertBad(() -> unpack(content));
        }
    }

    @Test
    void damagedArchivesGiveAResultOrAClearError() throws IOException {
        Random random = new Random(2);
        byte[] tar = sample().bytes();
        int refused = 0;
        for (byte[] sound : List.of(
                tar,
                compressed("gz", tar),
                compressed("zstd", tar),
                zip("a/b", "100644", "text", "a/c", "120777", "b"))) {
            for (int round = 0; round < 60; round++) {
                byte[] damaged = Arrays.copyOf(sound, round % 5 == 0 ? 1 + random.nextInt(sound.length) : sound.length);
                damaged[random.nextInt(damaged.length)] = (byte) random.nextInt(128);
                try {
                    unpack(damaged);
                } catch (PortException e) {
                    assertThat(e.kind()).isIn(ErrorKind.BAD_ARCHIVE, ErrorKind.IO);
                    refused++;
                }
            }
        }
        assertThat(refused).isGreaterThan(60);
    }

    private static TarFile sample() throws IOException {
        return new TarFile()
                .link("./x/lib/libx.so", "libx.so.1")
                .file("./x/lib/libx.so.1", "library")
                .special("x/lib/twin", TarConstants.LF_LINK, "./x/lib/libx.so.1")
                .file("x/bin/tool", new byte[1], "4777");
    }

    private Path unpack(byte[] archive) throws IOException {
        Path out = Files.createTempDirectory(temp, "out é ");
        Archives.unpack(Files.write(temp.resolve("archive"), archive), out);
        return out;
    }

    private static void assertBad(org.assertj.core.api.ThrowableAssert.ThrowingCallable action) {
        assertThatThrownBy(action)
                .isInstanceOfSatisfying(
                        PortException.class, e -> assertThat(e.kind()).isEqualTo(ErrorKind.BAD_ARCHIVE));
    }

    private static byte[] compressed(String format, byte[] tar) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = format.equals("none")
                ? bytes
                : new CompressorStreamFactory().createCompressorOutputStream(format, bytes)) {
            out.write(tar);
        }
        return bytes.toByteArray();
    }

    /** Takes a name, an octal mode and a content for each entry. */
    private static byte[] zip(String... entries) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipArchiveOutputStream zip = new ZipArchiveOutputStream(bytes)) {
            for (int i = 0; i < entries.length; i += 3) {
                ZipArchiveEntry entry = new ZipArchiveEntry(entries[i]);
                entry.setUnixMode(Integer.parseInt(entries[i + 1], 8));
                zip.putArchiveEntry(entry);
                zip.write(entries[i + 2].getBytes(StandardCharsets.UTF_8));
                zip.closeArchiveEntry();
            }
        }
        return bytes.toByteArray();
    }
}
