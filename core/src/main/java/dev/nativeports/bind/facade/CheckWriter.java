package dev.nativeports.bind.facade;

import dev.nativeports.bind.api.Api;
import dev.nativeports.bind.api.Identifiers;
import dev.nativeports.bind.rules.Check;
import dev.nativeports.bind.rules.CodeNames;
import dev.nativeports.bind.rules.Value;
import dev.nativeports.bind.union.JavaVariable;
import dev.nativeports.format.c.CType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import nativeports.runtime.internal.calls.Results;

/**
 * Writes the statements by which a method throws if its function has failed.
 *
 * @param inCaller gives the method's expression for its result or an argument
 */
record CheckWriter(Platform platform, Api.Callable function, Check check, Function<Value, String> inCaller) {
    /** A method has 65,535 bytes, and a name's case takes 12. */
    private static final int MOST_NAMES = 5000;

    private static final String STATUS = "status$";

    List<String> statements() {
        Value status = check.status();
        if (status instanceof Value.Result || status instanceof Value.Argument) {
            return statements("", inCaller.apply(status), failure(false));
        }
        ValueCode code = new ValueCode(platform, inCaller, true);
        if (status.parts().anyMatch(Value.Plain.CODE::equals)) {
            code.add("long code = "
                    + (platform.analysis().result(function).isInteger()
                            ? code.of(new Value.Result(platform.analysis().result(function)))
                            : "0")
                    + ";");
        }
        code.add("return " + code.of(status) + ";");
        List<String> lines = new ArrayList<>(List.of("Long " + STATUS + " = " + code.call("status", "Long") + ";"));
        lines.addAll(statements(
                STATUS + " == null || ", platform.cast(status.type(), STATUS + ".longValue()"), failure(true)));
        return lines;
    }

    /** The variable that says whether the function has failed in a way that is no exception, if it can. */
    Optional<String> tolerated() {
        return check.exempt().isEmpty() ? Optional.empty() : Optional.of("tolerated$");
    }

    private List<String> statements(String absent, String status, String failure) {
        return Stream.concat(
                        Stream.of("if (" + absent + failed(status) + ") throw " + failure + ";"),
                        tolerated().stream().map(variable -> "boolean " + variable + " = " + tested(status) + ";"))
                .toList();
    }

    /** The statement that comes before the call. */
    Optional<String> before() {
        return check.before().map(value -> {
            ValueCode code = new ValueCode(platform, inCaller, false);
            code.of(value);
            return code.callBefore() + ";";
        });
    }

    /** When it throws, as a sentence. */
    String inWords() {
        String subject = check.status() instanceof Value.Result ? "the result" : "its status";
        String constants =
                check.constants().stream().map(name -> "{@code " + name + "}").collect(Collectors.joining(" or "));
        return "It throws {@link NativeException} "
                + switch (check.test()) {
                    case NOT_AMONG -> "unless " + subject + " is " + constants;
                    case AMONG -> "if " + subject + " is " + constants;
                    case PREDICATE ->
                        "if {@code " + Objects.requireNonNull(check.predicate()).name() + "} says so";
                    case NEGATIVE -> "if " + subject + " is negative";
                    case NONPOSITIVE -> "unless " + subject + " is positive";
                    case ZERO -> "if " + subject + " is 0";
                    case NONZERO -> "unless " + subject + " is 0";
                    case NULL -> "if " + subject + " is NULL";
                    case NONNULL -> "unless " + subject + " is NULL";
                }
                + (check.exempt().isEmpty()
                        ? ""
                        : ", except for {@code " + String.join("} and {@code ", check.exempt()) + "}")
                + ".";
    }

    private String failed(String status) {
        Stream<String> exempt = check.exempt().stream()
                .map(entry -> Check.errnoIn(entry)
                        .map(name -> (entry.startsWith("-") ? status + " != -" : "nativeports.Errno.get() != ")
                                + platform.names().of(Results.class) + ".errno(\"" + name + "\")")
                        .orElseGet(() -> compared(status, List.of(entry), " != ", "")));
        String test = tested(status);
        return Stream.concat(Stream.of(check.exempt().isEmpty() ? test : "(" + test + ")"), exempt)
                .collect(Collectors.joining(" && "));
    }

    private String tested(String status) {
        boolean truth = check.status().type().resolved() == CType.Basic.BOOL;
        String filled = platform.names().of(Results.class) + ".filled(" + status + ")";
        return switch (check.test()) {
            case NOT_AMONG -> compared(status, check.constants(), " != ", " && ");
            case AMONG -> compared(status, check.constants(), " == ", " || ");
            case NEGATIVE -> status + " < 0";
            case NONPOSITIVE -> status + " <= 0";
            case NONZERO -> truth ? status : status + " != 0";
            case ZERO -> truth ? "!" + status : status + " == 0";
            case NULL -> filled + " == null";
            case NONNULL -> filled + " != null";
            case PREDICATE -> {
                Api.Callable predicate = Objects.requireNonNull(check.predicate());
                CType taken = predicate.type().parameters().get(0).type();
                String value =
                        taken.isInteger() ? platform.widened(check.status().type(), status) : status;
                String comparison = predicate.type().result().isInteger() ? " != 0" : "";
                yield platform.furtherCall(predicate, List.of(platform.cast(taken, value)), call -> call + comparison);
            }
        };
    }

    /** Both are compared in the status's width, in which an unsigned constant has the same bits. */
    private String compared(String status, List<String> constants, String operator, String joiner) {
        CType type = check.status().type();
        return constants.stream()
                .map(constant -> {
                    // A dependency's constant stands as its number.
                    Optional<Long> number = Check.isNumber(constant)
                            ? Optional.of(Long.valueOf(constant))
                            : platform.analysis()
                                    .named()
                                    .integer(constant)
                                    .filter(value -> platform.analysis()
                                            .named()
                                            .own(constant)
                                            .isEmpty());
                    String field = number.isPresent()
                            ? number.get() + "L"
                            : platform.names().exact(Identifiers.variable(constant));
                    long most = platform.exact().type(type).most();
                    boolean narrow = most <= 0xFFFFFFFFL
                            && !(Check.isNumber(constant)
                                    && Math.abs(Long.parseLong(constant)) > (most | 0xFF)
                                    && most != Integer.MAX_VALUE);
                    boolean topBit = platform.analysis().api().constants().containsKey(constant)
                            && platform.analysis().measurements().value(constant) instanceof Integer bits
                            && bits < 0
                            && platform.analysis().measurements().wideValue(constant) > 0;
                    String width = "(" + (platform.given(type).equals("long") ? "int" : platform.given(type)) + ") ";
                    return narrow
                            ? width + status + operator + width + field
                            : status + operator + (topBit ? "(" + field + " & 0xFFFFFFFFL)" : field);
                })
                .collect(Collectors.joining(joiner));
    }

    private String failure(boolean hasStatus) {
        ValueCode code = new ValueCode(platform, inCaller, false);
        code.take("String", "function", "\"" + function.name() + "\"");
        if (hasStatus) {
            code.know(check.status(), code.take("Long", "status", STATUS));
        }
        String status = check.status().type().isInteger() ? code.of(check.status()) : null;
        code.add("long code = " + (status == null ? "0" : status + " == null ? 0 : " + status) + ";");
        List<String> codes = check.codes().stream().map(code::of).toList();
        code.add("code = "
                + codes.stream()
                        .map(each -> each + " != null ? " + each + " : ")
                        .collect(Collectors.joining()) + (codes.isEmpty() ? "0;" : "code;"));
        if (check.messages().contains(Value.Plain.ERRNO_TEXT)) {
            code.add("code = Math.abs(code);");
        }
        code.codeHasChanged();
        code.add("String message = null;");
        check.messages().forEach(message -> code.add("message = Results.either(message, " + code.of(message) + ");"));
        check.cleanup().ifPresent(code::of);
        String how = switch (check.test()) {
            case ZERO, NONPOSITIVE -> check.status().type().isInteger() ? "\"it gave 0\"" : "\"it gave false\"";
            case NULL -> "\"it gave NULL\"";
            default -> hasStatus ? "status == null ? \"it gave NULL\" : null" : "null";
        };
        String name = codes.isEmpty()
                ? "null"
                : (hasStatus ? "status == null || " : "")
                        + (check.codes().equals(List.of(check.status())) ? "" : "code == 0 || ")
                        + "!Results.isInt(code) ? null : " + names() + "((int) code)";
        code.add("return Results.failure(function, code, " + name + ", message, " + how + ");");
        return code.call("failure", "NativeException");
    }

    private String names() {
        CodeNames names = check.names();
        return platform.helpers().method("name", names.id(), "String", List.of(JavaVariable.of("int", "code")), () -> {
            Map<Integer, String> cases = new LinkedHashMap<>();
            (names.enums().isEmpty() ? names.constants().stream() : PortEnum.inOrderOfChoice(names.constants()))
                    .limit(MOST_NAMES)
                    .forEach(constant ->
                            cases.putIfAbsent(CodeNames.value(platform.analysis(), constant), "\"" + constant + "\""));
            return PortEnum.choice("code", cases, names.errno() ? "Results.errnoName(code)" : "null");
        });
    }
}
