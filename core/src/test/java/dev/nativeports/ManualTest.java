package dev.nativeports;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.diagnostic.ErrorKind;
import dev.nativeports.report.Report;
import dev.nativeports.store.Trees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What can be checked of the manual as a whole. */
class ManualTest {
    private static final Path ROOT = Path.of("..").toAbsolutePath().normalize();

    @Test
    void everyLinkLeadsToAFileAndEveryPageIsLinked() throws IOException {
        List<Path> pages = Trees.files(ROOT.resolve("docs")).stream()
                .filter(file -> file.toString().endsWith(".md"))
                .toList();
        Set<Path> linked = new HashSet<>();
        for (Path page : Stream.concat(Stream.of(ROOT.resolve("README.md")), pages.stream())
                .toList()) {
            Matcher link =
                    Pattern.compile("]\\((?!https?:)([^)#\\s]+)(#[^)]*)?\\)").matcher(Files.readString(page));
            while (link.find()) {
                Path target = page.resolveSibling(link.group(1)).normalize();
                assertThat(target).as("a link in %s", page).exists();
                linked.add(target);
            }
        }
        assertThat(linked).containsAll(pages);
    }

    @Test
    void everyKindOfErrorIsExplained() throws IOException {
        assertThat(Files.readString(ROOT.resolve("docs/troubleshooting.md")))
                .contains(Stream.of(ErrorKind.values())
                        .map(kind -> "`" + kind.id() + "`")
                        .toList());
    }

    @Test
    void everyFieldOfTheReportIsExplained() throws IOException {
        assertThat(Files.readString(ROOT.resolve("docs/using.md")))
                .contains(Stream.of(Report.class, Report.Entry.class, Report.Bound.class, Report.Failure.class)
                        .flatMap(type -> Stream.of(type.getRecordComponents()))
                        .map(field -> "`" + field.getName() + "`")
                        .toList());
    }
}
