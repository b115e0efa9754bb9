package dev.nativeports.project;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.api.JarNatives;
import dev.nativeports.format.archive.FolderJar;
import dev.nativeports.store.Store;
import dev.nativeports.store.Trees;
import dev.nativeports.testing.RecordingLog;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NativeFolderTest {
    private static final String LARGE = JarNatives.FOLDER + "demo/large";
    private static final String SMALL = JarNatives.FOLDER + "demo/small";

    @TempDir
    Path root;

    private final RecordingLog log = new RecordingLog();

    @BeforeEach
    void fillTheClassFolder() throws IOException {
        byte[] large = new byte[200_000];
        new Random(1).nextBytes(large);
        Trees.write(root.resolve("classes").resolve(LARGE), large);
        Trees.write(root.resolve("classes").resolve(SMALL), "small");
        Trees.write(root.resolve("classes/Main.class"), "code");
        Trees.write(root.resolve("others/Main.class"), "code");
    }

    @Test
    void theJarGetsEachFileAndFolderOnceAndTheTimeOfItsOwnEntries() throws IOException {
        List<String> names = new ArrayList<>();
        // This reader checks each entry's sizes and checksum.
        try (ZipInputStream in = new ZipInputStream(Files.newInputStream(jar("a.jar", "cache")))) {
            for (ZipEntry entry = in.getNextEntry(); entry != null; entry = in.getNextEntry()) {
                names.add(entry.getName());
                assertThat(entry.getTimeLocal()).isEqualTo(LocalDateTime.ofInstant(FolderJar.TIME, ZoneOffset.UTC));
                Path file = root.resolve("classes").resolve(entry.getName());
                if (Files.isRegularFile(file)) {
                    assertThat(file).hasBinaryContent(in.readAllBytes());
                }
            }
        }

        assertThat(names)
                .containsExactly(
                        "META-INF/",
                        "META-INF/MANIFEST.MF",
                        "Main.class",
                        JarNatives.FOLDER,
                        JarNatives.FOLDER + "demo/",
                        LARGE,
                        SMALL);
    }

    @Test
    void aContentIsCompressedOnceAndGivesTheSameJarWithOrWithoutTheCache() throws IOException {
        Path first = jar("a.jar", "cache");
        Files.createFile(root.resolve("no folder"));

        assertThat(jar("b.jar", "cache")).hasSameBinaryContentAs(first);
        assertThat(log.lines()).filteredOn(line -> line.contains("making")).hasSize(1);
        assertThat(jar("c.jar", "no folder")).hasSameBinaryContentAs(first);
        assertThat(Trees.children(root.resolve("out"))).hasSize(3);
    }

    private Path jar(String name, String cache) throws IOException {
        Path jar = root.resolve("out").resolve(name);
        FolderJar.write(root.resolve("others"), jar);
        new NativeFolder(root.resolve("classes"), new CompressedFiles(new Store(root.resolve(cache), log), log))
                .addTo(jar);
        return jar;
    }
}
