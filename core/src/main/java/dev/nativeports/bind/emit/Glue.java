package dev.nativeports.bind.emit;

import dev.nativeports.bind.api.InterfaceAnalysis;
import dev.nativeports.format.template.Template;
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

    /** The Java expression for the address of a linked function, or of one of the template's. */
    String function(String name, String types) {
        plain(name);
        return entry(name + " " + types, name);
    }

    /** The Java expression for the address of a function that is looked up when it is first needed. */
    String late(String library, String name, String types) {
        int index = numbers.index("late " + name + " " + types + " " + library, 0);
        return "Jni.late(" + index + ", " + JavaText.literal(library) + ", \"" + name + "\")";
    }

    /** Defines a C function, and gives the Java expression for its address. {@code purpose} is unique to what it does. */
    String wrapper(String purpose, String result, List<String> parameters, String body, boolean usesMacros) {
        String tail = "(" + (parameters.isEmpty() ? "void" : String.join(", ", parameters)) + ") { " + body + " }\n";
        String name = wrappers.computeIfAbsent(result + tail, key -> {
            String fresh = "nativeports_wrapper" + wrappers.size();
            (usesMacros ? withMacros : withoutMacros).append("static " + result + " " + fresh + tail);
            return fresh;
        });
        return entry(purpose, name);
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
    int address(String expression) {
        addresses.add("    case " + addresses.size() + ": return (void*)(" + expression + ");\n");
        return addresses.size() - 1;
    }

    private String entry(String purpose, String name) {
        int place = table.computeIfAbsent("(nativeports_function)" + name, key -> table.size());
        return numbers.of("function " + purpose, place);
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
                        "table", String.join(",\n", table.keySet())));
    }
}
