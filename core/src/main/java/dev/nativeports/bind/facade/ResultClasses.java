package dev.nativeports.bind.facade;

import dev.nativeports.bind.api.Identifiers;
import dev.nativeports.bind.union.JavaVariable;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.UnaryOperator;
import nativeports.runtime.internal.calls.Results;

/** The small classes in which a function gives several results. */
final class ResultClasses {
    private final FacadeNames names;
    private final UnaryOperator<String> nested;

    /** By the function and the types, since platforms may differ in those. */
    private final Map<String, String> classes = new HashMap<>();

    private final StringBuilder text = new StringBuilder();

    /** {@code closes} says that closing the whole closes this one. */
    record Component(JavaVariable variable, boolean closes) {}

    ResultClasses(FacadeNames names, UnaryOperator<String> nested) {
        this.names = names;
        this.nested = nested;
    }

    /** The class's name. Its constructor takes the components in their order. */
    String of(String function, List<Component> components) {
        String key = function
                + components.stream()
                        .map(each -> each.variable().type() + each.closes())
                        .toList();
        return names.inApi(classes.computeIfAbsent(key, unknown -> write(function, components)));
    }

    String text() {
        return text.toString();
    }

    private String write(String function, List<Component> components) {
        String name = nested.apply(function + "_Result");
        boolean closes = components.stream().anyMatch(Component::closes);
        StringJoiner parameters = new StringJoiner(", ");
        StringBuilder members = new StringBuilder();
        StringBuilder assignments = new StringBuilder();
        StringJoiner shown = new StringJoiner(" + \", ", "\"" + name + "[", " + \"]\"");
        StringJoiner resources = new StringJoiner("; ");
        Set<String> accessors = new HashSet<>(Set.of("close"));
        for (Component component : components) {
            String type = component.variable().type();
            String accessor = Identifiers.method(component.variable().name());
            while (!accessors.add(accessor)) {
                accessor = "_" + accessor;
            }
            String field = accessor + "$";
            parameters.add(type + " " + field);
            assignments.append(" this." + field + " = " + field + ";");
            members.append("        private final " + type + " " + field + ";\n        public " + type + " " + accessor
                    + "() { return " + field + "; }\n");
            shown.add(accessor + "=\" + "
                    + (type.endsWith("[]") ? names.of(Results.class) + ".shown(" + field + ")" : field));
            if (component.closes()) {
                resources.add("Pointer " + field + "$ = " + field);
            }
        }
        text.append("\n    /** What {@code " + function + "} gives."
                + (closes ? " Closing it closes those that are owned." : "") + " */\n"
                + "    public static final class " + name + (closes ? " implements AutoCloseable" : "") + " {\n"
                + "        " + name + "(" + parameters + ") {" + assignments + " }\n" + members
                + (closes ? "        @Override public void close() { try (" + resources + ") {} }\n" : "")
                + "        @Override public String toString() { return " + shown + "; }\n    }\n");
        return name;
    }
}
