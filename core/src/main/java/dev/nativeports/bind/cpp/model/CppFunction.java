package dev.nativeports.bind.cpp.model;

import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A function, or a template of one.
 *
 * @param id the same for every declaration of it
 * @param type absent for a template
 * @param symbol present if the headers do not define it, and it is its own class's
 * @param instance present for an instance of a function template
 */
public record CppFunction(
        String id,
        Kind kind,
        Place place,
        Set<Mark> marks,
        @Nullable CppType type,
        String writtenResult,
        List<Parameter> parameters,
        List<Parameter> templateParameters,
        @Nullable String symbol,
        @Nullable Instance instance) {

    /** The reader has the same names. */
    public enum Kind {
        FREE,
        STATIC,
        METHOD,
        CONVERSION,
        CONSTRUCTOR,
        DESTRUCTOR
    }

    /** What its declaration says besides types. */
    public enum Mark {
        VIRTUAL,
        PURE,
        CONST,
        EXPLICIT,
        FINAL,
        DELETED,
        DEFAULTED,
        NOEXCEPT,
        FRIEND,
        FOR_LVALUES,
        FOR_RVALUES
    }

    /**
     * A parameter of a function or of a template.
     *
     * @param written its type as the header has it; empty for a template's parameter that is a type
     * @param declared its whole declaration
     */
    public record Parameter(String name, String written, String declared) {
        public boolean hasDefault() {
            return declared.contains(" = ");
        }

        public boolean isPack() {
            return declared.replaceFirst(" = .*", "").contains("...");
        }
    }

    /**
     * How a template was instantiated.
     *
     * @param template the template's id
     * @param arguments as a call gives them
     * @param named those of the arguments that are in its Java name
     * @param isListed whether the port asks for it, and it is not only tried
     */
    public record Instance(String template, List<String> arguments, List<String> named, boolean isListed) {
        /**
         * What follows the function's name in a call. An operator that is tried deduces its arguments: given ones would go to every
         * other template of that name too, and one that refuses them is an error.
         */
        public String writtenAfter(String name) {
            if (arguments.isEmpty()) {
                return "";
            }
            return !isListed && isOperator(name) ? " <>" : " <" + String.join(", ", arguments) + ">";
        }
    }

    public static boolean isOperator(String name) {
        return name.matches("operator\\W.*");
    }

    /** A member that takes nothing, and that no header of the library declares. */
    public static CppFunction operator(String sign, CppType result, boolean isConst) {
        return new CppFunction(
                sign,
                Kind.METHOD,
                new Place("operator" + sign, List.of(), null, 0, Place.Access.PUBLIC),
                isConst ? Set.of(Mark.CONST) : Set.of(),
                new CppType(CppType.Kind.FUNCTION, "", false, -1, List.of(result), false, null),
                "",
                List.of(),
                List.of(),
                null,
                null);
    }

    public String name() {
        return place.name();
    }

    public boolean is(Mark mark) {
        return marks.contains(mark);
    }

    public boolean isTemplate() {
        return type == null;
    }

    public CppType signature() {
        return Objects.requireNonNull(type);
    }

    public CppType result() {
        return signature().part();
    }

    public List<CppType> parameterTypes() {
        return signature().parts().subList(1, signature().parts().size());
    }

    /** The parameter that an argument is for. A pack has many. */
    public Parameter declared(int index) {
        return parameters.isEmpty()
                ? new Parameter("", "", "")
                : parameters.get(Math.min(index, parameters.size() - 1));
    }

    /** How many arguments a call needs. */
    public int required() {
        int count = parameterTypes().size();
        while (count > 0
                && count <= parameters.size()
                && parameters.get(count - 1).hasDefault()) {
            count--;
        }
        return count;
    }

    /** What an overriding function has in common with it. */
    public String overridingKey() {
        return name() + parameterList() + (is(Mark.FOR_RVALUES) ? " &&" : "");
    }

    public String parameterList() {
        List<String> types = isTemplate()
                ? parameters.stream().map(Parameter::written).toList()
                : parameterTypes().stream().map(CppType::shown).toList();
        return types.stream().collect(Collectors.joining(", ", "(", is(Mark.CONST) ? ") const" : ")"));
    }

    public CppFunction with(Place other) {
        return new CppFunction(
                id, kind, other, marks, type, writtenResult, parameters, templateParameters, symbol, instance);
    }

    public CppFunction giving(CppType result) {
        return new CppFunction(
                id,
                kind,
                place,
                marks,
                signature().giving(result),
                writtenResult,
                parameters,
                templateParameters,
                symbol,
                instance);
    }

    public CppFunction asFriend() {
        Set<Mark> all = EnumSet.of(Mark.FRIEND);
        all.addAll(marks);
        return new CppFunction(
                id, kind, place, all, type, writtenResult, parameters, templateParameters, null, instance);
    }

    public CppFunction withId(String other) {
        return new CppFunction(
                other, kind, place, marks, type, writtenResult, parameters, templateParameters, symbol, instance);
    }

    public CppFunction as(Instance made, Place template) {
        return new CppFunction(id, kind, template, marks, type, writtenResult, parameters, List.of(), null, made);
    }
}
