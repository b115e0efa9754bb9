package dev.nativeports.author;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.format.json.Json;
import dev.nativeports.format.json.JsonString;
import dev.nativeports.format.json.JsonValue;
import dev.nativeports.port.portfile.Portfile;
import dev.nativeports.port.portfile.PortfileRules;
import dev.nativeports.port.portfile.TextRule;
import dev.nativeports.source.PinnedFile;
import dev.nativeports.source.Source;
import dev.nativeports.source.SourcesCheck;
import dev.nativeports.testing.Fixtures;
import java.io.IOException;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Derives a JSON Schema from a record, its Javadoc and, for a portfile, the formats that lint knows. */
final class RecordSchema {
    private static final Path SOURCES = Path.of("src/main/java");

    private static final Map<String, Object> PARAMETER = Map.of("type", List.of("string", "integer"));

    private final Class<?> top;

    private RecordSchema(Class<?> top) {
        this.top = top;
    }

    static String text(Class<?> type, String title) throws IOException {
        Map<String, Object> schema = new LinkedHashMap<>();
        schema.put("$schema", "http://json-schema.org/draft-07/schema#");
        schema.put("title", title);
        schema.putAll(new RecordSchema(type).of(type, ""));
        return Json.text(schema);
    }

    private Map<String, Object> of(Type type, String path) throws IOException {
        Map<String, Object> schema = new LinkedHashMap<>();
        if (type instanceof ParameterizedType generic) {
            Type[] arguments = generic.getActualTypeArguments();
            Map<String, Object> item = of(arguments[arguments.length - 1], path + ".*");
            if (generic.getRawType() == Map.class) {
                schema.put("type", "object");
                at(PortfileRules.KEYS, path)
                        .ifPresent(keys -> schema.put(
                                "propertyNames",
                                Map.of(
                                        "enum",
                                        Stream.concat(keys.stream(), Stream.of("$comment"))
                                                .toList())));
                schema.put("patternProperties", Map.of("^[$]comment$", Map.of()));
                schema.put("additionalProperties", item);
            } else {
                schema.put("type", "array");
                schema.put("items", item);
            }
            return schema;
        }
        Class<?> plain = (Class<?>) type;
        if (plain.isRecord()) {
            return record(plain, path);
        } else if (path.matches("(ports[.][*][.])?sources")) {
            return sources();
        } else if (plain == JsonValue.class && path.endsWith("destructors.*")) {
            Map<String, Object> name = of(String.class, path);
            schema.put("anyOf", List.of(name, new TreeMap<>(Map.of("type", "array", "items", name, "minItems", 1))));
        } else if ((path.startsWith("bindings.keeps.") || path.endsWith(".ok.*")) && plain == JsonValue.class) {
            schema.putAll(PARAMETER);
        } else if (path.startsWith("bindings.errors.") && plain == JsonValue.class) {
            schema.put("type", List.of("string", "array"));
            schema.put("items", path.endsWith(".fails") ? PARAMETER : Map.of("type", "string"));
        } else if (path.matches("bindings.(outputs|consumes).[*]")) {
            schema.put("type", "array");
            schema.put("items", PARAMETER);
        } else if (path.equals("bindings.lengths.*")) {
            schema.put("type", "object");
            schema.put("additionalProperties", PARAMETER);
        } else if (plain.isEnum()) {
            schema.put(
                    "enum",
                    Stream.of(plain.getEnumConstants())
                            .map(constant -> Json.id((Enum<?>) constant))
                            .toList());
        } else if (plain == String.class || plain == JsonString.class) {
            schema.put("type", "string");
            Map<String, TextRule> rules = new TreeMap<>();
            Stream.of(PortfileRules.FIELDS, PortfileRules.CPP_FIELDS, SourcesCheck.rules(Fixtures.sources()))
                    .flatMap(List::stream)
                    .forEach(rule -> rule.paths().forEach(each -> rules.put(each, rule.text())));
            at(rules, path)
                    .ifPresent(rule -> schema.putAll(
                            rule.values().isEmpty()
                                    ? Map.of("pattern", "^(?:" + rule.pattern() + ")$")
                                    : Map.of("enum", rule.values())));
        } else {
            assertThat(plain).isIn(boolean.class, Boolean.class, int.class, Integer.class, long.class, Long.class);
            schema.put("type", plain == boolean.class || plain == Boolean.class ? "boolean" : "integer");
        }
        return schema;
    }

    private Map<String, Object> record(Class<?> type, String path) throws IOException {
        Map<String, String> comments = javadoc(type);
        Map<String, Object> properties = new LinkedHashMap<>();
        List<String> required = new ArrayList<>();
        for (RecordComponent component : type.getRecordComponents()) {
            String key = Json.key(component);
            Map<String, Object> property = new LinkedHashMap<>();
            if (key.equals("formatVersion")) {
                property.put("description", "The version of this file's format.");
                property.put("const", 1);
            } else {
                Map<String, Object> shape = of(component.getGenericType(), path.isEmpty() ? key : path + "." + key);
                Object ofType =
                        shape.getOrDefault("items", shape) instanceof Map<?, ?> item ? item.get("description") : null;
                Object description =
                        comments.containsKey(component.getName()) ? comments.get(component.getName()) : ofType;
                assertThat(description)
                        .as(
                                "%s needs \"@param %s\", which describes it to editors",
                                type.getName(), component.getName())
                        .isNotNull();
                property.put("description", description);
                shape.forEach(property::putIfAbsent);
            }
            properties.put(key, property);
            if (Json.isRequired(component)) {
                required.add(key);
            }
        }
        Map<String, Object> schema = new LinkedHashMap<>();
        schema.put("description", comments.get(""));
        schema.put("type", "object");
        schema.put("properties", properties);
        if (!required.isEmpty()) {
            schema.put("required", required);
        }
        if (PinnedFile.class.isAssignableFrom(type)) {
            schema.put(
                    "anyOf",
                    Stream.of("sha512", "sha256", "aptSource")
                            .filter(properties::containsKey)
                            .map(key -> Map.of("required", List.of(key)))
                            .toList());
        }
        schema.put("patternProperties", Map.of("^[$]", Map.of()));
        schema.put("additionalProperties", false);
        return schema;
    }

    /** Each source has a key, and a record for its entries. */
    private Map<String, Object> sources() throws IOException {
        Map<String, Object> properties = new LinkedHashMap<>();
        for (Source<?> source : Fixtures.sources().all()) {
            Map<String, Object> entry =
                    record(source.entryType(), "sources." + source.kind().id() + ".*");
            Map<String, Object> property = new LinkedHashMap<>();
            property.put("description", entry.get("description"));
            property.put("type", "array");
            property.put("items", entry);
            properties.put(source.kind().id(), property);
        }
        Map<String, Object> schema = new LinkedHashMap<>();
        schema.put("type", "object");
        schema.put("properties", properties);
        schema.put("patternProperties", Map.of("^[$]", Map.of()));
        schema.put("additionalProperties", false);
        return schema;
    }

    private <T> Optional<T> at(Map<String, T> rules, String path) {
        return rules.entrySet().stream()
                .filter(rule -> top == Portfile.class
                        && path.matches(rule.getKey().replace(".", "[.]").replace("*", "[^.]+")))
                .map(Map.Entry::getValue)
                .findFirst();
    }

    /** The text of each parameter by its name, and the summary by the empty name. */
    private static Map<String, String> javadoc(Class<?> type) throws IOException {
        String source =
                Files.readString(SOURCES.resolve(type.getNestHost().getName().replace('.', '/') + ".java"));
        String before = source.substring(0, source.indexOf("record " + type.getSimpleName() + "("));
        String comment = before.substring(before.lastIndexOf("/**") + 3, before.lastIndexOf("*/"))
                .replaceAll("\\s*\n\\s*[*]?\\s*", " ")
                .replaceAll("[{]@(?:code|link) #?((?:[^{}]|[{][^{}]*[}])*)[}]|<code>(.*?)</code>", "`$1$2`")
                .replace("<p>", "");
        String[] parts = comment.split("@param ", -1);
        Map<String, String> texts = new HashMap<>(Map.of("", sentence(parts[0])));
        Stream.of(parts).skip(1).map(part -> part.split(" ", 2)).forEach(part -> texts.put(part[0], sentence(part[1])));
        return texts;
    }

    private static String sentence(String text) {
        String words = text.replaceAll("\\s+", " ").strip();
        return words.substring(0, 1).toUpperCase(Locale.ROOT) + words.substring(1) + (words.endsWith(".") ? "" : ".");
    }
}
