package dev.nativeports.bindings.emit;

import dev.nativeports.bindings.api.Analysis;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/**
 * The one C file that sees the library's headers: a table of function addresses, and small functions for what has no
 * address or cannot be called with numbers alone. The headers are compiled as the C that they are, never as C++.
 */
final class Glue {
    /** The table starts with the two functions of the template. */
    static final String ADDRESS = "Jni.FUNCTIONS[0]";

    static final String ENTRY = "Jni.FUNCTIONS[1]";

    private final Map<String, Integer> table = new LinkedHashMap<>();
    private final Map<String, String> wrappers = new HashMap<>();
    private final StringBuilder withMacros = new StringBuilder();
    private final StringBuilder withoutMacros = new StringBuilder();
    private final Set<String> plainNames = new TreeSet<>();
    private final List<String> addresses = new ArrayList<>();
    private final EntryPoints entryPoints;

    Glue(EntryPoints entryPoints) {
        this.entryPoints = entryPoints;
        entry("nativeports_address");
        entry("nativeports_entry");
    }

    EntryPoints entryPoints() {
        return entryPoints;
    }

    int tableSize() {
        return table.size();
    }

    /** The Java expression for the address of a linked function. */
    String function(String name) {
        plain(name);
        return "Jni.FUNCTIONS[" + entry(name) + "]";
    }

    /** The Java expression for the address of a function that is looked up when it is first needed. */
    String late(String library, String name) {
        int index = table.computeIfAbsent("0 /* " + name + " */", key -> table.size());
        return "Jni.late(" + index + ", " + JavaText.literal(library) + ", \"" + name + "\")";
    }

    /** Defines a C function, and gives the Java expression for its address. */
    String wrapper(String result, List<String> parameters, String body, boolean usesMacros) {
        String tail = "(" + (parameters.isEmpty() ? "void" : String.join(", ", parameters)) + ") { " + body + " }\n";
        String name = wrappers.computeIfAbsent(result + tail, key -> {
            String fresh = "nativeports_wrapper" + wrappers.size();
            (usesMacros ? withMacros : withoutMacros).append("static " + result + " " + fresh + tail);
            return fresh;
        });
        return "Jni.FUNCTIONS[" + entry(name) + "]";
    }

    /** Says that a name means the function or member, even where a macro has the same name. */
    void plain(String name) {
        plainNames.add(name);
    }

    /** Makes C emit the body of a C99 inline function, which otherwise it expects in some library. */
    void instantiate(String name) {
        withoutMacros.append("NATIVEPORTS_INSTANTIATE(" + name + ")\n");
    }

    /** The number by which {@link #ADDRESS} gives the value of a C expression. */
    int address(String expression) {
        addresses.add("    case " + addresses.size() + ": return (void*)(" + expression + ");\n");
        return addresses.size() - 1;
    }

    private int entry(String name) {
        return table.computeIfAbsent("(nativeports_function)" + name, key -> table.size());
    }

    String source(Analysis analysis) {
        String undefined = plainNames.stream()
                .filter(analysis.scope().unit().macros()::containsKey)
                .map(name -> "#undef " + name + "\n")
                .collect(Collectors.joining());
        return Templates.fill(
                "glue.c",
                Map.of(
                        "includes", analysis.includes(),
                        "addresses", String.join("", addresses),
                        "withMacros", withMacros.toString(),
                        "withoutMacros", undefined + withoutMacros,
                        "entryPoints", entryPoints.source(),
                        "table", String.join(",\n", table.keySet())));
    }
}
