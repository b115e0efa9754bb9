package dev.nativeports.format.archive;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.store.Trees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StandInLinksTest {
    @TempDir
    Path root;

    @Test
    void chainsAndFoldersAreFollowedEvenIntoTheNextPackage() throws IOException {
        Trees.write(root.resolve("lib/liba.so.1.2"), "a");
        EmulatedSymlinks first = new EmulatedSymlinks(root);
        Map.of(
                        "lib/liba.so",
                        "lib/liba.so.1",
                        "lib/liba.so.1",
                        "lib/liba.so.1.2",
                        "a64",
                        "lib",
                        "lib/self",
                        "lib",
                        "lib/libb.so",
                        "lib/libb.so.1")
                .forEach((link, target) -> first.add(root.resolve(link), root.resolve(target)));

        first.make(() -> {});
        Files.writeString(root.resolve("lib/liba.so.1.2"), "patched");
        assertThat(root.resolve("a64/liba.so")).hasContent("patched");
        assertThat(root.resolve("lib/self")).doesNotExist();

        Trees.write(root.resolve("lib/libb.so.1"), "b");
        new EmulatedSymlinks(root).make(() -> {});
        assertThat(root.resolve("lib/libb.so")).hasContent("b");
        assertThat(root.resolve(EmulatedSymlinks.WAITING)).doesNotExist();
    }
}
