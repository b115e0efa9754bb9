package dev.nativeports.bind.facade;

import dev.nativeports.bind.rules.EnumKinds;
import dev.nativeports.bind.union.JavaMethod;
import dev.nativeports.bind.union.JavaVariable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A C enum on all the platforms of a build.
 *
 * @param byPlatform empty where a platform lacks it
 */
record PortEnum(String name, List<Optional<EnumKinds.Named>> byPlatform) {
    /** A name that marks where a range begins or ends, and so is not the usual one for its value. */
    private static final Pattern MARKER =
            Pattern.compile("(?i)(.*_)?(first|last|begin|start|end|min|max|count|default)(_.*)?");

    static List<PortEnum> of(List<ExactClass> platforms) {
        Map<String, PortEnum> all = new LinkedHashMap<>();
        for (int i = 0; i < platforms.size(); i++) {
            for (EnumKinds.Named named : EnumKinds.of(platforms.get(i).analysis())) {
                all.computeIfAbsent(
                                named.name(),
                                name -> new PortEnum(
                                        name, new ArrayList<>(Collections.nCopies(platforms.size(), Optional.empty()))))
                        .byPlatform()
                        .set(i, Optional.of(named));
            }
        }
        return List.copyOf(all.values());
    }

    Stream<EnumKinds.Named> variants() {
        return byPlatform.stream().flatMap(Optional::stream);
    }

    /** Those of any platform. */
    List<String> constants() {
        return variants()
                .flatMap(named -> named.values().keySet().stream())
                .distinct()
                .toList();
    }

    /** The value on each platform. */
    List<Optional<Long>> values(String constant) {
        return byPlatform.stream()
                .map(named -> named.map(each -> each.values().get(constant)))
                .toList();
    }

    String javadoc(List<ExactClass> platforms) {
        EnumKinds.Named first = variants().findFirst().orElseThrow();
        return platforms.get(0).javadoc(first.origin(), first.type().declare(""), "    ");
    }

    /** Of the constants that share a value, the first counts. */
    static Stream<String> inOrderOfChoice(Collection<String> constants) {
        return constants.stream()
                .sorted(Comparator.comparing(name -> MARKER.matcher(name).matches()));
    }

    /** For each platform that has the enum, a method with a case for each of its values. */
    List<List<JavaMethod>> lookUp(String preamble, JavaVariable result, String method, UnaryOperator<String> answer) {
        return byPlatform.stream()
                .map(named -> named.stream()
                        .map(each -> {
                            Map<Integer, String> cases = new LinkedHashMap<>();
                            inOrderOfChoice(each.values().keySet())
                                    .forEach(constant -> cases.putIfAbsent(
                                            Objects.requireNonNull(each.values().get(constant))
                                                    .intValue(),
                                            answer.apply(constant)));
                            return new JavaMethod(
                                    preamble,
                                    "public static",
                                    result,
                                    method,
                                    List.of(JavaVariable.of("int", "value$")),
                                    choice("value$", cases, "null"));
                        })
                        .toList())
                .toList();
    }

    /** The lines of a switch that gives a result. */
    static List<String> choice(String variable, Map<Integer, String> cases, String otherwise) {
        List<String> lines = new ArrayList<>(List.of("switch (" + variable + ") {"));
        cases.forEach((value, answer) -> lines.add("    case " + value + ": return " + answer + ";"));
        lines.addAll(List.of("    default: return " + otherwise + ";", "}"));
        return lines;
    }
}
