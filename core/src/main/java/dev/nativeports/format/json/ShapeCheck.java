package dev.nativeports.format.json;

import dev.nativeports.api.Nearest;
import java.lang.invoke.MethodType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Finds every key and type that {@link Json#bind} would refuse, where that stops at the first. */
public final class ShapeCheck {
    private ShapeCheck() {}

    public static void check(JsonValue value, Type type, Findings findings) {
        if (type instanceof ParameterizedType generic) {
            Type[] arguments = generic.getActualTypeArguments();
            if (findings.passes(generic.getRawType() == Map.class ? value::members : value::items)) {
                (value.isArray() ? value.items() : JsonPaths.members(value).values())
                        .forEach(item -> check(item, arguments[arguments.length - 1], findings));
            }
        } else if (type instanceof Class<?> plain && plain.isRecord()) {
            if (findings.passes(value::members)) {
                record(value, plain, findings);
            }
        } else if (type instanceof Class<?> plain) {
            Class<?> boxed = MethodType.methodType(plain).wrap().returnType();
            findings.passes(() -> Json.bind(value, boxed));
        }
    }

    /** Reports each key that is not one of these, and returns those that seem to have been meant. */
    public static Set<String> unknownKeys(JsonValue value, List<String> keys, Findings findings) {
        Set<String> meant = new HashSet<>();
        value.members().forEach((key, member) -> {
            if (!findings.passes(
                    () -> JsonExcerpts.object("", Map.of(key, member)).allowOnly(keys))) {
                Nearest.to(key, keys).ifPresent(meant::add);
            }
        });
        return meant;
    }

    private static void record(JsonValue value, Class<?> type, Findings findings) {
        List<String> keys = Stream.of(type.getRecordComponents()).map(Json::key).toList();
        Set<String> misspelt = unknownKeys(value, keys, findings);
        for (RecordComponent component : type.getRecordComponents()) {
            String key = Json.key(component);
            JsonValue member = value.members().get(key);
            if (member != null && (!member.isNull() || Json.isRequired(component))) {
                check(member, component.getGenericType(), findings);
            } else if (Json.isRequired(component) && !misspelt.contains(key)) {
                findings.passes(() -> value.require(key));
            }
        }
    }
}
