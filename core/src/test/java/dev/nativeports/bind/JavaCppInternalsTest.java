package dev.nativeports.bind;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.process.Command;
import dev.nativeports.store.CodeLocation;
import dev.nativeports.store.Trees;
import dev.nativeports.testing.NotQuick;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.bytedeco.javacpp.Pointer;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.SimpleRemapper;

/** The user chooses JavaCPP's version, which may lack any private field that the runtime uses. */
@NotQuick("it builds bindings")
class JavaCppInternalsTest {
    private static final String PACKAGE = "org/bytedeco/javacpp/";

    @TempDir
    static Path folder;

    private static BindingsBench bench;
    private static Path classes;

    @BeforeAll
    static void build() throws IOException {
        bench = new BindingsBench(folder);
        bench.library(
                "pair",
                "struct pair { int a, b; };\nint sum(struct pair *p);",
                "int sum(int *p) { return p[0] + p[1]; }",
                "{}");
        classes = bench.classesWith("Main", """
                say(nativeports.NativePorts.isAvailable("pair") + " " + Loader.sizeof(IntPointer.class));
                say(sum(new pair().a(2).b(3)) + " " + Loader.offsetof(pair.class, "b") + " " + Pointer.maxPhysicalBytes());
                try { new pair(new IntPointer(1L)).b(); } catch (IndexOutOfBoundsException e) { say("bounded"); }
                """);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Loader.foundLibraries",
                "Loader.memberOffsets",
                "Pointer.maxPhysicalBytes",
                "Pointer.deallocatorThread"
            })
    void aProgramWorksTheSameWithoutTheField(String field) throws IOException {
        Path javacpp = withRenamed(field);

        assertThat(bench.runOnce(Command.of(bench.java(List.of(javacpp, classes), "Main"))))
                .containsExactly("true 4", "5 4 0", "bounded");
    }

    /** The classes of JavaCPP that use the field, to go before its jar on a class path. */
    private static Path withRenamed(String field) throws IOException {
        Path copy = folder.resolve(field);
        SimpleRemapper renaming = new SimpleRemapper(Opcodes.ASM9, PACKAGE + field, "renamed");
        for (Map.Entry<String, byte[]> file : CodeLocation.of(Pointer.class)
                .files(PACKAGE, name -> name.matches("[^/]+[.]class"))
                .entrySet()) {
            ClassWriter writer = new ClassWriter(0);
            new ClassReader(file.getValue()).accept(new ClassRemapper(writer, renaming), 0);
            Trees.write(copy.resolve(PACKAGE + file.getKey()), writer.toByteArray());
        }
        return copy;
    }
}
