package dev.nativeports.bind.emit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.format.c.Origin;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CommentsTest {
    @Test
    void javadocAcceptsWhateverAHeaderSaysOnAnyDeclaration(@TempDir Path temp) throws IOException {
        Path header = Files.writeString(temp.resolve("a.h"), """
                /**
                 * \\brief Waits 5 \u00b5s for a <b> & {@link c}, \\u000a \f and <h1>more.
                 *
                 *
                 * \\param[in] renamed - is no longer its name
                 * \\param
                 *
                 * \\return
                 * ::ok
                 * @returns twice
                 *
                 * \\sa other
                 */
                void f(int count);
                """);
        String comment = new Comments().javadoc(new Origin(header.toString(), 14), "void f(int count)", "");
        Path source = Files.writeString(
                temp.resolve("A.java"),
                comment + "public class A {\n" + comment + "public int v;\n" + comment
                        + "public void f(int count) {}}");
        ByteArrayOutputStream errors = new ByteArrayOutputStream();

        int exit = ToolProvider.getSystemJavaCompiler()
                .run(
                        null,
                        errors,
                        errors,
                        "-Xdoclint:all,-missing",
                        "-Werror",
                        "-proc:none",
                        "-encoding",
                        "US-ASCII",
                        source.toString());

        assertThat(errors.toString(StandardCharsets.UTF_8)).isEmpty();
        assertThat(exit).isZero();
        assertThat(comment)
                .containsSubsequence(
                        "Waits 5 &#181;s",
                        "<pre>void f(int count)</pre>",
                        "<dt>renamed<dd>- is no",
                        "<dt>Returns<dd>",
                        "::ok");
    }
}
