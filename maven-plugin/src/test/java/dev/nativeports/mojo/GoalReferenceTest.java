package dev.nativeports.mojo;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.api.Goal;
import dev.nativeports.api.Parameter;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;

/** Keeps docs/reference/goals.md equal to the plugin's descriptor. {@code -Dnativeports.rewrite} writes it anew. */
class GoalReferenceTest {
    private static final Path PAGE = Path.of("../docs/reference/goals.md");

    @Test
    void theReferenceIsWhatTheDescriptorSays() throws Exception {
        String page = page(goals());
        if (Boolean.getBoolean("nativeports.rewrite")) {
            Files.writeString(PAGE, page);
        }
        assertThat(Files.readString(PAGE))
                .as("rewrite it with -Dnativeports.rewrite")
                .isEqualTo(page);
    }

    @Test
    void everyGoalIsThreadSafeAndDescribed() throws Exception {
        assertThat(goals()).hasSizeGreaterThan(15).allSatisfy(goal -> {
            assertThat(text(goal, "threadSafe")).as(text(goal, "goal")).isEqualTo("true");
            assertThat(text(goal, "description")).as(text(goal, "goal")).isNotBlank();
        });
    }

    /** Gradle and the command line make their tasks and options from that table. */
    @Test
    void theEnginesTableHasEveryGoalAndParameter() throws Exception {
        Map<String, Set<String>> declared = new HashMap<>();
        for (Element goal : goals()) {
            declared.put(
                    text(goal, "goal"),
                    rows(goal).stream()
                            .map(row -> row.split("`", -1)[1])
                            .filter(name ->
                                    !Set.of("skip", "compileSources", "json").contains(name))
                            .collect(Collectors.toSet()));
        }
        declared.keySet().removeAll(Set.of("help", "attach"));

        assertThat(declared)
                .isEqualTo(Stream.of(Goal.values())
                        .collect(Collectors.toMap(
                                Goal::id,
                                goal -> Stream.concat(Parameter.SHARED.stream(), goal.parameters().stream())
                                        .map(Parameter::id)
                                        .collect(Collectors.toSet()))));
    }

    private static List<Element> goals() throws Exception {
        Element plugin = DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(new File("target/classes/META-INF/maven/plugin.xml"))
                .getDocumentElement();
        return children(children(plugin, "mojos").get(0), "mojo");
    }

    private static String page(List<Element> goals) {
        List<String> shared = rows(goals.stream()
                .filter(goal -> text(goal, "goal").equals("plan"))
                .findFirst()
                .orElseThrow());
        String heading = "| Parameter | Property | Meaning |\n|---|---|---|\n";
        StringBuilder page = new StringBuilder("""
                # Goals and parameters

                Set a parameter in the plugin's `<configuration>`, or on the command line as `-D` with its property. On the
                command line, separate list items with commas. [Gradle](../tasks/gradle.md#parameters) and [the command line](../tasks/command-line.md)
                have the same goals and parameters. This page is generated from the plugin.

                ## Parameters of every goal

                These apply to every goal except `help`.

                """).append(heading).append(String.join("", shared));
        Map<List<String>, String> firstGoalWith = new HashMap<>();
        for (Element goal : goals) {
            page.append("\n## ").append(text(goal, "goal")).append("\n\n").append(text(goal, "description"));
            if (text(goal, "requiresProject").equals("true")) {
                page.append(" It needs a POM.");
            }
            if (!text(goal, "phase").isEmpty()) {
                page.append(" Its default phase is `")
                        .append(text(goal, "phase"))
                        .append("`.");
            }
            page.append('\n');
            List<String> own =
                    rows(goal).stream().filter(row -> !shared.contains(row)).toList();
            String earlier = firstGoalWith.putIfAbsent(own, text(goal, "goal"));
            if (earlier != null && own.size() > 1) {
                page.append("\nIt has the same parameters as [`%s`](#%<s).\n".formatted(earlier));
            } else if (!own.isEmpty()) {
                page.append('\n').append(heading).append(String.join("", own));
            }
        }
        return page.toString();
    }

    private static List<String> rows(Element goal) {
        Element configuration = children(goal, "configuration").get(0);
        List<String> rows = new ArrayList<>();
        for (Element parameter : children(children(goal, "parameters").get(0), "parameter")) {
            if (text(parameter, "editable").equals("true")) {
                String name = text(parameter, "name");
                String property = text(configuration, name).replaceFirst("^\\$\\{(.*)}$", "`$1`");
                String standard = children(configuration, name).stream()
                        .map(element -> element.getAttribute("default-value"))
                        .filter(value -> !value.isEmpty() && !value.equals("false") && !value.startsWith("${"))
                        .map(value -> " Default: `" + value + "`.")
                        .collect(Collectors.joining());
                String meaning =
                        text(parameter, "description").replace("|", "\\|").replace("<", "&lt;");
                rows.add("| `" + name + "` | " + property + " | " + meaning + standard + " |\n");
            }
        }
        return rows;
    }

    private static String text(Element parent, String name) {
        return children(parent, name).stream()
                .map(child -> child.getTextContent().strip().replaceAll("\\s+", " "))
                .findFirst()
                .orElse("");
    }

    private static List<Element> children(Element parent, String name) {
        List<Element> found = new ArrayList<>();
        NodeList nodes = parent.getChildNodes();
        for (int i = 0; i < nodes.getLength(); i++) {
            if (nodes.item(i) instanceof Element child && child.getTagName().equals(name)) {
                found.add(child);
            }
        }
        return found;
    }
}
