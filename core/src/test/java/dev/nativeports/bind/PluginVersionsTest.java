package dev.nativeports.bind;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.bind.api.ShippedRuntime;
import dev.nativeports.process.Command;
import dev.nativeports.store.Trees;
import dev.nativeports.testing.Fixtures;
import dev.nativeports.testing.NativeFiles;
import dev.nativeports.testing.NotQuick;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Jars whose runtimes have different names, as those of two plugin versions do, on one class path. */
@NotQuick("it builds bindings")
class PluginVersionsTest {
    private static final String OTHER_NAME = "r".repeat(ShippedRuntime.NAME.length());
    private static final String PROGRAM = """
            public class Both {
                public static void main(String[] ports) throws Exception {
                    for (String port : ports) {
                        Class<?> bindings = Class.forName("nativeports." + port.toLowerCase() + "." + port);
                        Object result = bindings.getMethod(port.toLowerCase(), int.class).invoke(null, port.length());
                        System.out.println(result + " " + nativeports.Errno.get() + " "
                                + nativeports.NativePorts.version(port.toLowerCase()).get());
                    }
                }
            }
            """;

    @TempDir
    static Path folder;

    private static BindingsBench bench;
    private static Path low;
    private static Path lowOfOtherVersion;
    private static Path upper;
    private static Path unrelated;

    @BeforeAll
    static void build() throws IOException {
        unrelated = withPort(new BindingsBench(folder.resolve("unrelated")), "unrelated")
                .classes();
        bench = withPort(new BindingsBench(folder.resolve("low")), "low");
        low = Files.move(bench.classes("Both", PROGRAM), folder.resolve("low classes"));
        lowOfOtherVersion = asOtherVersion(low, folder.resolve("other classes"));
        upper = withPort(bench, "upper").classes();
        Trees.delete(upper.resolve("nativeports/low"));
        Trees.delete(upper.resolve("META-INF/nativeports/low"));
    }

    @Test
    void unrelatedPortsShareErrnoAndNativePortsInEitherOrder() {
        for (List<Path> jars : List.of(List.of(unrelated, lowOfOtherVersion), List.of(lowOfOtherVersion, unrelated))) {
            assertThat(bench.runOnce(Command.of(bench.java(jars, "Both", "Low", "Unrelated", "Low"))))
                    .containsExactly("-1 3 1", "-1 9 1", "-1 3 1");
        }
    }

    @Test
    void onePortFromTwoVersionsNamesBothJars() {
        assertThat(failure("Low", low, lowOfOtherVersion))
                .contains("from different versions of the plugin", "first: " + low, "second: " + lowOfOtherVersion);
    }

    @Test
    void aPortOnTopOfAnotherVersionsNamesBothJars() {
        assertThat(failure("Upper", upper, lowOfOtherVersion))
                .contains("upper is in " + upper, "low is in " + lowOfOtherVersion, "hint: build the older");
    }

    @Test
    void aJarThatReliesOnAnotherVersionsRuntimeIsNamed() throws IOException {
        Path bare = asOtherVersion(low, folder.resolve("bare"));
        Trees.delete(bare.resolve("nativeports/runtime"));

        assertThat(failure("Low", unrelated, bare))
                .contains(bare + "/ lacks the runtime that it was built with", "hint: build that jar again");
    }

    private static String failure(String port, Path... jars) {
        return Fixtures.commands()
                .run(Command.of(bench.java(List.of(jars), "Both", port)))
                .err();
    }

    private static BindingsBench withPort(BindingsBench bench, String name) throws IOException {
        String function = "int " + name + "(int error)";
        DemoLibrary.in(
                        folder.resolve(name + " prefix"),
                        name,
                        "1",
                        function + ";",
                        "#include <errno.h>\n" + function + " { errno = error; return -1; }")
                .addTo(bench);
        return bench;
    }

    /** Renames the runtime as its build does, and compiles the native linker for that name. */
    private static Path asOtherVersion(Path classes, Path copy) throws IOException {
        Path include = Path.of(System.getProperty("java.home"), "include");
        for (Path file : Trees.files(classes)) {
            String name = Trees.relative(classes, file).replace(ShippedRuntime.NAME, OTHER_NAME);
            if (name.contains("libnativeports_linker")) {
                NativeFiles.HOST.shared(
                        copy.resolve(name),
                        "linker",
                        renamed(ShippedRuntime.linkerSource()),
                        "-I" + include,
                        "-I" + include.resolve("linux"),
                        "-lc");
            } else {
                Trees.write(
                        copy.resolve(name), renamed(Files.readAllBytes(file)).getBytes(StandardCharsets.ISO_8859_1));
            }
        }
        return copy;
    }

    private static String renamed(byte[] content) {
        return new String(content, StandardCharsets.ISO_8859_1).replace(ShippedRuntime.NAME, OTHER_NAME);
    }
}
