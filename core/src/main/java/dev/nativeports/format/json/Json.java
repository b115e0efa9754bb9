package dev.nativeports.format.json;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.PortException;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.RecordComponent;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Reads and writes JSON as records. An absent list or map is empty, an absent primitive boolean is false, a component
 * that is {@code @Nullable} may be absent, and every other one is required. An unknown key is an error unless it starts
 * with {@code $}. A null is not written. An enum constant is its name in lower case, with hyphens.
 *
 * <p>A record with a {@code formatVersion} refuses one above its constant {@code FORMAT_VERSION}, or above 1 if it has
 * none.
 */
public final class Json {
    public static final int MAX_BYTES = 16 << 20;
    public static final int MAX_DEPTH = 64;
    public static final int MAX_VALUES = 500_000;

    private Json() {}

    public static <T> T read(Path file, Class<T> type) {
        return bind(tree(file), type);
    }

    public static <T> T bind(JsonValue value, Class<T> type) {
        return type.cast(Objects.requireNonNull(RecordBinder.bind(value, type)));
    }

    /** Refuses a file that is not in a format which the record knows, whatever else it holds. */
    public static void requireKnownFormat(JsonValue top, Class<? extends Record> type) {
        RecordBinder.checkFormat(top.require("formatVersion"), type);
    }

    public static JsonValue tree(Path file) {
        return start(file, Integer.MAX_VALUE);
    }

    /** The start of a file: everything before the point where an array would get more than {@code maxItems}. */
    public static JsonValue start(Path file, int maxItems) {
        // A channel's stream costs several times as much in a JVM that has just started.
        boolean onDisk = file.getFileSystem().equals(FileSystems.getDefault());
        try (InputStream in = onDisk ? new FileInputStream(file.toFile()) : Files.newInputStream(file)) {
            return parse(in.readNBytes(MAX_BYTES + 1), file.toString(), maxItems);
        } catch (IOException e) {
            throw PortException.io("read " + file, e);
        }
    }

    /** JSON that is not in a file. {@code origin} stands for the file's name in errors. */
    public static JsonValue tree(byte[] bytes, String origin) {
        return parse(bytes, origin, Integer.MAX_VALUE);
    }

    /** A value as it would be read back from its {@link #text}. */
    public static JsonValue treeOf(Object value, String origin) {
        return tree(text(value).getBytes(StandardCharsets.UTF_8), origin);
    }

    private static JsonValue parse(byte[] bytes, String origin, int maxItems) {
        if (bytes.length > MAX_BYTES) {
            throw new PortException(
                    ErrorKind.INVALID_MANIFEST, origin + " is larger than the limit of " + (MAX_BYTES >> 20) + " MB");
        }
        return JsonTreeReader.read(bytes, origin, maxItems);
    }

    /** The value as indented text that ends with a line break. */
    public static String text(Object value) {
        return JsonWriter.write(value, "") + "\n";
    }

    /**
     * As {@link #text}, but as a person would write it: without the components of records that would be read the same if
     * they were absent.
     *
     * @param kept the keys to write even so
     */
    public static String textWithoutDefaults(Object value, String... kept) {
        List<String> always = List.of(kept);
        return JsonWriter.write(
                        value, "", (key, component) -> always.contains(key) || !RecordBinder.isDefault(component))
                + "\n";
    }

    /** A component's key: its name, unless {@link JsonProperty} gives another. */
    public static String key(RecordComponent component) {
        JsonProperty renamed = component.getAccessor().getAnnotation(JsonProperty.class);
        return renamed == null || renamed.value().isEmpty() ? component.getName() : renamed.value();
    }

    /** Whether a file must state the component. */
    public static boolean isRequired(RecordComponent component) {
        return !RecordBinder.hasDefault(component.getType())
                && !component.getAnnotatedType().isAnnotationPresent(Nullable.class);
    }

    /** An enum constant as files spell it. */
    public static String id(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
