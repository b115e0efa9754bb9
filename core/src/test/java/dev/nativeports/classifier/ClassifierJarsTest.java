package dev.nativeports.classifier;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.format.archive.JarCopy;
import dev.nativeports.platform.Target;
import dev.nativeports.store.Trees;
import java.io.IOException;
import java.lang.module.ModuleFinder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.jar.JarOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ClassifierJarsTest {
    private static final String GLIBC = "META-INF/nativeports/z/linux-x86_64/port.properties";
    private static final String MUSL = "META-INF/nativeports/z/linux-x86_64-musl/plugins/libp.so";
    private static final String LINKER = "org/bytedeco/javacpp/linux-x86_64/libjnijavacpp.so";
    private static final String CLASS = "org/bytedeco/javacpp/Other.class";

    @TempDir
    Path temp;

    @Test
    void eachTargetGetsItsOwnFilesWheneverTheJarWasMade() throws IOException {
        ClassifierJars first =
                pack("a", 1_000_000_000_000L, CLASS, GLIBC, MUSL, LINKER, "META-INF/nativeports/z/windows-x86_64/");
        ClassifierJars second = pack("a-2.0", 1_700_000_000_000L, LINKER, MUSL, GLIBC, CLASS);

        Map<Target, Path> jars = first.split();

        assertThat(jars).containsOnlyKeys(Target.X64_LINUX, Target.X64_LINUX_MUSL);
        assertThat(JarCopy.names(temp.resolve("a-x64-linux.jar")))
                .containsExactly(JarFile.MANIFEST_NAME, GLIBC, LINKER);
        assertThat(JarCopy.names(temp.resolve("a-x64-linux-musl.jar"))).containsExactly(JarFile.MANIFEST_NAME, MUSL);
        assertThat(ModuleFinder.of(temp.resolve("a-x64-linux.jar"), temp.resolve("a-x64-linux-musl.jar"))
                        .findAll())
                .map(module -> module.descriptor().name())
                .containsExactlyInAnyOrder("natives_a_x64_linux", "natives_a_x64_linux_musl");
        assertThat(JarCopy.names(first.jar())).containsExactly(CLASS);
        second.split().forEach((target, jar) -> assertThat(jar).hasSameBinaryContentAs(jars.get(target)));
        assertThat(second.jar()).hasSameBinaryContentAs(first.jar());
    }

    @Test
    void aDeletedPartIsMadeAgainAndJoiningGivesTheWholeJarBack() throws IOException {
        ClassifierJars jars = pack("a", 0, CLASS, GLIBC);
        byte[] whole = Files.readAllBytes(jars.jar());
        jars.split();
        Files.delete(temp.resolve("a-x64-linux.jar"));

        assertThat(jars.split()).containsOnlyKeys(Target.X64_LINUX);
        jars.join();

        assertThat(jars.jar()).hasBinaryContent(whole);
        assertThat(Trees.children(temp)).containsExactly(jars.jar());
    }

    @Test
    void aNewerJarIsNeverReplacedByTheKeptOne() throws IOException {
        pack("a", 0, CLASS, GLIBC).split();
        assertThat(pack("a", 0, CLASS, MUSL).split()).containsOnlyKeys(Target.X64_LINUX_MUSL);

        pack("a", 0, LINKER).join();
        assertThat(JarCopy.names(temp.resolve("a.jar"))).containsExactly(LINKER);
    }

    private ClassifierJars pack(String name, long time, String... entries) throws IOException {
        Path jar = temp.resolve(name + ".jar");
        try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar))) {
            for (String path : entries) {
                JarEntry entry = new JarEntry(path);
                entry.setTime(time);
                out.putNextEntry(entry);
            }
        }
        return new ClassifierJars(jar, temp.resolve(name + "-kept"));
    }
}
