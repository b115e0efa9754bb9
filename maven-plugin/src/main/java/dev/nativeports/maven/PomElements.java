package dev.nativeports.maven;

import dev.nativeports.diagnostic.ErrorKind;
import dev.nativeports.diagnostic.Nearest;
import dev.nativeports.diagnostic.PortException;
import dev.nativeports.format.version.VersionRange;
import dev.nativeports.platform.Linkage;
import dev.nativeports.platform.UserPaths;
import dev.nativeports.port.BindingAdditions;
import dev.nativeports.port.DerivedFrom;
import dev.nativeports.port.Request;
import dev.nativeports.port.Requests;
import dev.nativeports.port.manifest.PortNames;
import dev.nativeports.port.portfile.SourceKind;
import dev.nativeports.registry.RegistrySetting;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.codehaus.plexus.configuration.PlexusConfiguration;
import org.jspecify.annotations.Nullable;

/**
 * Reads the structured parameters from their XML. Maven's own mapping cannot take both a text and a long form for one
 * element, and it splits {@code a[x,y]} at the comma.
 */
public final class PomElements {
    /** The property that stands for the {@code <ports>} element. */
    public static final String PORTS_PROPERTY = "nativeports.ports";

    private static final List<String> PORT_FIELDS = List.of(
            "name",
            "minimum",
            "below",
            "version",
            "features",
            "optional",
            "sources",
            "linkage",
            "root",
            "from",
            "headers",
            "definitions",
            "macros",
            "skip",
            "dependencies");
    private static final List<String> REGISTRY_FIELDS =
            List.of("kind", "path", "repository", "reference", "baseline", "coordinates", "packages");

    private static final Pattern ITEM =
            Pattern.compile("(?:\"[^\"]*+\"|[(](?:[^()]|[(][^()]*+[)])*+[)]|[{][^{}]*+[}]|[^,])++");

    private enum Truth {
        TRUE,
        FALSE
    }

    private PomElements() {}

    public static List<Request> requests(PlexusConfiguration ports, Path baseDir) {
        List<Request> requests = new ArrayList<>();
        if (ports.getChildCount() == 0) {
            requests.addAll(Requests.parseList(ports.getValue("")));
        }
        for (PlexusConfiguration port : ports.getChildren()) {
            if (port.getChildCount() == 0) {
                requests.addAll(Requests.parseList(port.getValue("")));
            } else {
                requests.add(longForm(port, baseDir));
            }
        }
        return requests;
    }

    public static RegistrySetting registry(PlexusConfiguration registry) {
        checkFields(registry, REGISTRY_FIELDS);
        return new RegistrySetting(
                text(registry, "kind"),
                text(registry, "path"),
                text(registry, "repository"),
                text(registry, "reference"),
                text(registry, "baseline"),
                text(registry, "coordinates"),
                list(registry, "packages"));
    }

    private static Request longForm(PlexusConfiguration port, Path baseDir) {
        checkFields(port, PORT_FIELDS);
        String name = text(port, "name");
        Request named = named(port.getName(), name, text(port, "from"));
        VersionRange stated =
                Requests.range(text(port, "minimum"), text(port, "below"), text(port, "version"), named.name());
        // The element replaces a minimum that stands behind the name.
        VersionRange behindName = stated.minimum() == null
                ? named.range()
                : new VersionRange(null, named.range().below(), named.range().version());
        String optional = text(port, "optional");
        String linkage = text(port, "linkage");
        String root = text(port, "root");
        return new Request(
                named.name(),
                Requests.features(
                        Stream.concat(named.features().stream(), list(port, "features").stream())
                                .toList(),
                        named.name()),
                VersionRange.common(named.name(), List.of(behindName, stated)),
                optional == null
                        ? named.optional()
                        : Requests.choice(optional, Truth.class, "value for <optional>") == Truth.TRUE,
                SourceKind.parse(list(port, "sources")),
                linkage == null
                        ? null
                        : Requests.choice(linkage.replaceFirst("(?i)^shared$", "dynamic"), Linkage.class, "linkage"),
                root == null ? null : UserPaths.resolve(baseDir, root),
                named.from(),
                new BindingAdditions(
                        list(port, "headers"), list(port, "definitions"), list(port, "macros"), list(port, "skip")),
                dependencies(port, named));
    }

    private static List<Request> dependencies(PlexusConfiguration port, Request owner) {
        List<Request> all = Requests.parseList(String.join(",", list(port, "dependencies")));
        if (!all.isEmpty() && !owner.isFolder()) {
            throw new PortException(ErrorKind.INVALID_REQUEST, owner.name() + " cannot have <dependencies> in the POM")
                    .hint("they are for a folder: port; any other has its own");
        }
        for (Request one : all) {
            if (one.from() != null || !one.range().isAny()) {
                throw new PortException(
                                ErrorKind.INVALID_REQUEST,
                                "<dependencies> of " + owner.name() + " takes only names and features")
                        .hint("ask for " + one.name() + " in a <port> of its own, and give its name here");
            }
        }
        return all;
    }

    /** The request that {@code <name>} and {@code <from>} make together. Each may be a whole short form. */
    private static Request named(String element, @Nullable String name, @Nullable String from) {
        if (from == null) {
            if (name == null) {
                throw new PortException(ErrorKind.INVALID_REQUEST, "a <" + element + "> in the POM has no <name>")
                        .hint("add one, such as <name>zlib</name>");
            }
            return Requests.parse(name);
        }
        if (name != null && !PortNames.isValid(name)) {
            throw new PortException(ErrorKind.INVALID_REQUEST, "'" + name + "' cannot be the <name> of " + from)
                    .hint(PortNames.advice(name));
        }
        Request request = Requests.parse(from, name);
        if (request.from() == null) {
            throw new PortException(
                            ErrorKind.INVALID_REQUEST,
                            "<from> in the POM is '" + from + "', which does not say what that is")
                    .hint(DerivedFrom.FORMS);
        }
        return request;
    }

    private static void checkFields(PlexusConfiguration element, List<String> fields) {
        Set<String> seen = new HashSet<>();
        for (PlexusConfiguration child : element.getChildren()) {
            String where = "<" + element.getName() + "> in the POM has ";
            if (!fields.contains(child.getName())) {
                throw new PortException(
                                ErrorKind.INVALID_REQUEST, where + "an unknown element <" + child.getName() + ">")
                        .hint(Nearest.to(child.getName(), fields)
                                .map(near -> "did you mean <" + near + ">?")
                                .orElse("choose from " + String.join(", ", fields)));
            }
            if (!seen.add(child.getName())) {
                throw new PortException(ErrorKind.INVALID_REQUEST, where + "<" + child.getName() + "> twice")
                        .hint("keep one");
            }
        }
    }

    private static @Nullable String text(PlexusConfiguration element, String field) {
        PlexusConfiguration child = element.getChild(field, false);
        return child == null || child.getValue("").isBlank()
                ? null
                : child.getValue("").strip();
    }

    /** A list written as child elements, as text with commas, or as both. A comma in brackets or quotes parts nothing. */
    private static List<String> list(PlexusConfiguration element, String field) {
        PlexusConfiguration child = element.getChild(field, false);
        if (child == null) {
            return List.of();
        }
        return Stream.concat(Stream.of(child), Arrays.stream(child.getChildren()))
                .flatMap(item -> ITEM.matcher(item.getValue("")).results().map(MatchResult::group))
                .map(String::strip)
                .filter(item -> !item.isEmpty())
                .toList();
    }
}
