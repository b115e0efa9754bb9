package dev.nativeports.bind.facade;

import dev.nativeports.bind.api.Api;
import dev.nativeports.bind.api.Identifiers;
import dev.nativeports.bind.api.InterfaceAnalysis;
import dev.nativeports.bind.union.JavaVariable;
import dev.nativeports.format.c.CType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import nativeports.runtime.internal.calls.Results;

/** What the writers of one platform's {@code Api} methods share. */
record Platform(ExactClass exact, FacadeNames names, JavaEnums enums, ResultClasses resultClasses, Helpers helpers) {
    InterfaceAnalysis analysis() {
        return exact.analysis();
    }

    /** The Java type that the exact class gives for a C type. */
    String given(CType type) {
        return names.type(exact.type(type).given().type());
    }

    /** An enum of 64 bits stays a number. */
    Optional<String> javaEnum(CType type) {
        return enums.of(type).filter(name -> !given(type).equals("long"));
    }

    /** The expression that calls a function of the exact class. */
    String call(Api.Callable function, List<String> arguments) {
        boolean variable = analysis().api().values().containsKey(function.name());
        String method = Identifiers.method(function.name());
        return analysis()
                        .named()
                        .dependencyOf(function.name())
                        .map(owner -> owner + "." + method)
                        .orElseGet(() -> names.exact(method))
                + (variable ? "().call(" : "(") + String.join(", ", arguments) + ")";
    }

    /**
     * An expression that calls a function, and leaves {@code Errno} as the program's own call did.
     *
     * @param use makes a {@code long} or a {@code boolean} of the call
     */
    String furtherCall(Api.Callable function, List<String> arguments, UnaryOperator<String> use) {
        String results = names.of(Results.class);
        return exact.directCall(function, ExactClass.Direct.FURTHER, arguments)
                .map(use)
                .orElseGet(() -> results + ".restore(" + results + ".errorCodes(), "
                        + use.apply(call(function, arguments)) + ")");
    }

    /** Statements that leave {@code Errno} so, whatever they call. */
    List<String> keepingErrno(List<String> statements) {
        String results = names.of(Results.class);
        List<String> lines = new ArrayList<>(List.of("long codes$ = " + results + ".errorCodes();"));
        lines.addAll(block("try {", statements, List.of("} finally { " + results + ".restore(codes$); }")));
        return lines;
    }

    /** Indented lines between their start and their ends. */
    static List<String> block(String start, List<String> lines, List<String> ends) {
        return Stream.of(Stream.of(start), lines.stream().map(line -> "    " + line), ends.stream())
                .flatMap(Function.identity())
                .toList();
    }

    /** The argument for a parameter of this type, from a {@code long} or any pointer. */
    String cast(CType type, String value) {
        return type.isInteger() ? "(" + given(type) + ") " + value : "new " + given(type) + "(" + value + ")";
    }

    /** An integer as a {@code long} with the value that it has in C. */
    String widened(CType type, String value) {
        return exact.type(type).given().widen(value, JavaVariable.of("long", ""));
    }
}
