package dev.nativeports.host;

import dev.nativeports.diagnostic.Urls;
import dev.nativeports.format.template.Template;
import dev.nativeports.lock.LockPlatform;
import dev.nativeports.platform.Triplet;
import dev.nativeports.port.manifest.Dependency;
import dev.nativeports.port.manifest.Manifest;
import dev.nativeports.port.manifest.PlatformExpression;
import dev.nativeports.port.manifest.TripletTraits;
import dev.nativeports.port.manifest.Version;
import dev.nativeports.registry.IndexFiles;
import dev.nativeports.registry.RegistryArtifact;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One HTML page that lists a registry's ports. It needs no server and loads nothing; its script only filters. */
record CataloguePage(
        RegistryArtifact artifact,
        String baseline,
        @Nullable String repository,
        String pluginVersion) {
    /** A port at its baseline, with all its versions. */
    record Listing(Manifest manifest, List<Version> versions) {}

    private static final List<Triplet> PLATFORMS =
            LockPlatform.USUAL.stream().map(Triplet::parse).toList();

    String html(List<Listing> ports) {
        Map<String, Manifest> byName = new HashMap<>();
        ports.forEach(port -> byName.put(port.manifest().name(), port.manifest()));
        String articles = ports.stream().map(port -> article(port, byName)).collect(Collectors.joining());
        return Template.resource(CataloguePage.class, "catalogue.html")
                .render(Map.of(
                        "title",
                        escape(artifact.toString()),
                        "count",
                        String.valueOf(ports.size()),
                        "ports",
                        articles));
    }

    private String article(Listing listing, Map<String, Manifest> all) {
        Manifest port = listing.manifest();
        String versions = listing.versions().stream().map(Version::toString).collect(Collectors.joining(", "));
        String features = port.features().entrySet().stream()
                .filter(feature -> !feature.getKey().equals(Manifest.CORE))
                .map(feature -> "<code>" + feature.getKey() + "</code> "
                        + escape(feature.getValue().description()))
                .collect(Collectors.joining("<br>"));
        String needs = port.core().dependencies().stream()
                .map(Dependency::name)
                .distinct()
                .collect(Collectors.joining(", "));
        String homepage = Objects.requireNonNullElse(port.homepage(), "");
        String link = "<a rel=\"noreferrer\" href=\"" + escape(homepage) + "\">" + escape(homepage) + "</a>";
        String facts = fact("Versions", escape(versions))
                + fact("Platforms", platforms(port.core().supports()))
                + fact("Licence", escape(Objects.requireNonNullElse(port.license(), "not stated")))
                + fact("Features", features)
                + fact("Needs", needs)
                + fact("Home page", homepage.matches("https?://\\S+") ? link : escape(homepage));
        return """
                <article id="port-%s">
                <div class="about"><h2>%s <small>%s</small></h2>
                <p>%s</p>
                <dl>%s</dl></div>
                <details><summary>POM lines</summary><pre>%s</pre></details>
                </article>
                """.formatted(
                        port.name(),
                        port.name(),
                        escape(port.portVersion().toString()),
                        escape(port.core().description()),
                        facts,
                        escape(pomLines(port, all)));
    }

    private static String fact(String name, String html) {
        return html.isEmpty() ? "" : "<dt>" + name + "</dt><dd>" + html + "</dd>";
    }

    private static String platforms(PlatformExpression supports) {
        if (supports.toString().isEmpty()) {
            return "all";
        }
        return PLATFORMS.stream()
                        .filter(triplet -> supports.holds(
                                identifier -> TripletTraits.of(triplet).isTrue(identifier, triplet)))
                        .map(triplet -> triplet.architecture() + "-" + triplet.system())
                        .collect(Collectors.joining(", "))
                + " <code class=\"rule\">" + escape(supports.toString()) + "</code>";
    }

    private String pomLines(Manifest port, Map<String, Manifest> all) {
        // A folder's URL means nothing on another machine.
        String from = repository == null || repository.contains("::file:")
                ? ""
                : "\n        <repository>" + escape(Urls.redacted(repository)) + "</repository>";
        String named = baseline.equals(IndexFiles.DEFAULT_BASELINE)
                ? ""
                : "\n        <baseline>" + escape(baseline) + "</baseline>";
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

    private static String escape(String text) {
        return text.replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("\"", "&quot;");
    }
}
