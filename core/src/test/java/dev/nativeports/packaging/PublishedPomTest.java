package dev.nativeports.packaging;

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
                "<?xml version='1.0' encoding='ISO-8859-1'?><!-- \u00e9 <dependencies></dependencies> --><project a='>'><name/>{+}</project>",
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
    void aPomThatHasItIsPublishedAsItIs() throws IOException {
        Path pom = Files.writeString(
                temp.resolve("pom.xml"), "<project><dependencies>" + ADDED + "</dependencies></project>");

        assertThat(POM.write(pom, temp.resolve("copy.xml"))).isEqualTo(pom);
    }

    @Test
    void aPomInUtf16IsRefusedWithTheFix() throws IOException {
        Path pom = Files.writeString(temp.resolve("pom.xml"), "<project></project>", StandardCharsets.UTF_16);

        assertThatThrownBy(() -> POM.write(pom, temp.resolve("copy.xml"))).hasMessageContainingAll("UTF-8", "g:a:1");
    }

    private String published(String text) throws IOException {
        Path pom = Files.writeString(temp.resolve("pom.xml"), text, StandardCharsets.ISO_8859_1);
        return Files.readString(POM.write(pom, temp.resolve("copy.xml")), StandardCharsets.ISO_8859_1);
    }
}
