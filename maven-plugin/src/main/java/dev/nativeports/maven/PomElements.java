package dev.nativeports.maven;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.Fields;
import dev.nativeports.api.Nearest;
import dev.nativeports.api.PortException;
import dev.nativeports.api.PortRequest;
import dev.nativeports.api.RegistrySetting;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.codehaus.plexus.configuration.PlexusConfiguration;

/**
 * Reads the structured parameters from their XML. Maven's own mapping cannot take both a text and a long form for one
 * element, and it splits {@code a[x,y]} at the comma.
 */
public final class PomElements {
    /** The property that stands for the {@code <ports>} element. */
    public static final String PORTS_PROPERTY = "nativeports.ports";

    private PomElements() {}

    public static List<PortRequest> requests(PlexusConfiguration ports) {
        return (ports.getChildCount() == 0 ? Stream.of(ports) : Arrays.stream(ports.getChildren()))
                .map(port -> port.getChildCount() == 0
                        ? new PortRequest.ShortForm(port.getValue(""))
                        : fields(port, Fields.OF_PORT).request())
                .toList();
    }

    public static RegistrySetting registry(PlexusConfiguration registry) {
        return fields(registry, Fields.OF_REGISTRY).registry();
    }

    /** A list may be written as child elements, as text with commas, or as both. */
    private static Fields fields(PlexusConfiguration element, List<String> known) {
        checkFields(element, known);
        Map<String, List<String>> values = new HashMap<>();
        for (PlexusConfiguration field : element.getChildren()) {
            values.put(
                    field.getName(),
                    Fields.isList(field.getName())
                            ? Stream.concat(Stream.of(field), Arrays.stream(field.getChildren()))
                                    .flatMap(item -> Fields.items(item.getValue("")).stream())
                                    .toList()
                            : List.of(field.getValue("")));
        }
        return new Fields(values);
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
}
