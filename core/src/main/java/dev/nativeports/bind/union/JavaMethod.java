package dev.nativeports.bind.union;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A method of the bindings, as one platform needs it.
 *
 * @param preamble its Javadoc and annotations, as whole lines
 */
public record JavaMethod(
        String preamble,
        String modifiers,
        JavaVariable result,
        String name,
        List<JavaVariable> parameters,
        List<String> body) {
    public JavaMethod withPreamble(String text) {
        return new JavaMethod(text, modifiers, result, name, parameters, body);
    }

    /** The same with lines in front of its body. */
    public JavaMethod after(List<String> lines) {
        return new JavaMethod(
                preamble,
                modifiers,
                result,
                name,
                parameters,
                Stream.concat(lines.stream(), body.stream()).toList());
    }

    /** The result, the name and the parameters. */
    public String head() {
        return result.type() + " " + name
                + parameters.stream()
                        .map(each -> each.annotation() + each.type() + " " + each.name())
                        .collect(Collectors.joining(", ", "(", ")"));
    }

    JavaMethod named(String other) {
        return new JavaMethod(preamble, modifiers, result, other, parameters, body);
    }

    /** What two platforms' methods must share to become one. */
    public String family() {
        return name + parameters.stream().map(JavaVariable::family).toList();
    }

    /** The Java types of the result and the parameters. */
    List<String> types() {
        return Stream.concat(Stream.of(result), parameters.stream())
                .map(JavaVariable::type)
                .toList();
    }

    String text(String indent) {
        String head = preamble + indent + modifiers + " " + head();
        return body.size() == 1
                ? head + " { " + body.get(0) + " }\n"
                : body.stream()
                        .map(line -> indent + "    " + line + "\n")
                        .collect(Collectors.joining("", head + " {\n", indent + "}\n"));
    }
}
