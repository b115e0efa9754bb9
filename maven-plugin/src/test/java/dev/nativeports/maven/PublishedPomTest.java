package dev.nativeports.maven;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PublishedPomTest {
    private static final PublishedPom POM = new PublishedPom("g", "a", "1");
    private static final String ADDED =
            "<dependency><groupId>g</groupId><artifactId>a</artifactId><version>1</version><scope>compile</scope></dependency>";
    private static final String NAMED = "<groupId>g</groupId><artifactId>a</artifactId>";

    @TempDir
    Path temp;

    /** In each, braces stand for a list that must be made, and {@code +} for the dependency. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "<!-- \u00e9 <dependencies></dependencies> --><project xmlns=\"urn:pom\"><name>&oslash; &amp;</name>{+}</project>",
                "<project><dependencyManagement><dependencies><dependency>" + NAMED
                        + "</dependency></dependencies></dependencyManagement>{+}</project>",
                "<project><description><![CDATA[</project>]]></description><dependencies>+</dependencies><build/></project>",
                "<project><dependencies><dependency>" + NAMED
                        + "<classifier>c</classifier></dependency>+</dependencies></project>",
                "<project><dependencies><dependency><exclusions><exclusion>" + NAMED
                        + "</exclusion></exclusions></dependency>+</dependencies></project>"
            })
    void theDependencyGoesIntoTheProjectsOwnList(String form) throws IOException {
        assertThat(published(form.replaceAll("[{+}]", "")))
                .isEqualToIgnoringWhitespace(form.replace("{", "<dependencies>")
                        .replace("}", "</dependencies>")
                        .replace("+", ADDED));
    }

    @Test
    void anEmptyListIsOpened() throws IOException {
        assertThat(published("<project><dependencies /></project>"))
                .isEqualToIgnoringWhitespace("<project><dependencies>" + ADDED + "</dependencies></project>");
    }

    @Test
    void aPomThatHasItDoesNotGetItAgain() throws IOException {
        String pom = "<project><dependencies>" + ADDED + "</dependencies></project>";

        assertThat(published(pom)).isEqualToIgnoringWhitespace(pom);
    }

    /** Maven 3 reads all of these. Each character stands for one byte. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "\u00ef\u00bb\u00bf<project><gr\u00c3\u00b6\u00c3\u009fe/>\r\n",
                "\n<?xml version='1.0' encoding='UTF8'?><project><!-- \u00e9 -->",
                "<?xml version='1.0' encoding='Cp1252'?><project a='>&oslash;&#10;'>&#13;",
                "<!DOCTYPE project [<!ENTITY own \"<b/>\">]><project><name>&own;</name>",
                "<project xsi:schemaLocation='a b'><build><ac:if/></build>"
            })
    void everyByteOfThePomIsKept(String start) throws IOException {
        assertThat(published(start + "</project>\n<!-- </project> -->"))
                .startsWith(start + "  <dependencies>")
                .endsWith("</dependencies>\n</project>\n<!-- </project> -->");
    }

    @Test
    void aPomThatCannotBeReadIsRefusedWithTheFix() {
        assertThatThrownBy(() -> published(new String(
                        "<project></project>".getBytes(StandardCharsets.UTF_16), StandardCharsets.ISO_8859_1)))
                .hasMessageContainingAll("pom.xml", "UTF-8", "g:a:1");
        assertThatThrownBy(() -> published("<project><name>")).hasMessageContaining("g:a:1");
    }

    private String published(String text) throws IOException {
        Path copy = temp.resolve("copy.xml");
        POM.write(Files.writeString(temp.resolve("pom.xml"), text, StandardCharsets.ISO_8859_1), copy);
        return Files.readString(copy, StandardCharsets.ISO_8859_1);
    }
}
