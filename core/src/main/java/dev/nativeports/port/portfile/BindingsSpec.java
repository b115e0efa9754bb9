package dev.nativeports.port.portfile;

import dev.nativeports.format.json.JsonValue;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What to bind. Most ports need only {@code headers}.
 *
 * @param headers the headers to include, in order, as C code names them; when empty, the header that the probe found
 * @param features what is bound beyond them with each of the port's features
 * @param definitions compile definitions for the bindings alone, as {@code NAME} or {@code NAME=value}
 * @param macros C prototypes for function-like macros; one that the headers do not define is passed over
 * @param initializers the C type that each initialiser macro fills, by the macro's name
 * @param skip names to leave out, where {@code *} stands for any text
 * @param destructors by a struct's or a handle's type, the function that frees one, or a list of those that do. {@code owned()} calls the first.
 * @param returns by a function that gives {@code void *}, the C type that its result really has
 * @param signalTakers functions that may replace the JVM's signal handlers, where {@code *} stands for any text
 * @param leaf functions that neither block nor call back, so that their arrays need no copy, where {@code *} stands for any text
 * @param unwinding functions whose callbacks report an error by never returning, where {@code *} stands for any text
 * @param keeps the parameters that C goes on using after a call
 * @param preset a JavaCPP preset's source file in the port's folder, which is used instead of the other fields
 */
public record BindingsSpec(
        List<String> headers,
        Map<String, Feature> features,
        List<String> definitions,
        List<String> macros,
        Map<String, String> initializers,
        List<String> skip,
        Map<String, JsonValue> destructors,
        Map<String, String> returns,
        List<String> signalTakers,
        List<String> leaf,
        List<String> unwinding,
        List<KeptParameters> keeps,
        @Nullable String preset) {

    public static final BindingsSpec EMPTY = new BindingsSpec(
            List.of(), Map.of(), List.of(), List.of(), Map.of(), List.of(), Map.of(), Map.of(), List.of(), List.of(),
            List.of(), List.of(), null);

    public BindingsSpec {
        destructors.values().forEach(BindingsSpec::names);
    }

    /** The functions of one entry of {@code destructors}. */
    public static List<String> names(JsonValue entry) {
        if (entry.isArray() && entry.items().isEmpty()) {
            throw new IllegalArgumentException("a list of destructors is empty");
        }
        return (entry.isArray() ? entry.items() : List.of(entry))
                .stream().map(JsonValue::string).toList();
    }

    /** With other values of the fields that a project can add to. */
    public BindingsSpec with(
            List<String> allHeaders, List<String> allDefinitions, List<String> allMacros, List<String> allSkipped) {
        return new BindingsSpec(
                allHeaders,
                features,
                allDefinitions,
                allMacros,
                initializers,
                allSkipped,
                destructors,
                returns,
                signalTakers,
                leaf,
                unwinding,
                keeps,
                preset);
    }

    /** With the destructors of these features among its own. */
    public BindingsSpec withDestructorsOf(List<String> enabled) {
        Map<String, JsonValue> all = new TreeMap<>(destructors);
        enabled.stream()
                .flatMap(name -> Stream.ofNullable(features.get(name)))
                .forEach(feature -> all.putAll(feature.destructors()));
        return new BindingsSpec(
                headers,
                features,
                definitions,
                macros,
                initializers,
                skip,
                all,
                returns,
                signalTakers,
                leaf,
                unwinding,
                keeps,
                preset);
    }

    /**
     * What a feature adds.
     *
     * @param headers the headers to include after the port's own
     * @param destructors those of the types that these headers bring
     */
    public record Feature(List<String> headers, Map<String, JsonValue> destructors) {}
}
