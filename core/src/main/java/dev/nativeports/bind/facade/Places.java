package dev.nativeports.bind.facade;

import dev.nativeports.bind.rules.FunctionRules;
import dev.nativeports.bind.rules.Outputs;
import dev.nativeports.bind.rules.Release;
import dev.nativeports.bind.union.JavaVariable;
import dev.nativeports.format.c.Aggregate;
import dev.nativeports.format.c.CType;

/** What one overload has for its function's result and parameters. A place is a parameter's index or {@link Outputs#RESULT}. */
record Places(Platform platform, FunctionRules rules, Arguments arguments) {
    /** The variable for the function's result. */
    static final String RESULT = "result$";

    /** A result or an output as the exact class gives it. */
    String raw(int place) {
        return place == Outputs.RESULT ? RESULT : arguments.value(place);
    }

    CType type(int place) {
        return place == Outputs.RESULT
                ? platform.analysis().result(rules.function())
                : Outputs.written(parameter(place));
    }

    CType parameter(int index) {
        return rules.function().type().parameters().get(index).type();
    }

    String label(int place) {
        return place == Outputs.RESULT ? "result" : arguments.label(place);
    }

    JavaVariable javaType(int place) {
        CType type = type(place);
        if (isCopied(place)) {
            return JavaVariable.of(rules.texts().contains(place) ? "String" : "byte[]", "");
        } else if (place != Outputs.RESULT && parameter(place).pointee() instanceof Aggregate) {
            type = type.declaredPointee().orElseThrow();
        } else if (Outputs.arrayLength(type) > 0) {
            return JavaVariable.of(String.valueOf(platform.exact().type(type).shortcut()), "");
        }
        JavaVariable exact =
                platform.names().variable(platform.exact().type(type).given(), "");
        return platform.javaEnum(type).map(name -> JavaVariable.of(name, "")).orElse(exact);
    }

    boolean closes(int place) {
        Release release = rules.releases().get(place);
        return release != null && release.kind() != Release.Kind.AT_ONCE;
    }

    boolean isCopied(int place) {
        return rules.texts().contains(place) || rules.lengths().copied().containsKey(place);
    }
}
