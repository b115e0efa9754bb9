package dev.nativeports.maven;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.Nearest;
import dev.nativeports.api.PortException;
import dev.nativeports.api.PortRequest;
import dev.nativeports.api.RegistrySetting;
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
            "dependencies",
            "packages",
            "portfile");
    private static final List<String> REGISTRY_FIELDS =
            List.of("kind", "path", "repository", "reference", "baseline", "coordinates", "packages", "trustedKeys");

    private static final Pattern ITEM =
            Pattern.compile("(?:\"[^\"]*+\"|[(](?:[^()]|[(][^()]*+[)])*+[)]|[{][^{}]*+[}]|[^,])++");

    private PomElements() {}

    public static List<PortRequest> requests(PlexusConfiguration ports) {
        return (ports.getChildCount() == 0 ? Stream.of(ports) : Arrays.stream(ports.getChildren()))
                .map(port -> port.getChildCount() == 0 ? new PortRequest.ShortForm(port.getValue("")) : longForm(port))
                .toList();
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
                list(registry, "packages"),
                keys(registry, "trustedKeys"));
    }

    /** An element that is there demands a key, so one that an unset property leaves empty must not pass for none. */
    private static List<String> keys(PlexusConfiguration element, String field) {
        List<String> keys = list(element, field);
        if (keys.isEmpty() && element.getChild(field, false) != null) {
            throw new PortException(ErrorKind.INVALID_REQUEST, "<" + field + "> in the POM is empty")
                    .hint("name a file with the public key, or remove the element");
        }
        return keys;
    }

    private static PortRequest longForm(PlexusConfiguration port) {
        checkFields(port, PORT_FIELDS);
        return new PortRequest.LongForm(
                text(port, "name"),
                text(port, "from"),
                text(port, "minimum"),
                text(port, "below"),
                text(port, "version"),
                list(port, "features"),
                text(port, "optional"),
                list(port, "sources"),
                text(port, "linkage"),
                text(port, "root"),
                text(port, "portfile"),
                list(port, "dependencies"),
                list(port, "packages"),
                list(port, "headers"),
                list(port, "definitions"),
                list(port, "macros"),
                list(port, "skip"));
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

    /** A list written as child elements, as text with commas, or as both. A comma in brackets, quotes or a key parts nothing. */
    private static List<String> list(PlexusConfiguration element, String field) {
        PlexusConfiguration child = element.getChild(field, false);
        if (child == null) {
            return List.of();
        }
        return Stream.concat(Stream.of(child), Arrays.stream(child.getChildren()))
                .map(item -> item.getValue(""))
                .flatMap(text -> text.contains("-----BEGIN ")
                        ? Stream.of(text)
                        : ITEM.matcher(text).results().map(MatchResult::group))
                .map(String::strip)
                .filter(item -> !item.isEmpty())
                .toList();
    }
}
