package dev.nativeports.packaging.deb;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.Log;
import dev.nativeports.api.PortException;
import dev.nativeports.format.debian.Paragraph;
import dev.nativeports.format.template.Template;
import dev.nativeports.packaging.spec.PackageSubject;
import dev.nativeports.prefix.FileTree;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A Debian source package: the version, control paragraphs and documents that its binary packages share. */
final class SourcePackage {
    private static final Template CHANGELOG = new Template("the default changelog", """
            {{source}} ({{upstreamVersion}}-{{revision}}) unstable; urgency=medium

              * Packaged by nativeports.

             -- {{maintainer}}  {{timestamp}}
            """);
    private static final Pattern HEADING =
            Pattern.compile("\\S+ [(]((?:[0-9]+:)?[0-9][A-Za-z0-9.+~-]*+(?<!-))[)] .+;.*");
    private static final Pattern SUBSTITUTION = Pattern.compile("[$][{]([A-Za-z0-9][A-Za-z0-9:-]*+)[}]");
    private static final List<String> INHERITED = List.of("Maintainer", "Section", "Priority", "Homepage");
    private static final Pattern RELATION =
            Pattern.compile("(Pre-)?Depends|Recommends|Suggests|Enhances|Breaks|Conflicts|Replaces|Provides");

    private final String name;
    private final Map<String, Template> templates;
    private final Map<String, String> values;
    private final Log log;
    private final String controlSource;
    private final List<Paragraph> paragraphs;
    private final String changelog;
    private final String version;

    /** {@code values} has a port's variables and Debian's. {@code epoch} counts unless the changelog has its own. */
    SourcePackage(String name, int epoch, Map<String, Template> templates, Map<String, String> values, Log log) {
        this.name = name;
        this.templates = templates;
        this.values = values;
        this.log = log;
        Template control = templates.getOrDefault("control", new Template("", ""));
        // Fields are filled in one by one. This finds an unknown placeholder first, with its line.
        control.render(values);
        controlSource = control.source();
        paragraphs = Paragraph.parse(controlSource, control.text());
        Template entry = templates.getOrDefault(
                "changelog", new Template(CHANGELOG.source(), CHANGELOG.text().replace("{{source}}", name)));
        changelog = epoch == 0 ? fill(entry) : fill(entry).replaceFirst("^\\s*\\S+ [(](?![0-9]+:)", "$0" + epoch + ":");
        String first = changelog.strip().lines().findFirst().orElse("");
        Matcher heading = HEADING.matcher(first);
        if (!heading.matches()) {
            throw invalid(entry.source() + " does not begin with a Debian version")
                    .evidence(first)
                    .hint("begin it with: " + name + " ({{upstreamVersion}}-{{revision}}) unstable; urgency=medium");
        }
        version = heading.group(1);
    }

    String version() {
        return version;
    }

    String upstreamVersion() {
        return version.replaceFirst("-[^-]*$", "");
    }

    /** The name that the control template gives the -dev package or the other one, or else {@code derived}. */
    String packageName(boolean development, String derived) {
        String given = fill(own(development).get("Package"));
        if (!given.isEmpty() && !given.matches("[a-z0-9][a-z0-9.+-]+")) {
            throw invalid(controlSource + ": '" + given + "' is not a package name")
                    .hint("use lower-case letters, digits and . + -");
        }
        return given.isEmpty() ? derived : given;
    }

    /**
     * A package's control fields: those derived, overridden by the template's.
     *
     * @param relations the derived Depends and Suggests
     */
    Paragraph control(
            boolean development, String packageName, String section, String description, Paragraph relations) {
        Map<String, String> substitutions = Map.of(
                "shlibs:Depends",
                relations.get("Depends"),
                "misc:Depends",
                "",
                "misc:Pre-Depends",
                "",
                "binary:Version",
                version,
                "source:Version",
                version,
                "source:Upstream-Version",
                upstreamVersion(),
                "Arch",
                value("architecture"),
                "Newline",
                "\n",
                "Space",
                " ",
                "Tab",
                "\t");
        Paragraph fields = Paragraph.EMPTY
                .with("Package", packageName)
                .with("Source", name.equals(packageName) ? "" : name)
                .with("Version", version)
                .with("Architecture", value("architecture"))
                .with("Maintainer", value("maintainer"))
                .with(relations)
                .with("Section", section)
                .with("Description", description)
                .with("Priority", "optional")
                .with("Homepage", value("homepage"));
        Map<String, String> given = new LinkedHashMap<>();
        paragraphs.stream()
                .filter(each -> each.get("Package").isEmpty())
                .forEach(source -> INHERITED.stream()
                        .filter(source.fields()::containsKey)
                        .forEach(field -> given.put(field, source.get(field))));
        given.putAll(own(development).fields());
        // The payload decides, whatever "any" or list of architectures a source package would give.
        given.remove("Architecture");
        for (Map.Entry<String, String> field : given.entrySet()) {
            String text = fill(substitute(field.getValue(), substitutions));
            fields =
                    fields.with(field.getKey(), RELATION.matcher(field.getKey()).matches() ? relations(text) : text);
        }
        if (!fields.get("Version").equals(version)) {
            throw invalid(controlSource + " and the changelog give different versions")
                    .evidence(fields.get("Version") + " and " + version)
                    .hint("remove the Version field, and give the version in a changelog template");
        }
        return fields;
    }

    /** Adds the changelog, the copyright file and the licence texts. */
    void document(FileTree data, String root, String packageName, Map<String, Path> licenses) throws IOException {
        String folder = root + "/share/doc/" + packageName + "/";
        data.bytes(
                folder + (version.contains("-") ? "changelog.Debian.gz" : "changelog.gz"),
                0644,
                DebFile.gzip(changelog));
        Optional<String> own = Optional.ofNullable(templates.get("copyright")).map(this::fill);
        data.text(
                folder + "copyright",
                own.orElseGet(() -> DefaultCopyright.text(values, licenses.values(), "/" + folder + "licenses")));
        data.files(folder + "licenses/", licenses);
    }

    private Paragraph own(boolean development) {
        List<Paragraph> matching = paragraphs.stream()
                .filter(each ->
                        !each.get("Package").isEmpty() && each.get("Package").endsWith("-dev") == development)
                .toList();
        if (matching.size() > 1) {
            throw invalid(controlSource + " describes too many packages")
                    .evidence(matching.stream().map(each -> each.get("Package")).toList())
                    .hint("keep one whose name ends in -dev, and one other");
        }
        return matching.isEmpty() ? Paragraph.EMPTY : matching.get(0);
    }

    /** Fills in Debian's own variables as dpkg-gencontrol does, to which one with no value is empty. */
    private String substitute(String text, Map<String, String> substitutions) {
        return SUBSTITUTION.matcher(text).replaceAll(variable -> {
            if (!substitutions.containsKey(variable.group(1))) {
                log.warn(controlSource + ": " + variable.group() + " has no value here, and is left empty");
            }
            return Matcher.quoteReplacement(substitutions.getOrDefault(variable.group(1), ""));
        });
    }

    private String fill(String text) {
        return fill(new Template(controlSource, text));
    }

    private String fill(Template template) {
        return template.render(values, (before, value) -> PackageSubject.oneLine(value));
    }

    private String value(String variable) {
        return values.getOrDefault(variable, "");
    }

    private static PortException invalid(String what) {
        return new PortException(ErrorKind.INVALID_MANIFEST, what);
    }

    private static String relations(String text) {
        return Stream.of(text.split(",", -1))
                .map(PackageSubject::oneLine)
                .filter(item -> !item.isEmpty())
                .distinct()
                .collect(Collectors.joining(", "));
    }
}
