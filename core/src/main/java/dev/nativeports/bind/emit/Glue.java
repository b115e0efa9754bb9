package dev.nativeports.bind.emit;

import dev.nativeports.bind.api.InterfaceAnalysis;
import dev.nativeports.format.c.Aggregate;
import dev.nativeports.format.template.Template;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import nativeports.runtime.internal.Layout;

/**
 * The one C file that sees the library's headers: a table of function addresses, and small functions for what has no
 * address or cannot be called with numbers alone. The headers are compiled as the C that they are, never as C++.
 */
final class Glue {
    private final Map<String, Integer> table = new LinkedHashMap<>();
    private final Map<String, String> wrappers = new HashMap<>();
    private final StringBuilder withMacros = new StringBuilder();
    private final StringBuilder withoutMacros = new StringBuilder();
    private final Set<String> plainNames = new TreeSet<>();
    private final List<String> addresses = new ArrayList<>();
    private final EntryPoints entryPoints;
    private final PlatformNumbers numbers;

    Glue(EntryPoints entryPoints, PlatformNumbers numbers) {
        this.entryPoints = entryPoints;
        this.numbers = numbers;
    }

    EntryPoints entryPoints() {
        return entryPoints;
    }

    /** The Java expression for the address of a function that is linked into the JNI library, or is the template's. */
    String function(String name, String types) {
        plain(name);
        return entry(name + " " + types, name, List.of());
    }

    /** The Java expression for the address of a shared library's function, which is looked up at its first call. */
    String shared(String name, String types, String symbol) {
        return address(Layout.FUNCTION + name + " " + types, Layout.BY_SYMBOL, List.of(symbol));
    }

    /** The same for a library that is not even loaded before. */
    String late(String library, String name, String types, String symbol) {
        return address(Layout.LATE + name + " " + types + " " + library, Layout.BY_SYMBOL, List.of(symbol));
    }

    /** Defines a C function, and gives the Java expression for its address. {@code purpose} is unique to what it does, and
     * {@code symbols} are what it needs of the library. */
    String wrapper(
            String purpose,
            String result,
            List<String> parameters,
            String body,
            boolean usesMacros,
            List<String> symbols) {
        return entry(purpose, define(result, parameters, body, usesMacros), symbols);
    }

    /** Defines the getter that shows where a bitfield lies, and gives its index in the layout. */
    int bitfield(String purpose, Aggregate struct, String path) {
        Stream.of(path.split("[.]", -1)).forEach(this::plain);
        String body = "return ((" + struct.declare("") + "*)nativeports_s)->" + path + ";";
        String getter = define("long long", List.of("void* nativeports_s"), body, false);
        return numbers.index(Layout.FUNCTION + purpose, place(getter), List.of());
    }

    /** Gives the function's name. */
    private String define(String result, List<String> parameters, String body, boolean usesMacros) {
        String tail = "(" + (parameters.isEmpty() ? "void" : String.join(", ", parameters)) + ") { " + body + " }\n";
        return wrappers.computeIfAbsent(result + tail, key -> {
            String fresh = "nativeports_wrapper" + wrappers.size();
            (usesMacros ? withMacros : withoutMacros).append("static " + result + " " + fresh + tail);
            return fresh;
        });
    }

    /** Says that a name means the function or member, even where a macro has the same name. */
    void plain(String name) {
        plainNames.add(name);
    }

    /** Makes C emit the body of a C99 inline function, which otherwise it expects in some library. */
    void instantiate(String name) {
        withoutMacros.append("NATIVEPORTS_INSTANTIATE(" + name + ")\n");
    }

    /** The number by which {@code nativeports_address} gives the value of a C expression. */
    int evaluated(String expression) {
        addresses.add("    case " + addresses.size() + ": return (void*)(" + expression + ");\n");
        return addresses.size() - 1;
    }

    private String entry(String purpose, String name, List<String> symbols) {
        return address(Layout.FUNCTION + purpose, place(name), symbols);
    }

    private int place(String function) {
        return table.computeIfAbsent("(nativeports_function)" + function, key -> table.size());
    }

    private String address(String name, long place, List<String> symbols) {
        return "Jni.function(" + numbers.index(name, place, symbols) + ")";
    }

    String source(InterfaceAnalysis analysis) {
        String undefined = plainNames.stream()
                .filter(analysis.scope().unit().macros()::containsKey)
                .map(name -> "#undef " + name + "\n")
                .collect(Collectors.joining());
        return Template.resource(Glue.class, "glue.c")
                .render(Map.of(
                        "includes", analysis.includes(),
                        "addresses", String.join("", addresses),
                        "withMacros", withMacros.toString(),
                        "withoutMacros", undefined + withoutMacros,
                        "entryPoints", entryPoints.source(),
                        "table",
                                table.keySet().stream()
                                        .map(entry -> entry + ",\n")
                                        .collect(Collectors.joining())));
    }
}
