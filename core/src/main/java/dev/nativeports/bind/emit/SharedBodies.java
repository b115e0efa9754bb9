package dev.nativeports.bind.emit;

import dev.nativeports.bind.api.ShippedRuntime;
import dev.nativeports.format.template.Template;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * The bodies of a port's methods, each written once for all that pass their arguments alike. They name no type of the port,
 * and lie in small classes. So a JVM verifies only those that are used, and loads no struct's class to verify the port's.
 */
final class SharedBodies {
    /** No C name ends like this, so none hides it. */
    static final String CLASS = "Calls$";

    private static final int PER_CLASS = 24;

    private record Body(String result, String parameters, List<String> lines) {}

    private final Map<Body, Integer> numbers = new LinkedHashMap<>();

    /** The qualified name of the static method that has this body. */
    String method(String result, List<String> parameters, List<String> lines) {
        int number =
                numbers.computeIfAbsent(new Body(result, String.join(", ", parameters), lines), body -> numbers.size());
        return CLASS + ".Part" + number / PER_CLASS + ".call" + number;
    }

    String source(String port, String packageName) {
        List<String> methods = new ArrayList<>();
        numbers.forEach((body, number) -> methods.add(body.lines().stream()
                .map(line -> "            " + line + "\n")
                .collect(Collectors.joining(
                        "",
                        "        static " + body.result() + " call" + number + "(" + body.parameters() + ") {\n",
                        "        }\n"))));
        StringBuilder parts = new StringBuilder();
        for (int first = 0; first < methods.size(); first += PER_CLASS) {
            List<String> part = methods.subList(first, Math.min(first + PER_CLASS, methods.size()));
            parts.append(
                    "\n    static final class Part" + first / PER_CLASS + " {\n" + String.join("\n", part) + "    }\n");
        }
        return Template.resource(SharedBodies.class, "Calls.java.txt")
                .render(Map.of(
                        "runtime",
                        ShippedRuntime.PACKAGE,
                        "port",
                        port,
                        "package",
                        packageName,
                        "class",
                        CLASS,
                        "parts",
                        parts.toString()));
    }
}
