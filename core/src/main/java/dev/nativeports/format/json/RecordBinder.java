package dev.nativeports.format.json;

import dev.nativeports.api.PortException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Fills records from {@link JsonValue}s. Jackson's data binding is not used: it takes a third of a second to start,
 * and it forgets where a value stood.
 */
final class RecordBinder {
    /** What a component of each type is when its key is absent. Any other is null. */
    private static final Map<Class<?>, Object> ABSENT =
            Map.of(List.class, List.of(), Set.class, Set.of(), Map.class, Map.of(), boolean.class, false);

    private RecordBinder() {}

    /** Whether a component of this type has a value when its key is absent. */
    static boolean hasDefault(Class<?> type) {
        return ABSENT.containsKey(type);
    }

    /** Whether a component has this value when its key is absent. */
    static boolean isDefault(Object value) {
        return ABSENT.containsValue(value);
    }

    static @Nullable Object bind(JsonValue value, Type type) {
        if (type instanceof ParameterizedType generic) {
            return collection(value, generic);
        }
        Class<?> plain = (Class<?>) type;
        if (plain == String.class) {
            return value.string();
        } else if (plain == boolean.class || plain == Boolean.class) {
            return value.bool();
        } else if (plain == int.class || plain == Integer.class) {
            return value.integer();
        } else if (plain == long.class || plain == Long.class) {
            return value.wholeNumber();
        } else if (plain == double.class || plain == Double.class) {
            return value.decimal();
        } else if (plain == Path.class) {
            return path(value);
        } else if (plain == JsonValue.class) {
            return value;
        } else if (plain == JsonString.class) {
            return new JsonString(value);
        } else if (plain.isEnum()) {
            return constant(value, plain);
        } else if (plain.isRecord()) {
            return record(value, plain);
        } else if (plain == Object.class) {
            return value.plain();
        }
        throw new IllegalArgumentException("JSON cannot be read as " + type);
    }

    private static Object collection(JsonValue value, ParameterizedType type) {
        Type[] arguments = type.getActualTypeArguments();
        if (type.getRawType() == Map.class) {
            Map<String, @Nullable Object> map = new LinkedHashMap<>();
            value.members().forEach((key, member) -> {
                // Other keys may be data that starts with a dollar, such as $ORIGIN.
                if (!key.equals("$comment")) {
                    map.put(key, bind(member, arguments[1]));
                }
            });
            return Collections.unmodifiableMap(map);
        }
        List<@Nullable Object> items = new ArrayList<>();
        value.items().forEach(item -> items.add(bind(item, arguments[0])));
        return type.getRawType() == Set.class
                ? Collections.unmodifiableSet(new LinkedHashSet<>(items))
                : Collections.unmodifiableList(items);
    }

    private static Path path(JsonValue value) {
        try {
            return Path.of(value.string());
        } catch (InvalidPathException e) {
            throw value.error("this is not a path: " + e.getReason());
        }
    }

    private static Object constant(JsonValue value, Class<?> type) {
        Map<String, Object> constants = new LinkedHashMap<>();
        for (Object constant : type.getEnumConstants()) {
            constants.put(Json.id((Enum<?>) constant), constant);
        }
        Object found = constants.get(value.string().toLowerCase(Locale.ROOT).replace('_', '-'));
        if (found == null) {
            PortException failure = value.error(
                    JsonValue.quote(value.string()) + " is not one of " + String.join(", ", constants.keySet()));
            JsonValue.didYouMean(value.string(), constants.keySet()).ifPresent(failure::hint);
            throw failure;
        }
        return found;
    }

    private static Object record(JsonValue value, Class<?> type) {
        RecordComponent[] components = type.getRecordComponents();
        List<String> keys = Stream.of(components).map(Json::key).toList();
        Class<?>[] types = Stream.of(components).map(RecordComponent::getType).toArray(Class<?>[]::new);
        if (keys.contains("formatVersion")) {
            value.find("formatVersion").ifPresent(stated -> checkFormat(stated, type));
        }
        value.allowOnly(keys);
        @Nullable Object[] arguments = new Object[components.length];
        for (int i = 0; i < components.length; i++) {
            JsonValue member = value.members().get(keys.get(i));
            arguments[i] = (member != null && !member.isNull()) || Json.isRequired(components[i])
                    ? bind(value.require(keys.get(i)), components[i].getGenericType())
                    : ABSENT.get(types[i]);
        }
        try {
            Constructor<?> constructor = type.getDeclaredConstructor(types);
            constructor.setAccessible(true);
            return constructor.newInstance(arguments);
        } catch (InvocationTargetException e) {
            throw refusal(value, e);
        } catch (ReflectiveOperationException e) {
            throw new IllegalArgumentException("JSON cannot be read as " + type, e);
        }
    }

    /** A record's constructor may refuse its values; the refusal then gets the place. */
    private static RuntimeException refusal(JsonValue value, InvocationTargetException e) {
        if (e.getCause() instanceof PortException placed && placed.position().isPresent()) {
            return placed;
        } else if (e.getCause() instanceof PortException refused) {
            PortException failure = value.error(refused.what()).evidence(refused.evidenceLines());
            refused.hints().forEach(failure::hint);
            return failure;
        }
        return e.getCause() instanceof IllegalArgumentException refused
                ? value.error(String.valueOf(refused.getMessage()))
                : new IllegalStateException(e.getCause());
    }

    static void checkFormat(JsonValue stated, Class<?> type) {
        int known;
        try {
            Field constant = type.getDeclaredField("FORMAT_VERSION");
            constant.setAccessible(true);
            known = constant.getInt(null);
        } catch (ReflectiveOperationException e) {
            known = 1;
        }
        if (stated.integer() > known) {
            throw stated.error("format " + stated.integer() + " is newer than this plugin, which reads format " + known)
                    .hint("use a newer version of nativeports");
        }
        if (stated.integer() < 1) {
            throw stated.error("there is no format " + stated.integer()).hint("write " + known);
        }
    }
}
