package dev.nativeports.bind.cpp.plan;

import dev.nativeports.bind.cpp.map.Counts;
import dev.nativeports.bind.cpp.model.CppFunction;
import dev.nativeports.bind.cpp.model.CppType;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * Something that C++ can do, and that is to be a Java method: a call, or reading or setting a variable.
 *
 * @param name the Java name that it gets unless that is taken
 * @param required how many parameters have no default
 * @param call from the arguments to the C++ expression, in which {@code self} is the receiver
 * @param prelude what that expression needs declared
 * @param virtual the virtual function that it calls, if any
 */
record Operation(
        Outcome outcome,
        String javadoc,
        String name,
        Role role,
        Set<Flag> flags,
        List<Parameter> parameters,
        int required,
        CppType result,
        Function<List<String>, String> call,
        String prelude,
        Optional<CppFunction> virtual,
        List<String> templateArguments) {

    Operation(
            Outcome outcome,
            String javadoc,
            String name,
            Role role,
            Set<Flag> flags,
            List<Parameter> parameters,
            int required,
            CppType result,
            Function<List<String>, String> call) {
        this(outcome, javadoc, name, role, flags, parameters, required, result, call, "", Optional.empty(), List.of());
    }

    /** What it is in Java. */
    enum Role {
        CONSTRUCTOR,
        METHOD,
        STATIC
    }

    /** What else there is to know. */
    enum Flag {
        CONST,
        NOEXCEPT,
        PROTECTED,
        /** It is a private pure virtual function, which Java can only override. */
        UNCALLABLE,
        /** It is an instance that no one has asked for, and gives way to any other method. */
        TRIED,
        /** It is an operator or an accessor, and gives way to a function of its name. */
        SECONDARY,
        /** It is for rvalues, or takes one where a twin takes a const reference. */
        LAST_RESORT,
        /** Its last argument takes the place of a value that the receiver has. */
        ASSIGNS,
        /** It is a function of the global namespace. */
        GLOBAL,
        /** It is a constructor as a static method. */
        FACTORY,
        /** Its result is a member or a base. */
        GIVES_PART
    }

    /** {@code written} is its type as the header has it. */
    record Parameter(String name, CppType type, String written) {
        Parameter(String name, CppType type) {
            this(name, type, "");
        }

        boolean startsRange(Parameter next) {
            return Counts.isRange(type, name, next.type, next.name);
        }
    }

    boolean is(Flag flag) {
        return flags.contains(flag);
    }

    /** A further way to call it, which no subclass overrides. */
    Operation taking(List<Parameter> others) {
        return taking(others, required, arguments -> arguments);
    }

    /** The same, where {@code expanded} makes the function's arguments of the new ones. */
    Operation taking(List<Parameter> others, int needed, UnaryOperator<List<String>> expanded) {
        return new Operation(
                outcome,
                javadoc,
                name,
                role,
                flags,
                others,
                needed,
                result,
                call.compose(expanded),
                prelude,
                Optional.empty(),
                templateArguments);
    }

    Operation giving(CppType other, Function<List<String>, String> otherCall) {
        return new Operation(
                outcome,
                javadoc,
                name,
                role,
                flags,
                parameters,
                required,
                other,
                otherCall,
                prelude,
                virtual,
                templateArguments);
    }

    /** A constructor as a static method. */
    Operation asFactory() {
        Set<Flag> all = EnumSet.of(Flag.FACTORY);
        all.addAll(flags);
        return new Operation(
                outcome,
                javadoc,
                "create",
                Role.STATIC,
                all,
                parameters,
                required,
                result,
                call,
                prelude,
                virtual,
                templateArguments);
    }
}
