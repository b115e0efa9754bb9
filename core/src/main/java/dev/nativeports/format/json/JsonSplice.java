package dev.nativeports.format.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.stream.Collectors;

/** Replaces one object or member in a file that a person keeps, and leaves every other character as it is. */
public final class JsonSplice {
    private static final int WIDTH = 120;
    private static final String STEP = "  ";

    private JsonSplice() {}

    /** {@code pointer} is the object's place, such as {@code /sources/conda/0}. The text must be sound JSON. */
    public static String replace(String text, String pointer, Map<String, ?> members) {
        // A parser of characters takes no byte-order mark.
        try (JsonParser parser =
                new JsonFactory().createParser(text.replace('\uFEFF', ' ').toCharArray())) {
            for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
                if (token == JsonToken.START_OBJECT
                        && parser.getParsingContext().pathAsPointer().toString().equals(pointer)) {
                    int start = (int) parser.currentTokenLocation().getCharOffset();
                    int end = (int) parser.skipChildren().currentLocation().getCharOffset();
                    String line = text.substring(text.lastIndexOf('\n', start) + 1, start);
                    String written = object(members, line.replaceFirst("\\S.*", ""));
                    return text.substring(0, start)
                            + (text.contains("\r\n") ? written.replace("\n", "\r\n") : written)
                            + text.substring(end);
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        throw new IllegalArgumentException("there is no object at " + pointer);
    }

    /** Sets a member of the top object. A new one goes before the member {@code before}, which must be there. */
    public static String put(String text, String key, Object value, String before) {
        String member = JsonWriter.write(key, "") + ": " + flat(JsonWriter.write(value, ""));
        int place = -1;
        try (JsonParser parser =
                new JsonFactory().createParser(text.replace('\uFEFF', ' ').toCharArray())) {
            parser.nextToken();
            while (parser.nextToken() == JsonToken.FIELD_NAME) {
                String name = parser.currentName();
                int start = (int) parser.currentTokenLocation().getCharOffset();
                parser.nextToken();
                parser.skipChildren().finishToken();
                if (name.equals(key)) {
                    return text.substring(0, start)
                            + member
                            + text.substring((int) parser.currentLocation().getCharOffset());
                }
                place = name.equals(before) ? start : place;
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        String ahead = text.substring(0, place);
        return ahead + member + "," + ahead.substring(ahead.stripTrailing().length()) + text.substring(place);
    }

    private static String flat(String tall) {
        return tall.replaceAll(",\n\\s*", ", ").replaceAll("\n\\s*", "");
    }

    /** A member to a line, where it fits on one. */
    private static String object(Map<String, ?> members, String indent) {
        String inner = indent + STEP;
        return members.entrySet().stream()
                .map(member -> {
                    String key = inner + JsonWriter.write(member.getKey(), "") + ": ";
                    String tall = JsonWriter.write(member.getValue(), inner);
                    String flat = flat(tall);
                    return key + (key.length() + flat.length() < WIDTH ? flat : tall);
                })
                .collect(Collectors.joining(",\n", "{\n", "\n" + indent + "}"));
    }
}
