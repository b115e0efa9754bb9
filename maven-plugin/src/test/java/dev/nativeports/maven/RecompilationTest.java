package dev.nativeports.maven;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.api.BuildOutput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RecompilationTest {
    private static final List<String> ALL = List.of("classes/a/Main.class", "test-classes/a/MainTest.class");

    @TempDir
    Path folder;

    private Recompilation.Output library;
    private Recompilation.Output app;
    private Recompilation recompilation;
    private String dependencyBindings = "";

    @BeforeEach
    void buildOnce() throws IOException {
        library = output("library");
        app = output("app");
        recompilation = new Recompilation(library);
        bind("1", true);
        compile(library);
        compile(app);
    }

    private Recompilation.Output output(String module) {
        Path target = folder.resolve(module);
        return new Recompilation.Output(target, target.resolve("classes"), target.resolve("test-classes"));
    }

    /** What the engine does to the class folder. */
    private BuildOutput sync(String constant) throws IOException {
        Path file = Files.createDirectories(library.classes()).resolve("Demo.class");
        if (!Files.exists(file) || !Files.readString(file).equals(constant)) {
            recompilation.bindingsWillChange();
            Files.writeString(file, constant);
        }
        return new BuildOutput(Map.of(), List.of(), folder, Set.of("Demo.class"), dependencyBindings);
    }

    private void bind(String constant, boolean withApp) throws IOException {
        recompilation.ofOwnClasses(sync(constant));
        recompilation.ofDependent(app, "library", withApp);
    }

    /** A real compiler takes longer than the file system's clock needs to tick. */
    private static void compile(Recompilation.Output module) throws IOException {
        for (String name : ALL) {
            Path file = module.folder().resolve(name);
            Files.createDirectories(file.getParent());
            Files.writeString(file, "");
            Files.setLastModifiedTime(file, FileTime.from(Instant.now().plusMillis(20)));
        }
    }

    /** The class files that are older than any source. */
    private static List<String> stale(Recompilation.Output module) throws IOException {
        Path top = module.folder();
        try (Stream<Path> files = Files.walk(top)) {
            return files.sorted()
                    .filter(file ->
                            file.toFile().lastModified() < Duration.ofDays(1).toMillis())
                    .map(file -> top.relativize(file).toString())
                    .toList();
        }
    }

    @Test
    void onlyAChangeMakesClassesStaleAndNeverTheBindingsOwn() throws IOException {
        bind("1", true);
        assertThat(stale(library)).isEmpty();
        assertThat(stale(app)).isEmpty();

        bind("2", true);
        assertThat(stale(library)).isEqualTo(ALL);
        assertThat(stale(app)).isEqualTo(ALL);

        compile(library);
        compile(app);
        bind("2", true);
        assertThat(stale(library)).isEmpty();
        assertThat(stale(app)).isEmpty();
    }

    @Test
    void aBuildThatEndsOnceTheBindingsAreWrittenIsMadeUpFor() throws IOException {
        bind("1", true);
        sync("2");

        bind("2", true);

        assertThat(stale(library)).isEqualTo(ALL);
        assertThat(stale(app)).isEqualTo(ALL);
    }

    @Test
    void aModuleThatWasLeftOutAndCompiledAgainstTheOldJarIsStaleAgain() throws IOException {
        bind("2", false);
        compile(app);

        bind("2", true);

        assertThat(stale(app)).isEqualTo(ALL);
    }

    @Test
    void aDependencysBindingsCountToo() throws IOException {
        dependencyBindings = "1";
        bind("1", true);
        compile(library);

        dependencyBindings = "2";
        bind("1", true);

        assertThat(stale(library)).isEqualTo(ALL);
    }
}
