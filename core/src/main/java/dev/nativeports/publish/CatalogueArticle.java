package dev.nativeports.publish;

import dev.nativeports.port.manifest.Manifest;
import dev.nativeports.port.portfile.Portfile;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * One port in the catalogue: a row, which opens to show the rest.
 *
 * @param listed the ports that the page has, and so can link to
 */
record CatalogueArticle(PortListing port, Set<String> listed, String pomLines) {

    String html() {
        Manifest manifest = port.manifest();
        List<PortListing.Availability> supported = port.platforms().stream()
                .filter(PortListing.Availability::supported)
                .toList();
        // The row's cells repeat the table inside, which is the one that a screen reader gets.
        return """
                <article id="port-%s" data-platforms="%s">
                <details><summary class="row"><span class="about"><h2>%s</h2> <small>%s</small> <span class="words">%s</span></span>
                <span class="cells" aria-hidden="true">%s</span></summary>
                <div class="more"><div class="facts"><dl>%s</dl>
                <table><caption>Sources, in the order tried</caption>%s</table></div>
                %s%s<h3>POM lines</h3><pre class="pom" tabindex="0">%s</pre></div></details>
                </article>
                """.formatted(
                        port.name(),
                        joined(supported, " ", platform -> platform.target().id()),
                        port.name(),
                        Html.text(manifest.portVersion()),
                        Html.text(manifest.core().description()),
                        joined(port.platforms(), "", this::cell),
                        facts(),
                        joined(port.platforms(), "", this::row),
                        port.example()
                                .map(example -> "<h3>Example</h3><pre class=\"example\" tabindex=\"0\">"
                                        + Html.text(example.code()) + "</pre>\n")
                                .orElse(""),
                        joined(port.notes(), "", note -> "<p>" + Html.prose(note) + "</p>\n"),
                        Html.text(pomLines));
    }

    private String cell(PortListing.Availability platform) {
        if (!platform.kinds().isEmpty()) {
            return "<span class=\"served\">" + String.join(", ", platform.kinds()) + "</span>";
        }
        return "<span>" + (platform.supported() && port.portfile() != null ? "system" : "–") + "</span>";
    }

    private String row(PortListing.Availability platform) {
        String sources;
        if (!platform.supported()) {
            sources = "not supported";
        } else if (port.portfile() == null) {
            sources = "none: the port has no portfile to install it by";
        } else {
            sources = "<b>system</b>" + joined(platform.kinds(), "", kind -> ", " + fallback(platform, kind));
        }
        return "<tr%s><th scope=\"row\">%s</th><td>%s</td></tr>"
                .formatted(
                        platform.supported() ? "" : " class=\"unsupported\"",
                        platform.target().id(),
                        sources);
    }

    private static String fallback(PortListing.Availability platform, String kind) {
        String gists = platform.fallbacks().stream()
                .filter(one -> one.kind().id().equals(kind) && !one.gist().isEmpty())
                .map(one -> Html.text(one.gist()))
                .collect(Collectors.joining(" or "));
        return ("<b>" + kind + "</b> " + gists).strip();
    }

    private String facts() {
        Manifest manifest = port.manifest();
        Portfile portfile = port.portfile();
        String homepage = Objects.requireNonNullElse(manifest.homepage(), "");
        String rule = manifest.core().supports().toString();
        return fact(
                        "Versions",
                        Html.text(joined(
                                port.versions(),
                                ", ",
                                entry -> entry.version()
                                        + (entry.withdrawn() == null
                                                ? ""
                                                : " (withdrawn: " + entry.withdrawn() + ")"))))
                + fact(
                        "Works with",
                        portfile == null || portfile.minimum() == null
                                ? ""
                                : Html.text(portfile.minimum()) + " or newer")
                + fact("Supports", rule.isEmpty() ? "" : Html.code(rule))
                + fact("Licence", Html.text(Objects.requireNonNullElse(manifest.license(), "not stated")))
                + fact("Terms", portfile == null ? "" : terms(portfile))
                + fact(
                        "Features",
                        joined(
                                port.features(),
                                "<br>",
                                feature -> Html.code(feature.getKey()) + " "
                                        + Html.text(feature.getValue().description())))
                + fact("Needs", joined(port.needs(), ", ", this::reference))
                + fact("Home page", Html.link(homepage, homepage));
    }

    private static String terms(Portfile portfile) {
        Portfile.Eula eula = portfile.eula();
        String accept = eula == null
                ? ""
                : "A fallback needs " + Html.link(eula.url(), eula.name()) + " accepted: "
                        + Html.code("-Dnativeports.acceptLicenses=" + eula.id());
        return ((portfile.redistributable() ? "" : "Its binaries may not be redistributed. ") + accept).strip();
    }

    private String reference(String name) {
        return listed.contains(name) ? "<a href=\"#port-" + name + "\">" + name + "</a>" : name;
    }

    private static String fact(String name, String html) {
        return html.isEmpty() ? "" : "<dt>" + name + "</dt><dd>" + html + "</dd>";
    }

    private static <T> String joined(List<T> items, String separator, Function<T, String> html) {
        return items.stream().map(html).collect(Collectors.joining(separator));
    }
}
