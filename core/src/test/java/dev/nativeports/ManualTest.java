package dev.nativeports;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.report.Report;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What can be checked of the manual as a whole. */
class ManualTest {
    private static final Path ROOT = Path.of("..").toAbsolutePath().normalize();
    private static final Pattern CODE_BLOCK = Pattern.compile("(?ms)^ *```.*?^ *```");
    private static final Pattern RELATIVE_LINK = Pattern.compile("]\\((?!https?:)([^)#\\s]*)(?:#([^)]*))?\\)");
    private static final Pattern HEADING = Pattern.compile("(?m)^#+ (.*)$");

    @Test
    void everyRelativeLinkLeadsToAFileAndAHeading() throws IOException {
        List<Path> pages = pages(ROOT);
        List<String> broken = new ArrayList<>();
        for (Path page : pages) {
            for (Link link : links(page)) {
                if (!link.works()) {
                    broken.add(ROOT.relativize(page) + ": " + ROOT.relativize(link.file()) + "#" + link.anchor());
                }
            }
        }

        assertThat(pages).contains(ROOT.resolve("CHANGELOG.md"), ROOT.resolve("it/sweep/README.md"));
        assertThat(broken).isEmpty();
    }

    @Test
    void everyPageIsInAnIndex() throws IOException {
        List<Path> listed = new ArrayList<>();
        for (String index : List.of("README.md", "docs/README.md", "docs/reference/portfile/README.md")) {
            links(ROOT.resolve(index)).forEach(link -> listed.add(link.file()));
        }

        assertThat(pages(ROOT.resolve("docs"))).isSubsetOf(listed);
    }

    @Test
    void everyKindOfErrorIsExplained() throws IOException {
        assertThat(Files.readString(ROOT.resolve("docs/tasks/troubleshooting.md")))
                .contains(Stream.of(ErrorKind.values())
                        .map(kind -> "`" + kind.id() + "`")
                        .toList());
    }

    @Test
    void everyFieldOfTheReportIsExplained() throws IOException {
        assertThat(Files.readString(ROOT.resolve("docs/reference/outputs.md")))
                .contains(Stream.of(Report.class, Report.Entry.class, Report.Bound.class, Report.Failure.class)
                        .flatMap(type -> Stream.of(type.getRecordComponents()))
                        .map(field -> "`" + field.getName() + "`")
                        .toList());
    }

    /** The anchor is empty in a link to a whole file. */
    private record Link(Path file, String anchor) {
        boolean works() throws IOException {
            return Files.exists(file) && (anchor.isEmpty() || anchors(file).contains(anchor));
        }
    }

    /** The Markdown files below a folder, apart from build output and what stored releases wrote. */
    private static List<Path> pages(Path folder) throws IOException {
        List<Path> pages = new ArrayList<>();
        try (Stream<Path> children = Files.list(folder)) {
            for (Path child : children.toList()) {
                String name = child.getFileName().toString();
                if (name.endsWith(".md")) {
                    pages.add(child);
                } else if (Files.isDirectory(child, LinkOption.NOFOLLOW_LINKS)
                        && !name.matches("[.].*|target|releases")) {
                    pages.addAll(pages(child));
                }
            }
        }
        return pages;
    }

    private static List<Link> links(Path page) throws IOException {
        return RELATIVE_LINK
                .matcher(prose(page))
                .results()
                .map(link -> new Link(
                        link.group(1).isEmpty()
                                ? page
                                : page.resolveSibling(link.group(1)).normalize(),
                        Objects.requireNonNullElse(link.group(2), "")))
                .toList();
    }

    /** The ids that GitHub gives the page's headings. */
    private static List<String> anchors(Path page) throws IOException {
        return HEADING.matcher(prose(page))
                .results()
                .map(heading -> heading.group(1)
                        .toLowerCase(Locale.ROOT)
                        .replaceAll("[^\\w -]", "")
                        .replace(' ', '-'))
                .toList();
    }

    private static String prose(Path page) throws IOException {
        return CODE_BLOCK.matcher(Files.readString(page)).replaceAll("");
    }
}
