package dev.nativeports.format.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.JsonEOFException;
import dev.nativeports.api.PortException;
import dev.nativeports.format.json.JsonValue.Place;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns Jackson's tokens into {@link JsonValue}s. Jackson sees to the encoding and the byte-order mark. */
final class JsonTreeReader {
    private static final JsonFactory FACTORY = JsonFactory.builder()
            .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
            .build();

    /** A factory keeps the keys that it has seen, and copies them all for each later file that has a new one. */
    private static final int SHARED_BYTES = 32 << 10;

    private final JsonParser parser;
    private final String origin;
    private final int maxItems;
    private int values;
    private boolean stopped;

    private JsonTreeReader(JsonParser parser, String origin, int maxItems) {
        this.maxItems = maxItems;
        this.parser = parser;
        this.origin = origin;
    }

    /** Reading stops where an array would get more than {@code maxItems}. */
    static JsonValue read(byte[] bytes, String origin, int maxItems) {
        try (JsonParser parser = (bytes.length > SHARED_BYTES ? FACTORY.copy() : FACTORY).createParser(bytes)) {
            return new JsonTreeReader(parser, origin, maxItems).document();
        } catch (IOException e) {
            throw Place.top(origin)
                    .error("this is not Unicode text")
                    .evidence(String.valueOf(e.getMessage()))
                    .hint("save the file as UTF-8");
        }
    }

    private JsonValue document() throws IOException {
        try {
            if (parser.nextToken() == null) {
                throw Place.top(origin).error("the file is empty").hint("write a JSON object, such as {}");
            }
            JsonValue top = value(here(null, ""), 0);
            if (!stopped && parser.nextToken() != null) {
                throw here(null, "").error("more follows the end of the JSON value");
            }
            return top;
        } catch (JsonProcessingException e) {
            throw malformed(e);
        }
    }

    private JsonValue value(Place place, int depth) throws IOException {
        if (depth > Json.MAX_DEPTH) {
            throw here(null, "").error("values are nested more than " + Json.MAX_DEPTH + " deep");
        }
        if (++values > Json.MAX_VALUES) {
            throw here(null, "").error("the file holds more than " + Json.MAX_VALUES + " values");
        }
        return switch (parser.currentToken()) {
            case START_OBJECT -> object(place, depth);
            case START_ARRAY -> array(place, depth);
            case VALUE_STRING -> scalar(JsonValue.Type.STRING, place);
            case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> scalar(JsonValue.Type.NUMBER, place);
            case VALUE_TRUE, VALUE_FALSE -> scalar(JsonValue.Type.BOOLEAN, place);
            default -> scalar(JsonValue.Type.NULL, place);
        };
    }

    private JsonValue object(Place place, int depth) throws IOException {
        Map<String, JsonValue> members = new LinkedHashMap<>();
        while (!stopped && parser.nextToken() != JsonToken.END_OBJECT) {
            String key = parser.currentName();
            Place member = here(place, key);
            parser.nextToken();
            JsonValue earlier = members.put(key, value(member, depth + 1));
            if (earlier != null) {
                throw member.error("duplicate key " + JsonValue.quote(key) + ", first on line " + earlier.line())
                        .hint("keep one of them");
            }
        }
        return new JsonValue(JsonValue.Type.OBJECT, place, "", List.of(), Collections.unmodifiableMap(members));
    }

    private JsonValue array(Place place, int depth) throws IOException {
        List<JsonValue> items = new ArrayList<>();
        while (!stopped && parser.nextToken() != JsonToken.END_ARRAY) {
            stopped = items.size() == maxItems;
            if (!stopped) {
                items.add(value(here(place, "[" + items.size() + "]"), depth + 1));
            }
        }
        return new JsonValue(JsonValue.Type.ARRAY, place, "", Collections.unmodifiableList(items), Map.of());
    }

    private JsonValue scalar(JsonValue.Type type, Place place) throws IOException {
        return new JsonValue(type, place, parser.getText(), List.of(), Map.of());
    }

    private Place here(@Nullable Place parent, String step) {
        JsonLocation at = parser.currentTokenLocation();
        return new Place(origin, at.getLineNr(), at.getColumnNr(), parent, step);
    }

    /** Jackson's advice is for programmers, so the usual slips get words of our own. */
    private PortException malformed(JsonProcessingException e) {
        JsonLocation at = e.getLocation() == null ? parser.currentLocation() : e.getLocation();
        Place place = new Place(origin, at.getLineNr(), at.getColumnNr(), null, "");
        String said = e.getOriginalMessage();
        if (e instanceof JsonEOFException || said.contains("end-of-input")) {
            return place.error("the file ends too early").hint("look for a missing quote, ] or }");
        }
        if (said.startsWith("Unexpected character ('/'") || said.startsWith("Unexpected character ('#'")) {
            return place.error("JSON has no comments").hint("remove it, or make it a \"$comment\" key");
        }
        if (said.matches("Unexpected character \\('[\\]}]'.*(double-quote|expected a (valid )?value).*")) {
            return place.error("a trailing comma, or a missing value, comes before this bracket")
                    .hint("JSON allows no comma after the last item");
        }
        if (said.startsWith("Unexpected character ('`'")) {
            return place.error("a Markdown code fence is not JSON").hint("remove the lines of backticks");
        }
        if (said.contains("was expecting comma")) {
            return place.error("a comma is missing before this").hint("if the value is a version, put it in quotes");
        }
        if (said.contains("double-quote") || said.startsWith("Unexpected character ('''")) {
            return place.error("keys and strings need straight double quotes");
        }
        if (said.contains("UTF-8")) {
            return place.error("a character outside a string, or bytes that are not UTF-8")
                    .hint("save the file as UTF-8, and use straight double quotes and plain spaces");
        }
        if (said.contains("character escape")) {
            return place.error("a backslash starts no valid escape").hint("write \\\\ for a backslash, or use /");
        }
        return place.error(said.replaceAll(" \\(for \\w+ starting at .*|, from `[^`]*`|: enable `.*", ""));
    }
}
