package dev.nativeports.bind.emit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.format.c.Origin;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CommentsTest {
    @TempDir
    Path folder;

    @Test
    void doxygensCommandsAreRendered() throws IOException {
        String comment = javadoc("""
                \\ingroup timers
                \\brief Waits for \\p count ticks of ::clock, \\e not \\b seconds. See \\ref units "the units".

                It takes `ms` or \\c us():
                - one
                - two

                \\code{.c}
                f(a < 1);
                \\endcode
                \\param[in] renamed - is no longer its name
                @retval 0 if \\a all is well, 100\\% @return nothing else
                \\note Mail a\\@b.
                \\sa #g

                Back in the text, with @name as gtk-doc has it.""");

        assertThat(comment.replaceAll("\n \\* ?", " "))
                .isEqualTo(
                        "/** Waits for <code>count</code> ticks of <code>clock</code>, <em>not</em> <b>seconds</b>. See the units."
                                + " <p>It takes <code>ms</code> or <code>us()</code>: <ul><li>one <li>two </ul> <pre> f(a &lt; 1); </pre>"
                                + " <p>Back in the text, with &#64;name as gtk-doc has it. <pre>void f(int count)</pre> <dl>"
                                + " <dt>renamed<dd>is no longer its name <dt>Returns 0<dd>if <em>all</em> is well, 100% <dt>Returns<dd>nothing else"
                                + " <dt>Note<dd>Mail a&#64;b. <dt>See<dd><code>g</code> </dl> /\n");
    }

    @Test
    void javadocAcceptsWhateverAHeaderSaysOnAnyDeclaration() throws IOException {
        List<String> words = List.of(
                ("\\brief \\param @param[out] \\retval \\return \\note \\par \\li - \\code \\endcode \\verbatim ``` \\p \\c \\b \\ref \\n"
                                + " \\link \\endlink \\f$ ` :: #x \\@ \\u000a @{ *@{/ <b> <h1> & {@link} \u00b5s \f \" word @x: \\ingroup \\section \n \n \n \n \n\n")
                        .split(" "));
        Random random = new Random(28);
        StringBuilder source = new StringBuilder("public class A {\n");
        for (int i = 0; i < 600; i++) {
            String comment = javadoc(random.ints(1 + i % 14, 0, words.size())
                    .mapToObj(words::get)
                    .collect(Collectors.joining(" ")));
            source.append(comment + "public int v" + i + ";\n" + comment + "public void f" + i + "(int count) {}\n");
        }
        Path file = Files.writeString(folder.resolve("A.java"), source + "}");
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
                        file.toString());

        assertThat(errors.toString(StandardCharsets.UTF_8)).isEmpty();
        assertThat(exit).isZero();
    }

    @Test
    void aDocumentationCommentMayStandApartFromItsDeclaration() throws IOException {
        Path header = Files.writeString(folder.resolve("b.h"), """
                /** First.
                */

                API(int)
                first(void);
                /** @defgroup all Everything
                 * @{ */

                int second(void);
                /* A heading */

                int third(void);
                """);

        assertThat(Stream.of(5, 9, 12).map(line -> new Comments().javadoc(new Origin(header.toString(), line), "", "")))
                .containsExactly("/** First. */\n", "", "");
    }

    private String javadoc(String text) throws IOException {
        String comment = "/**\n * " + text.replace("\n", "\n * ") + "\n */\n";
        Path header = Files.writeString(folder.resolve("a.h"), comment + "void f(int count);\n");
        return new Comments()
                .javadoc(new Origin(header.toString(), (int) comment.lines().count() + 1), "void f(int count)", "");
    }
}
