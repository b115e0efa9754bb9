package dev.nativeports.bind.facade;

import dev.nativeports.bind.api.Identifiers;
import dev.nativeports.bind.rules.Value;
import dev.nativeports.bind.union.JavaVariable;
import dev.nativeports.format.c.CType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * The statements of a helper that works out some {@link Value}s. A number is a {@code Long}. Any value is null if a pointer
 * that it needs is NULL.
 */
final class ValueCode {
    /** More than any library's buffer for a message is documented to need. */
    private static final int BUFFER_BYTES = 2048;

    private final Platform platform;
    private final Function<Value, String> inCaller;
    private final boolean afterEachCall;
    private final Map<Value, String> known = new HashMap<>();
    private final List<JavaVariable> parameters = new ArrayList<>();
    private final List<String> arguments = new ArrayList<>();
    private final List<String> lines = new ArrayList<>();
    private int variables;
    private boolean changesErrno;

    /**
     * @param inCaller gives the expression that the calling method has for its result or an argument
     * @param afterEachCall whether the helper runs after good calls too, and so must be quick
     */
    ValueCode(Platform platform, Function<Value, String> inCaller, boolean afterEachCall) {
        this.afterEachCall = afterEachCall;
        this.platform = platform;
        this.inCaller = inCaller;
    }

    /** Gives the helper a parameter. */
    String take(String type, String name, String argument) {
        parameters.add(JavaVariable.of(type, name));
        arguments.add(argument);
        return name;
    }

    void know(Value value, String variable) {
        known.put(value, variable);
    }

    /** Has the values that were worked out from the code worked out again. */
    void codeHasChanged() {
        known.keySet().removeIf(value -> value.parts().anyMatch(Value.Plain.CODE::equals));
    }

    void add(String line) {
        lines.add(line);
    }

    /** The expression that calls the helper after the program's own call. */
    String call(String purpose, String result) {
        return helper(purpose, result, changesErrno ? platform.keepingErrno(lines) : lines);
    }

    /** The same ahead of that call, when there is no {@code errno} to keep yet. */
    String callBefore() {
        return helper("before", "void", lines);
    }

    private String helper(String purpose, String result, List<String> body) {
        return platform.helpers().method(purpose, result, parameters, body) + "(" + String.join(", ", arguments) + ")";
    }

    /** The variable that has a value. */
    String of(Value value) {
        String variable = known.get(value);
        if (variable == null) {
            variable = workOut(value);
            known.put(value, variable);
        }
        return variable;
    }

    private String workOut(Value value) {
        if (value instanceof Value.Call call) {
            return call(call);
        } else if (value instanceof Value.Field field) {
            String struct = of(field.struct());
            String accessor = Identifiers.accessor(
                    field.member().name(),
                    platform.exact().type(field.type()).taken().type());
            return guarded(
                    field.type(),
                    List.of(struct),
                    platform.cast(field.struct().type(), struct) + "." + accessor + "()");
        } else if (value == Value.Plain.CODE) {
            return declare("Long", "code");
        } else if (value == Value.Plain.ERRNO) {
            return declare("Long", "(long) " + take("int", "errno", "nativeports.Errno.get()"));
        } else if (value == Value.Plain.STATUS_AS_ERRNO) {
            String errno = of(Value.Plain.ERRNO);
            return declare("Long", "code == -1 && " + errno + " != 0 ? " + errno + " : code");
        } else if (value == Value.Plain.ERRNO_TEXT) {
            return declare("String", "Results.errnoText(code)");
        }
        String name = "given" + parameters.size();
        if (isNumber(value.type())) {
            return declare("Long", take("long", name, number(value.type(), inCaller.apply(value))));
        }
        take("Object", name, inCaller.apply(value));
        boolean buffer =
                value.type().pointee() != null && value.type().pointee().isByte();
        return buffer
                ? declare("Object", name + " instanceof byte[] ? " + name + " : Results.pointer(" + name + ")")
                : declare("Pointer", "Results.pointer(" + name + ")");
    }

    private String call(Value.Call call) {
        List<String> needed = new ArrayList<>();
        List<String> passed = new ArrayList<>();
        String written = null;
        for (Value argument : call.arguments()) {
            CType type = call.function().type().parameters().get(passed.size()).type();
            if (argument == Value.Plain.BUFFER) {
                written = declare("byte[]", "new byte[" + BUFFER_BYTES + "]");
                passed.add(written);
            } else if (argument == Value.Plain.TEXT_OUTPUT) {
                written = declare("BytePointer", "new BytePointer((Pointer) null)");
                passed.add(written);
            } else if (argument == Value.Plain.BUFFER_SIZE) {
                passed.add(platform.cast(
                        type,
                        String.valueOf(Math.min(
                                BUFFER_BYTES, platform.exact().type(type).most()))));
            } else if (argument == Value.Plain.UNUSED_OUTPUT) {
                passed.add("new int[] {" + BUFFER_BYTES + "}");
            } else if (argument == Value.Plain.NULL) {
                passed.add("(" + platform.given(type) + ") null");
            } else {
                String variable = of(argument);
                needed.add(variable);
                passed.add(platform.cast(
                        type, type.isInteger() ? variable + ".longValue()" : "Results.pointer(" + variable + ")"));
            }
        }
        Optional<String> further = afterEachCall
                ? platform.exact().directCall(call.function(), ExactClass.Direct.FURTHER, passed)
                : Optional.empty();
        changesErrno |= further.isEmpty();
        String invocation = further.orElseGet(() -> platform.call(call.function(), passed));
        if (written == null && call.type().resolved() != CType.Basic.VOID) {
            return guarded(call.type(), needed, invocation);
        }
        add((needed.isEmpty() ? "" : "if (!(" + anyNull(needed) + ")) ") + invocation + ";");
        return Objects.requireNonNullElse(written, "null");
    }

    private String guarded(CType type, List<String> needed, String expression) {
        String guard = needed.isEmpty() ? "" : anyNull(needed) + " ? null : ";
        return isNumber(type)
                ? declare("Long", guard + "Long.valueOf(" + number(type, expression) + ")")
                : declare("Pointer", guard + expression);
    }

    private String number(CType type, String expression) {
        return type.isInteger()
                ? platform.widened(type, expression)
                : type.resolved() == CType.Basic.BOOL ? expression + " ? 1 : 0" : "(long) " + expression;
    }

    private static boolean isNumber(CType type) {
        return type.resolved() instanceof CType.Basic || type.isInteger();
    }

    private static String anyNull(List<String> variables) {
        return variables.stream().map(variable -> variable + " == null").collect(Collectors.joining(" || "));
    }

    private String declare(String type, String expression) {
        String name = "v" + variables++;
        add(type + " " + name + " = " + expression + ";");
        return name;
    }
}
