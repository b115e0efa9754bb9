package dev.nativeports.author;

import dev.nativeports.diagnostic.ErrorKind;
import dev.nativeports.diagnostic.Nearest;
import dev.nativeports.diagnostic.PortException;
import dev.nativeports.format.json.JsonValue;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The faults of one port. Its ways into JSON pass over values of the wrong type, which are reported once, elsewhere. */
final class Findings {
    private static final Pattern PLACE = Pattern.compile("(?s)(.*?):([0-9]{1,9}):.*");

    private final List<PortException> found = new ArrayList<>();

    PortException add(PortException finding) {
        found.add(finding);
        return finding;
    }

    PortException at(JsonValue value, String problem) {
        return add(value.error(problem));
    }

    PortException in(String place, String problem) {
        return add(new PortException(ErrorKind.INVALID_MANIFEST, place + ": " + problem));
    }

    /** Runs a check that throws, and tells whether it passed. */
    boolean passes(Runnable check) {
        try {
            check.run();
            return true;
        } catch (PortException e) {
            add(e);
            return false;
        }
    }

    /** Reports a word that is not among those known. {@code what} completes "is not …". */
    void requireAmong(JsonValue place, String word, Collection<String> known, String what) {
        if (!known.contains(word)) {
            at(place, JsonValue.quote(word) + " is not " + what)
                    .hint(Nearest.to(word, known)
                            .map(near -> "did you mean \"" + near + "\"?")
                            .orElse(
                                    known.isEmpty()
                                            ? "there are none"
                                            : "there are: " + String.join(", ", new TreeSet<>(known))));
        }
    }

    /** By file and line, each once. */
    List<String> messages() {
        return found.stream()
                .map(PortException::getMessage)
                .distinct()
                .sorted(Comparator.comparing((String text) -> part(text, 1))
                        .thenComparing(text -> Integer.parseInt("0" + part(text, 2))))
                .toList();
    }

    /** The values at a path of keys, in which {@code *} is every item or member. */
    static List<JsonValue> select(JsonValue from, String path) {
        List<JsonValue> values = List.of(from);
        for (String step : path.split("[.]", -1)) {
            values = values.stream()
                    .flatMap(value -> step.equals("*")
                            ? (value.isArray() ? value.items() : members(value).values()).stream()
                            : Stream.ofNullable(members(value).get(step)))
                    .filter(value -> !value.isNull())
                    .toList();
        }
        return values;
    }

    static List<JsonValue> strings(JsonValue from, String path) {
        return select(from, path).stream().filter(JsonValue::isString).toList();
    }

    static List<String> texts(JsonValue from, String path) {
        return strings(from, path).stream().map(JsonValue::string).toList();
    }

    /** Whether a key has a value, and not an empty array. */
    static boolean has(JsonValue object, String path) {
        return select(object, path).stream()
                .anyMatch(value -> !value.isArray() || !value.items().isEmpty());
    }

    /** An object's members, without comments. */
    static Map<String, JsonValue> members(JsonValue value) {
        Map<String, JsonValue> members = new LinkedHashMap<>(value.isObject() ? value.members() : Map.of());
        members.remove("$comment");
        return members;
    }

    private static String part(String message, int group) {
        Matcher place = PLACE.matcher(message);
        return place.matches() ? place.group(group) : "";
    }
}
