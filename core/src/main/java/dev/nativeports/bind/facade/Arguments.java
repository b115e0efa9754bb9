package dev.nativeports.bind.facade;

import dev.nativeports.bind.api.Api;
import dev.nativeports.bind.rules.FunctionRules;
import dev.nativeports.bind.rules.Outputs;
import dev.nativeports.bind.rules.Release;
import dev.nativeports.bind.rules.Role;
import dev.nativeports.bind.union.JavaVariable;
import dev.nativeports.format.c.CType;
import dev.nativeports.format.c.Nullness;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import nativeports.runtime.internal.calls.ArgumentChecks;
import nativeports.runtime.internal.calls.Lengths;
import nativeports.runtime.internal.calls.Ownership;

/** What one overload of an {@code Api} method takes, and what it passes to the exact class. */
final class Arguments {
    /** The size of the buffer that a function writes its own message to. */
    private static final int MESSAGE_BYTES = 512;

    private final Platform platform;
    private final FunctionRules rules;
    private final Api.Callable function;
    private final List<String> names;
    private final List<JavaVariable> parameters = new ArrayList<>();
    private final List<String> preparations = new ArrayList<>();
    private final Map<Integer, Cell> cells = new TreeMap<>();
    private final Map<Integer, String> passed = new TreeMap<>();

    Arguments(Platform platform, FunctionRules rules, Overloads.Signature signature) {
        this.platform = platform;
        this.rules = rules;
        function = rules.function();
        names = platform.exact().parameterNames(function).stream()
                .map(platform.names()::parameter)
                .toList();
        signature.types().forEach(this::take);
        for (int i = 0; i < names.size(); i++) {
            supply(i);
        }
        if (function.type().variadic()) {
            String rest = names.contains("args") ? "args$" : "args";
            parameters.add(JavaVariable.of("Object...", rest));
            passed.put(names.size(), rest);
        }
        if (cells.values().stream()
                .flatMap(cell -> cell.family().stream())
                .anyMatch(signature.asPointers()::contains)) {
            platform.exact().allowAnyMix(function);
        }
    }

    List<JavaVariable> parameters() {
        return parameters;
    }

    /** The statements that check and measure the arguments. */
    List<String> preparations() {
        return preparations;
    }

    Map<Integer, Cell> cells() {
        return cells;
    }

    /** The expression for each of C's parameters. */
    List<String> passed() {
        return List.copyOf(passed.values());
    }

    /** The name that the header gives a parameter, or else the one that the exact class does. */
    String label(int index) {
        return function.type().parameters().get(index).name().isEmpty()
                ? "arg" + index
                : names.get(index).replace("$", "");
    }

    /** What a parameter has after the call. */
    String value(int index) {
        Cell cell = cells.get(index);
        return cell != null ? cell.value() : Objects.requireNonNull(passed.get(index));
    }

    private void take(int index, JavaVariable type) {
        String name = names.get(index);
        CType declared = declared(index);
        boolean isEnum = platform.javaEnum(declared).isPresent();
        Nullness nullness =
                isEnum ? Nullness.NON_NULL : Nullness.ofParameter(function.type(), function.attributes(), index);
        parameters.add(new JavaVariable(type.type(), name, type.unsigned(), annotation(nullness)));
        if (nullness == Nullness.NON_NULL && !isEnum) {
            preparations.add(
                    platform.names().of(ArgumentChecks.class) + ".present(" + name + ", " + subject(index) + ");");
        }
        if (rules.consumed().parameters().contains(index) && !(declared.pointee() instanceof CType.Pointer)) {
            preparations.add(
                    platform.names().of(Ownership.class) + ".requireForeign(" + name + ", " + subject(index) + ");");
        }
        boolean encoded = rules.lengths().measured().containsKey(index)
                && List.of("String", "Object").contains(type.type())
                && declared.declaredPointee()
                        .filter(target ->
                                target.isConst() && (target.isByte() || target.resolved() == CType.Basic.VOID))
                        .isPresent();
        if (encoded) {
            preparations.add("Object bytes$" + index + " = " + lengths() + ".encoded(" + name + ");");
        }
        passed.put(index, isEnum ? platform.cast(declared, name + ".value()") : encoded ? "bytes$" + index : name);
    }

    static String annotation(Nullness nullness) {
        return nullness == Nullness.NON_NULL ? "@NonNull " : nullness == Nullness.NULLABLE ? "@Nullable " : "";
    }

    private void supply(int index) {
        CType declared = declared(index);
        switch (rules.roles().get(index)) {
            case GIVEN -> {}
            case LENGTH ->
                passed.put(
                        index, platform.cast(declared, length(index, declared).orElseThrow()));
            case WRITTEN -> {
                Release release = rules.releases().get(index);
                Integer capacity = rules.buffers().get(index);
                Cell cell = capacity != null
                        ? Cell.ofBytes("out$" + index, capacity)
                        : Cell.of(
                                platform,
                                declared,
                                index,
                                length(index, Outputs.written(declared)),
                                release != null && release.kind() == Release.Kind.ON_CLOSE);
                cells.put(index, cell);
                passed.put(index, cell.variable());
            }
            case MESSAGE_BUFFER -> {
                Cell cell = Cell.ofBytes("message$" + index, MESSAGE_BYTES);
                cells.put(index, cell);
                passed.put(index, cell.variable());
            }
            case MESSAGE_BUFFER_SIZE ->
                passed.put(
                        index,
                        platform.cast(
                                declared,
                                String.valueOf(Math.min(
                                        MESSAGE_BYTES,
                                        platform.exact().type(declared).most()))));
        }
    }

    /** The variable with the length that a parameter gets, if it is any buffer's. */
    private Optional<String> length(int index, CType type) {
        List<Integer> buffers = rules.lengths().measured().entrySet().stream()
                .filter(pair -> pair.getValue() == index && rules.roles().get(pair.getKey()) == Role.GIVEN)
                .map(Map.Entry::getKey)
                .toList();
        if (buffers.isEmpty()) {
            return rules.lengths().measured().entrySet().stream()
                    .filter(pair -> pair.getValue() == index)
                    .map(pair -> String.valueOf(Math.min(
                            rules.buffers().getOrDefault(pair.getKey(), 0),
                            platform.exact().type(type).most())))
                    .findFirst();
        }
        String subject = "\"" + buffers.stream().map(this::label).collect(Collectors.joining(" and ")) + " of "
                + function.name() + "\"";
        String length = buffers.size() == 1
                ? measure(buffers.get(0))
                : buffers.stream()
                        .map(buffer -> passed.get(buffer) + " == null ? -1 : " + measure(buffer))
                        .reduce((one, other) -> lengths() + ".shared(" + one + ", " + other + ", " + subject + ")")
                        .orElseThrow();
        long most = platform.exact().type(type).most();
        preparations.add("long length$" + index + " = "
                + (most == Long.MAX_VALUE && buffers.size() == 1
                        ? length
                        : lengths() + ".within(" + length + ", " + most + "L, " + subject + ")")
                + ";");
        return Optional.of("length$" + index);
    }

    private String measure(int buffer) {
        CType element = Objects.requireNonNull(declared(buffer).pointee());
        String unit = element instanceof CType.Pointer ? "" : (element.isByte() || element == CType.Basic.VOID) + ", ";
        return lengths() + (unit.isEmpty() ? ".ofPointers(" : ".of(") + passed.get(buffer) + ", " + unit
                + subject(buffer) + ")";
    }

    private String subject(int index) {
        boolean unnamed = function.type().parameters().get(index).name().isEmpty();
        return "\"" + (unnamed ? "argument " + (index + 1) : label(index)) + " of " + function.name() + "\"";
    }

    private String lengths() {
        return platform.names().of(Lengths.class);
    }

    private CType declared(int index) {
        return function.type().parameters().get(index).type();
    }
}
