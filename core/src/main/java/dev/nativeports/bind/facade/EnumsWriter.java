package dev.nativeports.bind.facade;

import dev.nativeports.bind.api.Identifiers;
import dev.nativeports.bind.rules.EnumKinds;
import dev.nativeports.bind.union.ApiUnion;
import dev.nativeports.bind.union.JavaField;
import dev.nativeports.bind.union.JavaVariable;
import dev.nativeports.bind.union.SourceFiles;
import dev.nativeports.bind.union.StaticClass;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Writes {@code <Port>Enums}, which has a class for each C enum with its constants as numbers. */
record EnumsWriter(FacadeNames names, List<ExactClass> platforms, ApiUnion union) {
    /** A method has 65,535 bytes, and a constant's case takes 12. */
    private static final int MOST_CONSTANTS = 5000;

    /** {@code fields} are those of the exact class, by name. */
    List<SourceFiles.SourceFile> write(String port, List<PortEnum> enums, Map<String, JavaField> fields) {
        UnaryOperator<String> nested = names.nestedNames();
        StringBuilder text = new StringBuilder();
        for (PortEnum type : enums) {
            if (type.constants().size() > MOST_CONSTANTS) {
                platforms.forEach(platform -> platform.analysis()
                        .api()
                        .skip(names.enums() + "." + type.name(), "it has more than " + MOST_CONSTANTS + " constants"));
            } else {
                text.append(write(type, nested.apply(type.name()), fields));
            }
        }
        return text.isEmpty()
                ? List.of()
                : new StaticClass(names.enums(), "The constants of each enum of " + port + ", as numbers.", true, false)
                        .write(union, List.of(), List.of(), text.toString());
    }

    private String write(PortEnum type, String name, Map<String, JavaField> fields) {
        StringBuilder text = new StringBuilder("\n" + type.javadoc(platforms) + "    public static final class " + name
                + " {\n        private " + name + "() {}\n");
        boolean narrow = type.variants().allMatch(EnumKinds.Named::isNarrow);
        StringBuilder tests = new StringBuilder();
        for (String constant : type.constants()) {
            String field = Identifiers.variable(constant);
            JavaField original = fields.get(field);
            if (original != null) {
                text.append(original.javadoc().indent(4) + "        public static final "
                        + names.type(original.variable().type()) + " " + field + " = " + names.exact(field) + ";\n");
                tests.append("value$ == " + field + " ? \"" + constant + "\" : ");
            }
        }
        String javadoc = "        /** The name of the constant that has this value, or null if none has. */\n";
        text.append(
                narrow
                        ? union.nestedMethods(type.lookUp(
                                javadoc, JavaVariable.of("String", ""), "name", constant -> "\"" + constant + "\""))
                        : javadoc + "        public static String name(long value$) { return " + tests + "null; }\n");
        return text + "    }\n";
    }
}
