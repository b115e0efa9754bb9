package dev.nativeports.port;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.Hint;
import dev.nativeports.api.PortException;
import dev.nativeports.format.version.VersionRange;
import dev.nativeports.port.manifest.PortNames;
import dev.nativeports.port.manifest.Version;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * What a build file says of versions besides its requests. Neither kind of rule asks for a port.
 *
 * @param overrides the version of the port to use, by name
 * @param constraints bounds that hold as those of a request do, by name
 */
public record VersionRules(Map<String, Version> overrides, Map<String, List<VersionRange>> constraints) {
    public static final VersionRules NONE = new VersionRules(Map.of(), Map.of());

    /** Reads items such as {@code hiredis=1.3.0#2} and {@code hiredis>=1.0.1}. An item may be several, with commas between. */
    public static VersionRules parse(List<String> overrides, List<String> constraints) {
        Map<String, Version> versions = new TreeMap<>();
        items(overrides).forEach(text -> addOverride(text, versions));
        Map<String, List<VersionRange>> bounds = new TreeMap<>();
        items(constraints)
                .map(VersionRules::constraint)
                .forEach(request -> bounds.computeIfAbsent(request.name(), name -> new ArrayList<>())
                        .add(request.range()));
        return new VersionRules(versions, bounds);
    }

    /** The constraints on one port. */
    public List<VersionRange> on(String port) {
        return constraints.getOrDefault(port, List.of());
    }

    /** The versions of a port's library that meet its constraints and these other bounds. */
    public VersionRange within(String port, List<VersionRange> others) {
        try {
            return VersionRange.common(
                    port, Stream.concat(on(port).stream(), others.stream()).toList());
        } catch (PortException e) {
            throw explain(port, e);
        }
    }

    /**
     * The same for a port that takes only its own fallbacks. Their versions may differ from the port's, and a bound with a
     * port-version has then done its work in choosing the port.
     */
    public VersionRange withinForLibrary(String port, List<VersionRange> others) {
        Predicate<VersionRange> plain = bound -> !bound.namesPortVersion();
        return new VersionRules(
                        overrides, Map.of(port, on(port).stream().filter(plain).toList()))
                .within(port, others.stream().filter(plain).toList());
    }

    /** Says in an error about a port that the build file constrains it, which its module's own file may not show. */
    public PortException explain(String port, PortException failure) {
        on(port).stream()
                .distinct()
                .forEach(range -> failure.evidence(
                        Hint.field("constraints"), " has " + port + range + ", here or in a parent project"));
        if (overrides.containsKey(port) && !on(port).isEmpty()) {
            failure.evidence(
                    Hint.field("overrides"),
                    " has " + port + "=" + overrides.get(port) + ", so no other version of the port is tried");
        }
        return failure;
    }

    private static Stream<String> items(List<String> texts) {
        return texts.stream()
                .flatMap(text -> Stream.of(text.split(",")))
                .map(String::strip)
                .filter(item -> !item.isEmpty());
    }

    private static void addOverride(String text, Map<String, Version> versions) {
        String[] parts = text.split("\\s*==?\\s*", 2);
        Optional<Version> version = parts.length == 2 && PortNames.isValid(parts[0]) && parts[1].matches("[^\\s<>=]+")
                ? Version.parse(parts[1])
                : Optional.empty();
        if (version.isEmpty()) {
            PortException failure = new PortException(
                            ErrorKind.INVALID_REQUEST, "cannot read the override '" + text + "'")
                    .hint("write name=version or name=version#port-version, as the registry lists it");
            throw text.matches("(?s).*[<>].*")
                    ? failure.hint("a bound belongs in ", Hint.field("constraints"))
                    : failure;
        }
        Version other = versions.put(parts[0], version.get());
        if (other != null && !other.equals(version.get())) {
            throw new PortException(ErrorKind.INVALID_REQUEST, parts[0] + " is overridden twice")
                    .evidence("with " + other + " and with " + version.get())
                    .hint("keep one");
        }
    }

    private static Request constraint(String text) {
        Request request;
        try {
            request = Requests.parse(text);
        } catch (PortException e) {
            throw e.evidence("it is in ", Hint.field("constraints"));
        }
        if (request.range().isAny()
                || request.optional()
                || request.from() != null
                || !request.features().isEmpty()) {
            throw new PortException(ErrorKind.INVALID_REQUEST, "cannot read the constraint '" + text + "'")
                    .evidence("a constraint is a port's name with bounds, and nothing else")
                    .hint("write " + request.name() + (request.range().isAny() ? ">=VERSION" : request.range()));
        }
        return request;
    }
}
