package dev.nativeports.bind.emit;

import dev.nativeports.bind.api.Api;
import dev.nativeports.bind.api.Identifiers;
import dev.nativeports.bind.api.KeptRules;
import dev.nativeports.bind.api.ShippedRuntime;
import dev.nativeports.bind.emit.CallBody.Taken;
import dev.nativeports.port.portfile.KeptParameters;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import nativeports.runtime.internal.calls.ArgumentChecks;

/** Writes the statements by which an overload refuses a temporary copy for a parameter that C keeps. */
final class KeptChecks {
    private KeptChecks() {}

    /** {@code rest} is the overload's name for a variadic function's further arguments. */
    static List<String> of(WriterContext context, List<KeptRules.Kept> rules, List<Taken> taken, String rest) {
        List<String> statements = new ArrayList<>();
        for (KeptRules.Kept kept : rules) {
            String condition =
                    kept.decider() < 0 ? "" : "if (" + condition(context, kept, taken.get(kept.decider())) + ") ";
            for (int index : kept.parameters()) {
                Taken each = index < taken.size() ? taken.get(index) : null;
                if (each == null || each.lending() != null) {
                    String what = kept.function() + " keeps "
                            + (each == null ? "its further arguments" : label(taken, index))
                            + (kept.decider() < 0 ? "" : " " + inWords(kept.rule(), label(taken, kept.decider())));
                    statements.add(condition + ShippedRuntime.nameOf(ArgumentChecks.class) + ".kept("
                            + (each == null ? rest : each.variable().name()) + ", "
                            + (each != null && each.type().name().startsWith("PointerPointer")) + ", "
                            + JavaText.literal(what) + ");");
                }
            }
        }
        return statements;
    }

    /** A constant that this version of the library lacks is no value that a program can pass. */
    private static String condition(WriterContext context, KeptRules.Kept kept, Taken decider) {
        Api api = context.analysis().api();
        KeptParameters rule = kept.rule();
        boolean flags = !rule.has().isEmpty() || !rule.lacks().isEmpty();
        String name = decider.variable().name();
        String any = constants(rule)
                .filter(constant ->
                        api.constants().containsKey(constant) || api.values().containsKey(constant))
                .map(constant -> context.className() + "." + Identifiers.variable(constant))
                .map(constant -> !decider.type().isNumber()
                        ? "Marshal.address(" + name + ") == Marshal.address(" + constant + ")"
                        : flags ? "(" + name + " & " + constant + ") != 0" : name + " == " + constant)
                .collect(Collectors.joining(" || "));
        return (rule.is().isEmpty() && rule.has().isEmpty() ? "!(" : "(") + (any.isEmpty() ? "false" : any) + ")";
    }

    /** A parameter with no name in the header is counted from 1, as in the portfile. */
    static String label(List<Taken> taken, int index) {
        String name = taken.get(index).variable().name();
        return name.equals("arg" + index) ? "argument " + (index + 1) : name;
    }

    private static String inWords(KeptParameters rule, String name) {
        if (!rule.is().isEmpty() || !rule.has().isEmpty()) {
            return "for this value of " + name;
        }
        return "unless " + name + (rule.lacks().isEmpty() ? " is " : " has ")
                + constants(rule).collect(Collectors.joining(" or "));
    }

    private static Stream<String> constants(KeptParameters rule) {
        return Stream.of(rule.is(), rule.isNot(), rule.has(), rule.lacks()).flatMap(List::stream);
    }
}
