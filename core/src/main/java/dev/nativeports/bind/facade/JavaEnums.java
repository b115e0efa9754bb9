package dev.nativeports.bind.facade;

import dev.nativeports.bind.api.Identifiers;
import dev.nativeports.bind.rules.EnumKinds;
import dev.nativeports.bind.union.ApiUnion;
import dev.nativeports.bind.union.JavaField;
import dev.nativeports.bind.union.JavaVariable;
import dev.nativeports.format.c.CType;
import dev.nativeports.format.c.Enumeration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import nativeports.runtime.internal.calls.Results;

/** The Java enums of an {@code Api} class: one for each C enum that is neither a set of flags nor a status on any platform. */
final class JavaEnums {
    private static final String KEY = "enum ";

    /** An enum makes its constants in one method, which has 65,535 bytes. */
    private static final int MOST_CONSTANTS = 2000;

    private final FacadeNames names;
    private final List<ExactClass> platforms;
    private final Map<String, PortEnum> byJavaName = new LinkedHashMap<>();
    private final Map<Enumeration, String> types = new HashMap<>();

    JavaEnums(
            FacadeNames names,
            List<ExactClass> platforms,
            List<PortEnum> all,
            Set<Enumeration> numbers,
            UnaryOperator<String> nested) {
        this.names = names;
        this.platforms = platforms;
        for (ExactClass platform : platforms) {
            EnumKinds.names(platform.analysis().scope().unit())
                    .forEach((type, name) -> platform.analysis()
                            .catalog()
                            .imported(KEY + name)
                            .filter(theirs -> !numbers.contains(type))
                            .ifPresent(theirs -> types.put(type, theirs)));
        }
        for (PortEnum type : all) {
            if (type.constants().size() <= MOST_CONSTANTS
                    && type.variants()
                            .allMatch(each -> each.isNarrow()
                                    && !EnumKinds.isFlags(each)
                                    && !numbers.contains(each.type())
                                    && !types.containsKey(each.type()))) {
                String name = nested.apply(type.name());
                byJavaName.put(name, type);
                type.variants().forEach(each -> types.put(each.type(), names.inApi(name)));
                platforms.forEach(platform ->
                        platform.analysis().catalog().exported().put(KEY + type.name(), names.exported(name)));
            }
        }
    }

    /** The Java enum for a C type, which may be a dependency's. */
    Optional<String> of(CType type) {
        return Optional.ofNullable(type.resolved() instanceof Enumeration enumeration ? types.get(enumeration) : null);
    }

    /** By the name of a constant's field, its Java enum. */
    Map<String, String> byConstant() {
        Map<String, String> found = new HashMap<>();
        byJavaName.forEach((name, type) ->
                type.constants().forEach(constant -> found.put(Identifiers.variable(constant), names.inApi(name))));
        return found;
    }

    /** {@code fields} are those of the exact class, by name. */
    String text(ApiUnion union, Map<String, JavaField> fields) {
        return byJavaName.entrySet().stream()
                .map(entry -> text(entry.getKey(), entry.getValue(), union, fields))
                .collect(Collectors.joining());
    }

    private String text(String name, PortEnum type, ApiUnion union, Map<String, JavaField> fields) {
        Map<List<Optional<Long>>, String> chosen = new HashMap<>();
        PortEnum.inOrderOfChoice(type.constants())
                .forEach(constant -> chosen.putIfAbsent(type.values(constant), constant));
        StringJoiner constants = new StringJoiner(",\n", "", ";\n");
        StringBuilder aliases = new StringBuilder();
        for (String constant : type.constants()) {
            String field = Identifiers.variable(constant);
            String javadoc = Optional.ofNullable(fields.get(field))
                    .map(original -> original.javadoc().indent(4))
                    .orElse("");
            String same = Objects.requireNonNull(chosen.get(type.values(constant)));
            if (same.equals(constant)) {
                constants.add(javadoc + "        " + field + "((int) " + names.exact(field) + ")");
            } else {
                aliases.append(javadoc + "        public static final " + name + " " + field + " = "
                        + Identifiers.variable(same) + ";\n");
            }
        }
        String find = union.nestedMethods(type.lookUp(
                "        /** The constant that has this value in C, or null if none has. */\n",
                JavaVariable.of(name, ""),
                "find",
                Identifiers::variable));
        return """

                %1$s    public enum %2$s implements NativeEnum {
                %3$s%4$s
                        private final int value$;
                        %2$s(int value) { value$ = value; }
                        @Override public int value() { return value$; }
                        /** The constant that has this value in C. If none has, it throws {@code IllegalArgumentException}. */
                        public static %2$s of(int value) { return %5$s.constant(find(value), value, "%6$s"); }
                %7$s    }
                """.formatted(
                        type.javadoc(platforms), name, constants, aliases, names.of(Results.class), type.name(), find);
    }
}
