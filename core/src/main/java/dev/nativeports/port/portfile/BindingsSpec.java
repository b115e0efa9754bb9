package dev.nativeports.port.portfile;

import dev.nativeports.format.json.Json;
import dev.nativeports.format.json.JsonExcerpts;
import dev.nativeports.format.json.JsonString;
import dev.nativeports.format.json.JsonValue;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What to bind. Most ports need only {@code headers}.
 *
 * @param headers the headers to include, in order, as C code names them; when empty, and with no {@code cppHeaders}, the header that the probe found
 * @param cppHeaders the C++ headers to include, in order. With no {@code headers}, only they are bound.
 * @param cpp whether to bind the C++ API although there is a C API. With no {@code cppHeaders}, {@code headers} are read as C++ too.
 * @param templates further instances of templates, as C++ spells them
 * @param features what is bound beyond them with each of the port's features
 * @param definitions compile definitions for the bindings alone, as {@code NAME} or {@code NAME=value}
 * @param macros C prototypes for function-like macros; one that the headers do not define is passed over
 * @param initializers the C type that each initialiser macro fills, by the macro's name
 * @param skip names to leave out, where {@code *} stands for any text. Those of C++ are qualified.
 * @param destructors by a struct's or a handle's type, the function that frees one, or a list of those that do. {@code owned()} calls the first.
 * @param returns by a function that gives {@code void *}, as its result or through a parameter, the C type that it really has
 * @param signalTakers functions that may replace the JVM's signal handlers, where {@code *} stands for any text
 * @param leaf functions that neither block nor call back, so that their arrays need no copy, where {@code *} stands for any text
 * @param unwinding functions whose callbacks report an error by never returning, where {@code *} stands for any text
 * @param keeps the parameters that C goes on using after a call
 * @param handles by a typedef of {@code void *}, the others that stand for the same things, or {@code *} if it takes any
 * @param tables by a struct of function pointers, the C expression that gives it. Its members become functions.
 * @param errors how functions report a failure. With this or any of the next nine, the port gets an {@code Api} class.
 * @param outputs by function, the parameters through which it gives results
 * @param owned functions whose results the caller must free with their destructor
 * @param frees by function, the function that frees its results, where their type has no destructor
 * @param consumes by function, the parameters whose ownership it takes when it succeeds
 * @param lengths by function and then by buffer, the parameter that has the buffer's length
 * @param texts functions whose pointer to bytes is text
 * @param pointers functions whose {@code char *} is no text
 * @param nullable functions whose result may be NULL
 * @param numbers enums that stay numbers
 * @param preset a JavaCPP preset's source file in the port's folder, which is used instead of the other fields
 */
public record BindingsSpec(
        List<String> headers,
        List<String> cppHeaders,
        boolean cpp,
        List<String> templates,
        Map<String, Feature> features,
        List<String> definitions,
        List<String> macros,
        Map<String, String> initializers,
        List<String> skip,
        Map<String, JsonValue> destructors,
        Map<String, JsonString> returns,
        List<String> signalTakers,
        List<String> leaf,
        List<String> unwinding,
        List<KeptParameters> keeps,
        Map<String, List<JsonString>> handles,
        Map<String, JsonString> tables,
        List<ErrorRule> errors,
        Map<String, JsonValue> outputs,
        List<JsonString> owned,
        Map<String, JsonString> frees,
        Map<String, JsonValue> consumes,
        Map<String, JsonValue> lengths,
        List<JsonString> texts,
        List<JsonString> pointers,
        List<JsonString> nullable,
        List<JsonString> numbers,
        @Nullable String preset) {

    public static final BindingsSpec EMPTY = Json.bind(JsonExcerpts.object("", Map.of()), BindingsSpec.class);

    public BindingsSpec {
        destructors.values().forEach(BindingsSpec::names);
        Stream.concat(
                        Stream.concat(outputs.values().stream(), consumes.values().stream())
                                .flatMap(list -> list.items().stream()),
                        lengths.values().stream()
                                .flatMap(pairs -> pairs.members().entrySet().stream())
                                .filter(pair -> !pair.getKey().startsWith("$"))
                                .map(Map.Entry::getValue))
                .forEach(KeptParameters::requireParameter);
    }

    /** Whether the port has a class for C. Only one that names C++ headers and no others has none. */
    public boolean bindsC() {
        return !headers.isEmpty() || cppHeaders.isEmpty();
    }

    /** Whether classes are generated from C++ headers. */
    public boolean bindsCpp() {
        return preset == null && (cpp || !bindsC());
    }

    /** Whether it has any rule for an {@code Api} class. */
    public boolean hasApi() {
        return !(Stream.of(errors, owned, texts, pointers, nullable, numbers).allMatch(List::isEmpty)
                && Stream.of(outputs, frees, consumes, lengths).allMatch(Map::isEmpty));
    }

    /** The functions of one entry of {@code destructors}. */
    public static List<String> names(JsonValue entry) {
        if (entry.isArray() && entry.items().isEmpty()) {
            throw new IllegalArgumentException("a list of destructors is empty");
        }
        return entry.oneOrMore().stream().map(JsonValue::string).toList();
    }

    /** With other values of the fields that a project can add to. */
    public BindingsSpec with(
            List<String> allHeaders, List<String> allDefinitions, List<String> allMacros, List<String> allSkipped) {
        return with(allHeaders, cppHeaders, cpp, templates, allDefinitions, allMacros, allSkipped, destructors);
    }

    /** With other values of the fields for C++. */
    public BindingsSpec withCpp(List<String> allCppHeaders, boolean besideC, List<String> allTemplates) {
        return with(headers, allCppHeaders, besideC, allTemplates, definitions, macros, skip, destructors);
    }

    /** With the destructors of these features among its own. */
    public BindingsSpec withDestructorsOf(List<String> enabled) {
        Map<String, JsonValue> all = new LinkedHashMap<>(destructors);
        enabled.stream()
                .flatMap(name -> Stream.ofNullable(features.get(name)))
                .forEach(feature -> all.putAll(feature.destructors()));
        return withDestructors(all);
    }

    public BindingsSpec withDestructors(Map<String, JsonValue> all) {
        return with(headers, cppHeaders, cpp, templates, definitions, macros, skip, all);
    }

    private BindingsSpec with(
            List<String> allHeaders,
            List<String> allCppHeaders,
            boolean besideC,
            List<String> allTemplates,
            List<String> allDefinitions,
            List<String> allMacros,
            List<String> allSkipped,
            Map<String, JsonValue> allDestructors) {
        return new BindingsSpec(
                allHeaders,
                allCppHeaders,
                besideC,
                allTemplates,
                features,
                allDefinitions,
                allMacros,
                initializers,
                allSkipped,
                allDestructors,
                returns,
                signalTakers,
                leaf,
                unwinding,
                keeps,
                handles,
                tables,
                errors,
                outputs,
                owned,
                frees,
                consumes,
                lengths,
                texts,
                pointers,
                nullable,
                numbers,
                preset);
    }

    /**
     * What a feature adds.
     *
     * @param headers the headers to include after the port's own
     * @param cppHeaders the C++ headers to include after the port's own
     * @param destructors those of the types that these headers bring
     */
    public record Feature(List<String> headers, List<String> cppHeaders, Map<String, JsonValue> destructors) {}
}
