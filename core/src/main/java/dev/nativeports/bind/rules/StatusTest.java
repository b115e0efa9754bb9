package dev.nativeports.bind.rules;

import dev.nativeports.api.Nearest;
import dev.nativeports.bind.api.Api;
import dev.nativeports.bind.api.InterfaceAnalysis;
import dev.nativeports.bind.api.RuleText;
import dev.nativeports.format.c.CType;
import dev.nativeports.format.c.Enumeration;
import dev.nativeports.format.json.JsonString;
import dev.nativeports.format.json.JsonValue;
import dev.nativeports.port.portfile.ErrorRule;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import nativeports.Errno;
import org.jspecify.annotations.Nullable;

/** An error rule's {@code ok} or {@code fails}, with the constants and the function that the headers have for it. */
record StatusTest(Check.Test test, List<String> constants, Api.@Nullable Callable predicate) {
    static StatusTest of(InterfaceAnalysis analysis, ErrorRule rule) {
        JsonValue fails = rule.fails();
        if (fails == null || fails.isArray()) {
            List<JsonValue> names = fails == null ? rule.ok() : fails.items();
            List<String> constants = names.stream()
                    .flatMap(name -> constant(analysis, name).stream())
                    .toList();
            if (constants.isEmpty()) {
                throw names.get(0)
                        .error("the headers have none of these constants")
                        .hint("write one that every version has");
            }
            return new StatusTest(fails == null ? Check.Test.NOT_AMONG : Check.Test.AMONG, constants, null);
        } else if (!fails.string().endsWith("()")) {
            return new StatusTest(Check.Test.valueOf(fails.string().toUpperCase(Locale.ROOT)), List.of(), null);
        }
        String name = fails.string().replace("()", "");
        Api.Callable predicate = analysis.named().function(name).orElse(null);
        if (predicate == null) {
            throw fails.error("no function " + name + " is bound").hint("a macro needs a prototype in bindings.macros");
        }
        CType result = predicate.type().result();
        if (predicate.type().parameters().size() != 1
                || !(result.isInteger() || result.resolved() == CType.Basic.BOOL)) {
            throw RuleText.contradiction(fails, name + " does not test one value", predicate)
                    .hint("write a function that takes the status, and gives true for a failure");
        }
        return new StatusTest(Check.Test.PREDICATE, List.of(), predicate);
    }

    /** The entries of {@code ok} that stand beside {@code fails}. */
    static List<String> exempt(InterfaceAnalysis analysis, ErrorRule rule, CType status) throws Misfit {
        List<String> entries = new ArrayList<>();
        for (JsonValue entry : rule.fails() == null ? List.<JsonValue>of() : rule.ok()) {
            Optional<String> errno = Check.errnoIn(RuleText.text(entry));
            if (errno.isPresent()
                    && Stream.of(Errno.class.getFields())
                            .noneMatch(field -> field.getName().equals(errno.get()))) {
                throw entry.error("errno has no value " + errno.get()).hint("write one such as EAGAIN");
            } else if (!status.isInteger() && !RuleText.text(entry).startsWith("errno")) {
                throw new Misfit(
                        "a status of the type " + status.declare("") + " cannot be " + RuleText.text(entry),
                        "remove it from ok");
            }
            (errno.isPresent() ? Optional.of(entry.string()) : constant(analysis, entry)).ifPresent(entries::add);
        }
        return entries;
    }

    /** Refuses a status that cannot be tested so. Unless it is {@code meant}, that includes an enum of another subject. */
    void require(InterfaceAnalysis analysis, Api.Callable function, Value status, boolean meant) throws Misfit {
        CType type = status.type();
        boolean truth = type.resolved() == CType.Basic.BOOL;
        boolean number = type.isInteger() && (meant || isStatus(type));
        boolean pointer = type.pointee() != null
                && !(type.pointee() instanceof CType.Function)
                && (status instanceof Value.Result || status instanceof Value.Argument);
        boolean fits = switch (test) {
            case NOT_AMONG, AMONG -> number;
            case NEGATIVE, NONPOSITIVE -> number && isSigned(analysis, type);
            case NONZERO -> number || (truth && meant && status instanceof Value.Result);
            case ZERO -> number || (truth && status instanceof Value.Result);
            case NULL, NONNULL -> pointer;
            case PREDICATE -> {
                CType taken = Objects.requireNonNull(predicate)
                        .type()
                        .parameters()
                        .get(0)
                        .type();
                yield taken.isInteger()
                        ? number && (meant || taken.resolved().equals(type.resolved()))
                        : pointer
                                && (taken.pointee() == CType.Basic.VOID
                                        || Objects.equals(taken.pointee(), type.pointee()));
            }
        };
        if (!fits
                && !type.isInteger()
                && type.resolved() instanceof CType.Basic basic
                && basic != CType.Basic.VOID
                && !truth) {
            throw new Misfit(
                    "the status of " + function.name() + " is a " + type.declare("")
                            + ", and only integers and pointers are tested",
                    "remove the function from the rule");
        } else if (!fits) {
            String failure = switch (test) {
                case NOT_AMONG, AMONG -> "compared with " + constants.get(0);
                case PREDICATE ->
                    "given to " + Objects.requireNonNull(predicate).name();
                default -> test.name().toLowerCase(Locale.ROOT);
            };
            throw new Misfit(
                    "the status of " + function.name() + " has the type " + type.declare("") + ", which cannot be "
                            + failure,
                    "write another test, or remove the function from the rule");
        }
    }

    private boolean isStatus(CType type) {
        if (!(type.resolved() instanceof Enumeration enumeration)) {
            return type.resolved() != CType.Basic.CHAR;
        }
        return constants.stream().allMatch(Check::isNumber)
                ? CodeNames.isStatus(enumeration)
                : enumeration.constants().stream().anyMatch(each -> constants.contains(each.name()));
    }

    /** MSVC makes every enum signed, so its constants decide. */
    private static boolean isSigned(InterfaceAnalysis analysis, CType type) {
        return type.resolved() instanceof Enumeration enumeration
                ? enumeration.constants().stream()
                        .anyMatch(each -> analysis.named().integer(each.name()).orElse(0L) < 0)
                : !((CType.Basic) type.resolved()).name().startsWith("UNSIGNED");
    }

    private static Optional<String> constant(InterfaceAnalysis analysis, JsonValue written) {
        if (!written.isString()) {
            return Optional.of(RuleText.text(written));
        }
        JsonString entry = new JsonString(written);
        String name = entry.text().replace("?", "");
        Api.Value variable = analysis.api().values().get(name);
        if (analysis.named().integer(name).isPresent()
                || (variable != null && variable.fixed() && variable.type().isInteger())) {
            return Optional.of(name);
        } else if (Expression.isOptional(entry)) {
            return Optional.empty();
        }
        throw entry.value()
                .error("the headers have no integer constant " + name)
                .hint(Nearest.hint(name, analysis.api().constants().keySet()).orElse(ErrorRules.OR_OPTIONAL));
    }
}
