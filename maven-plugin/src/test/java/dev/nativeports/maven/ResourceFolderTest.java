package dev.nativeports.maven;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ResourceFolderTest {
    private static final String LIBRARY = "META-INF/demo/libdemo.so";

    @TempDir
    Path target;

    private ResourceFolder resources;
    private Path folder;
    private Path original;

    @BeforeEach
    void bind() throws IOException {
        Recompilation.Output output = new Recompilation.Output(target, target.resolve("classes"), target);
        resources = new ResourceFolder(output);
        folder = ResourceFolder.in(output);
        original = output.classes().resolve(LIBRARY);
        Files.createDirectories(original.resolveSibling(""));
        Files.writeString(original, "one");
    }

    @Test
    void linksAllButClassesAndFollowsAReplacedFile() throws IOException {
        resources.update(Set.of(LIBRARY, "nativeports/Demo.class"), true);
        assertThat(Files.isSameFile(original, folder.resolve(LIBRARY))).isTrue();
        assertThat(folder.resolve("nativeports")).doesNotExist();

        Files.delete(original);
        Files.writeString(original, "other");
        resources.update(Set.of(LIBRARY), true);
        assertThat(Files.isSameFile(original, folder.resolve(LIBRARY))).isTrue();

        resources.update(Set.of(), true);
        assertThat(folder).doesNotExist();
        assertThat(original).hasContent("other");
    }

    @Test
    void copiesOnceWhereItMayNotLinkAndLinksAgainLater() throws IOException {
        Path file = folder.resolve(LIBRARY);
        resources.update(Set.of(LIBRARY), true);

        resources.update(Set.of(LIBRARY), false);
        assertThat(Files.isSameFile(original, file)).isFalse();
        assertThat(file).hasContent("one");

        Path copy = Files.createLink(target.resolve("copy"), file);
        resources.update(Set.of(LIBRARY), false);
        assertThat(Files.isSameFile(copy, file)).isTrue();

        resources.update(Set.of(LIBRARY), true);
        assertThat(Files.isSameFile(original, file)).isTrue();
    }
}
