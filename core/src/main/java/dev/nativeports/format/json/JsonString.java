package dev.nativeports.format.json;

/** A string in a record that knows where it was written, for complaints that come after the file has been read. */
public final class JsonString {
    private final JsonValue value;
    private final String text;

    public JsonString(JsonValue value) {
        this.value = value;
        this.text = value.string();
    }

    public JsonValue value() {
        return value;
    }

    public String text() {
        return text;
    }

    @Override
    public String toString() {
        return text;
    }
}
