package dev.nativeports.maven;

import static dev.nativeports.maven.DeclaredLists.items;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.util.xml.Xpp3Dom;

/**
 * Gathers {@code <overrides>} and {@code <constraints>} from the command line, the POM and its parents. Maven lets a
 * module's list replace its parent's, so a module with one constraint of its own would lose all of the company's.
 */
public final class VersionSettings {
    private final DeclaredLists lists;

    public VersionSettings(DeclaredLists lists) {
        this.lists = lists;
    }

    /** Those of every level. {@code configured} is the parameter as Maven has set it. */
    public List<String> constraints(List<String> configured) {
        return levels("constraints", configured).stream()
                .flatMap(List::stream)
                .distinct()
                .toList();
    }

    /** For each port, that of the nearest level which names it. */
    public List<String> overrides(List<String> configured) {
        List<String> overrides = new ArrayList<>();
        Set<String> named = new HashSet<>();
        for (List<String> level : levels("overrides", configured)) {
            level.stream().filter(item -> !named.contains(port(item))).forEach(overrides::add);
            level.forEach(item -> named.add(port(item)));
        }
        return overrides;
    }

    private static String port(String override) {
        return override.split("=", 2)[0].strip();
    }

    /** Nearest first. */
    private List<List<String>> levels(String name, List<String> configured) {
        String property = "nativeports." + name;
        List<List<String>> levels = new ArrayList<>();
        levels.add(items(Stream.ofNullable(lists.session().getUserProperties().getProperty(property))));
        // Maven fills the parameter from a property, even a distant parent's, before it looks at the elements.
        List<String> inherited =
                items(Stream.ofNullable(lists.project().getProperties().getProperty(property)));
        if (!items(configured.stream()).equals(inherited)) {
            levels.add(items(configured.stream()));
        }
        for (MavenProject pom : lists.poms().toList()) {
            for (Xpp3Dom list : lists.in(pom, name)) {
                levels.add(lists.items(list));
                if (DeclaredLists.dropsInherited(list)) {
                    return levels;
                }
            }
            levels.add(items(Stream.ofNullable(pom.getOriginalModel())
                    .flatMap(model -> Stream.ofNullable(model.getProperties().getProperty(property)))
                    .map(lists::interpolated)));
        }
        // A profile may have set it.
        levels.add(inherited);
        return levels;
    }
}
