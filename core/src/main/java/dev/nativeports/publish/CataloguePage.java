package dev.nativeports.publish;

import dev.nativeports.format.template.Template;
import dev.nativeports.platform.Target;
import dev.nativeports.port.manifest.Dependency;
import dev.nativeports.port.manifest.Manifest;
import dev.nativeports.registry.IndexFiles;
import dev.nativeports.registry.RegistryArtifact;
import dev.nativeports.secret.Urls;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One HTML page that lists a registry's ports. It needs no server and loads nothing; its script only finds ports. */
record CataloguePage(
        RegistryArtifact artifact,
        String baseline,
        @Nullable String repository,
        String pluginVersion) {

    String html(List<PortListing> ports) {
        Map<String, Manifest> byName = new HashMap<>();
        ports.forEach(port -> byName.put(port.name(), port.manifest()));
        String articles = ports.stream()
                .map(port -> new CatalogueArticle(port, byName.keySet(), pomLines(port.manifest(), byName)).html())
                .collect(Collectors.joining());
        return Template.resource(CataloguePage.class, "catalogue.html")
                .render(Map.of(
                        "title", Html.text(artifact),
                        "count", String.valueOf(ports.size()),
                        "options", targets("option"),
                        "columns", targets("span"),
                        "ports", articles));
    }

    private static String targets(String tag) {
        return Stream.of(Target.values())
                .map(target -> "<" + tag + ">" + target.id() + "</" + tag + ">")
                .collect(Collectors.joining());
    }

    private String pomLines(Manifest port, Map<String, Manifest> all) {
        // A folder's URL means nothing on another machine.
        String from = repository == null || repository.contains("::file:")
                ? ""
                : "\n        <repository>" + Html.text(Urls.redacted(repository)) + "</repository>";
        String named = baseline.equals(IndexFiles.DEFAULT_BASELINE)
                ? ""
                : "\n        <baseline>" + Html.text(baseline) + "</baseline>";
        return """
                <plugin>
                  <groupId>dev.nativeports</groupId>
                  <artifactId>nativeports-maven-plugin</artifactId>
                  <version>%s</version>
                  <extensions>true</extensions>
                  <configuration>
                    <ports><port>%s</port></ports>
                    <registries>
                      <registry>
                        <kind>maven</kind>
                        <coordinates>%s</coordinates>%s
                        <packages>%s</packages>
                      </registry>
                    </registries>
                  </configuration>
                </plugin>""".formatted(pluginVersion, port.name(), artifact, from + named, String.join(",", needed(port, all)));
    }

    /** The port and every port of this registry that it can lead to, since {@code packages} must claim each. */
    private static Set<String> needed(Manifest port, Map<String, Manifest> all) {
        Set<String> names = new TreeSet<>(Set.of(port.name()));
        Deque<Manifest> pending = new ArrayDeque<>(List.of(port));
        while (!pending.isEmpty()) {
            for (Manifest.Feature feature : pending.remove().features().values()) {
                for (Dependency dependency : feature.dependencies()) {
                    Manifest next = all.get(dependency.name());
                    if (next != null && names.add(next.name())) {
                        pending.add(next);
                    }
                }
            }
        }
        return names;
    }
}
