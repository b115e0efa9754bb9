package dev.nativeports.format.json;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.FilePosition;
import dev.nativeports.api.Nearest;
import dev.nativeports.api.PortException;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** A JSON value that knows where it was written, so that every complaint about it names the place. */
public final class JsonValue {
    /** JSON's types, each as a message names it. */
    enum Type {
        OBJECT("an object"),
        ARRAY("an array"),
        STRING("a string"),
        NUMBER("a number"),
        BOOLEAN("true or false"),
        NULL("null");

        private final String words;

        Type(String words) {
            this.words = words;
        }
    }

    /** Where a value starts. {@code step} is its key, or its index in brackets. */
    record Place(
            String origin, int line, int column, @Nullable Place parent, String step) {
        static Place top(String origin) {
            return new Place(origin, 1, 1, null, "");
        }

        /** The way here from the top, such as {@code dependencies[1].name}. */
        String field() {
            String above = parent == null ? "" : parent.field();
            return above.isEmpty() || step.startsWith("[") ? above + step : above + "." + step;
        }

        PortException error(String problem) {
            String at = origin + ":" + line + ":" + column + ": " + (field().isEmpty() ? "" : field() + ": ");
            return new PortException(ErrorKind.INVALID_MANIFEST, at + problem).at(new FilePosition(origin, line));
        }
    }

    private final Type type;
    private final Place place;
    private final String text;
    private final List<JsonValue> items;
    private final Map<String, JsonValue> members;

    JsonValue(Type type, Place place, String text, List<JsonValue> items, Map<String, JsonValue> members) {
        this.type = type;
        this.place = place;
        this.text = text;
        this.items = items;
        this.members = members;
    }

    /** Text as a message quotes it: on one line, and cut short when it is long. */
    public static String quote(String text) {
        String shown = text.length() > 80 ? text.substring(0, 80) + "..." : text;
        return "\"" + shown.replaceAll("\\p{Cntrl}", "?") + "\"";
    }

    /** The hint for a word that looks like a misspelling of a known one. */
    static Optional<String> didYouMean(String word, Collection<String> known) {
        return Nearest.to(word, known).map(near -> "did you mean \"" + near + "\"?");
    }

    Place place() {
        return place;
    }

    public int line() {
        return place.line();
    }

    /** A complaint that starts with the file, line, column and field. */
    public PortException error(String problem) {
        return place.error(problem);
    }

    public boolean isObject() {
        return type == Type.OBJECT;
    }

    public boolean isArray() {
        return type == Type.ARRAY;
    }

    public boolean isString() {
        return type == Type.STRING;
    }

    public boolean isNull() {
        return type == Type.NULL;
    }

    public String string() {
        if (type == Type.NUMBER || type == Type.BOOLEAN) {
            throw error("expected a string, found " + text).hint("put it in quotes: " + quote(text));
        }
        expect(Type.STRING);
        return text;
    }

    public boolean bool() {
        expect(Type.BOOLEAN);
        return text.equals("true");
    }

    public long wholeNumber() {
        expect(Type.NUMBER);
        try {
            return Long.parseLong(text);
        } catch (NumberFormatException e) {
            throw error("expected a whole number, found " + text);
        }
    }

    public int integer() {
        long number = wholeNumber();
        if (number != (int) number) {
            throw error(text + " is too large");
        }
        return (int) number;
    }

    public double decimal() {
        expect(Type.NUMBER);
        return Double.parseDouble(text);
    }

    public List<JsonValue> items() {
        expect(Type.ARRAY);
        return items;
    }

    /** The items of an array, or else this alone. */
    public List<JsonValue> oneOrMore() {
        return isArray() ? items : List.of(this);
    }

    /** The members in the order of the file, those that start with {@code $} too. */
    public Map<String, JsonValue> members() {
        expect(Type.OBJECT);
        return members;
    }

    public Optional<JsonValue> find(String key) {
        return Optional.ofNullable(members().get(key));
    }

    public JsonValue require(String key) {
        return find(key).orElseThrow(() -> error("the key \"" + key + "\" is missing"));
    }

    /** The items of the array under a key; none when the key is absent. */
    public List<JsonValue> itemsOf(String key) {
        return find(key).map(JsonValue::items).orElse(List.of());
    }

    public @Nullable String stringOf(String key) {
        return find(key).map(JsonValue::string).orElse(null);
    }

    /** Refuses any other key, except one that starts with {@code $}. */
    public JsonValue allowOnly(Collection<String> keys) {
        for (Map.Entry<String, JsonValue> member : members().entrySet()) {
            String key = member.getKey();
            if (!keys.contains(key) && !key.startsWith("$")) {
                throw member.getValue()
                        .error("unknown key " + quote(key))
                        .hint(didYouMean(key, keys)
                                .orElse("the keys here are " + String.join(", ", new TreeSet<>(keys))))
                        .hint("if the file was written for a newer release of nativeports, that may know the key");
            }
        }
        return this;
    }

    /** The value as maps, lists, strings, numbers and booleans. */
    public @Nullable Object plain() {
        return switch (type) {
            case OBJECT -> {
                Map<String, @Nullable Object> map = new LinkedHashMap<>();
                members.forEach((key, value) -> map.put(key, value.plain()));
                yield map;
            }
            case ARRAY -> items.stream().map(JsonValue::plain).toList();
            case STRING -> text;
            case NUMBER -> text.matches("-?[0-9]{1,18}") ? (Object) Long.valueOf(text) : (Object) Double.valueOf(text);
            case BOOLEAN -> bool();
            case NULL -> null;
        };
    }

    private void expect(Type wanted) {
        if (type != wanted) {
            PortException failure =
                    error("expected " + wanted.words + ", found " + (isString() ? quote(text) : type.words));
            if (isString() && wanted == Type.ARRAY) {
                throw failure.hint("put it in brackets: [" + quote(text) + "]");
            }
            throw isString() && wanted != Type.OBJECT && text.matches("true|false|-?[0-9.]+")
                    ? failure.hint("write it without quotes")
                    : failure;
        }
    }
}
