package dev.nativeports.bind;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.PortException;
import dev.nativeports.store.Trees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Whichever step of a preset fails, the error names files that are there afterwards. */
class PresetFailuresTest {
    private static final String SUM = "extern \"C\" int sum(int a, int b);\n";

    @TempDir
    Path folder;

    private Path preset;
    private Path header;
    private Path kept;

    @BeforeEach
    void name() {
        preset = folder.resolve("ports/counter/CounterPreset.java");
        header = folder.resolve("prefix of counter/include/counter.h");
        kept = folder.resolve("target/nativeports/logs/counter-bindings");
    }

    @Test
    void aMistakeInThePresetIsAtItsOwnLine() throws IOException {
        Trees.write(kept.resolve("java/Earlier.java"), "");

        String error = failure(SUM, "counter.h", "infoMap.putt();");

        assertThat(lineNamed(error, preset)).contains("infoMap.putt();");
        assertThat(kept).doesNotExist();
    }

    @Test
    void aPresetThatThrowsIsNamed() throws IOException {
        assertThat(failure(SUM, "counter.h", "throw new IllegalStateException(\"not today\");"))
                .contains("cannot be used", "IllegalStateException: not today");
    }

    @Test
    void anIncludeThatIsMissingIsThePresetsFault() throws IOException {
        assertThat(failure(SUM, "absent.h", ""))
                .contains("absent.h", header.getParent().toString());
    }

    @Test
    void whatTheParserCannotReadIsAtTheHeadersLine() throws IOException {
        String error = failure(SUM + "= 3;\n", "counter.h", "");

        assertThat(error).startsWith("JavaCPP could not parse " + header);
        assertThat(lineNamed(error, header)).isEqualTo("= 3;");
    }

    @Test
    void generatedJavaThatDoesNotCompileIsKept() throws IOException {
        String error = failure("#include <mutex>\nvoid hold(std::mutex *lock);\n", "counter.h", "");

        assertThat(lineNamed(error, kept.resolve("java/nativeports/counter/Counter.java")))
                .contains("void hold(");
        assertThat(error).contains("pointerTypes");
    }

    @Test
    void generatedCxxThatDoesNotCompileIsKept() throws IOException {
        String error = failure(
                SUM,
                "counter.h",
                "infoMap.put(new Info(\"sum\").javaText(\"public static native int undeclared();\"));");

        assertThat(lineNamed(error, kept.resolve("linux-x86_64/jni.cpp"), ":\\d+: error"))
                .contains("undeclared()");
    }

    @Test
    void whatDoesNotLinkIsKept() throws IOException {
        String error = failure(SUM + "int absent();\n", "counter.h", "");

        Path source = kept.resolve("linux-x86_64/jni.cpp");
        assertThat(error).contains("could not link", "absent()", source.toString(), ".skip()");
        assertThat(source).content().contains("absent()");
    }

    private String failure(String declarations, String include, String mapping) throws IOException {
        Trees.write(preset, """
                package presets;

                import org.bytedeco.javacpp.annotation.*;
                import org.bytedeco.javacpp.tools.*;

                @Properties(target = "nativeports.counter.Counter", value = @Platform(include = "%s"))
                public class CounterPreset implements InfoMapper {
                    public void map(InfoMap infoMap) {
                        %s
                    }
                }
                """.formatted(include, mapping));
        BindingsBench bench = new BindingsBench(folder);
        bench.library(
                "counter",
                declarations,
                "int sum(int a, int b) { return a + b; }",
                "{\"preset\": \"CounterPreset.java\"}");

        PortException failure = catchThrowableOfType(PortException.class, bench::bind);

        assertThat(failure.kind()).isEqualTo(ErrorKind.BINDINGS_FAILED);
        assertThat(failure.hints()).anyMatch(hint -> hint.toString().contains(preset.toString()));
        assertThat(failure.getMessage())
                .doesNotContain(
                        "bindings.skip", bench.build().cache.resolve("tmp").toString());
        return failure.getMessage();
    }

    private static String lineNamed(String error, Path file) throws IOException {
        return lineNamed(error, file, ":");
    }

    /** The text of the first line of the file that the error points to, with a match of {@code then} after its number. */
    private static String lineNamed(String error, Path file, String then) throws IOException {
        Matcher position =
                Pattern.compile(Pattern.quote(file + ":") + "(\\d+)" + then).matcher(error);
        assertThat(position.find()).as("a line of %s in%n%s", file, error).isTrue();
        return Files.readAllLines(file).get(Integer.parseInt(position.group(1)) - 1);
    }
}
