package dev.nativeports.bind.rules;

import dev.nativeports.api.Nearest;
import dev.nativeports.bind.api.Api;
import dev.nativeports.bind.api.HandleCatalog;
import dev.nativeports.bind.api.InterfaceAnalysis;
import dev.nativeports.bind.api.Member;
import dev.nativeports.bind.api.RuleText;
import dev.nativeports.format.c.Aggregate;
import dev.nativeports.format.c.CType;
import dev.nativeports.format.c.TranslationUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Resolves the {@link Expression}s of an error rule for one function. Another function's arguments are found by their types. */
final class ValueFinder {
    private final InterfaceAnalysis analysis;
    private final Api.Callable function;
    private final List<Integer> outputs;

    /** The pointers that the call has had or given. */
    private final List<Value> available = new ArrayList<>();

    private final Map<Integer, Role> hidden = new TreeMap<>();

    /** A {@code void *} takes it, as the function that frees a message does. */
    private final List<Value> toFree = new ArrayList<>();

    /** The arguments that are {@code gone} by the time that the status is read describe nothing. */
    ValueFinder(InterfaceAnalysis analysis, Api.Callable function, List<Integer> outputs, Set<Integer> gone) {
        this.analysis = analysis;
        this.function = function;
        this.outputs = outputs;
        available.add(new Value.Result(analysis.result(function)));
        List<CType.Parameter> parameters = function.type().parameters();
        for (int i = 0; i < parameters.size(); i++) {
            if (gone.contains(i)) {
                continue;
            }
            CType type = parameters.get(i).type();
            available.add(new Value.Argument(i, outputs.contains(i) ? Outputs.written(type) : type));
        }
    }

    Map<Integer, Role> hidden() {
        return hidden;
    }

    /** The value, which must be {@code wanted}. The parameters that it is read from are hidden from then on. */
    Value find(Expression expression, Predicate<CType> wanted, String inWords) throws Misfit {
        Map<Integer, Role> written = new HashMap<>();
        Value value = resolve(expression, written);
        if (!wanted.test(value.type())) {
            throw new Misfit(
                    String.join(
                                    "->",
                                    Stream.concat(Stream.of(expression.name()), expression.members().stream())
                                            .toList())
                            + " gives " + value.type().declare("") + ", and not " + inWords,
                    "write what gives " + inWords);
        }
        hidden.putAll(written);
        value.parts()
                .filter(part ->
                        part instanceof Value.Argument argument && written.get(argument.index()) == Role.WRITTEN)
                .forEach(this::offer);
        return value;
    }

    /** Makes an error's own object the first choice for the functions that describe and free it. */
    void offer(Value error) {
        if (error.type().pointee() != null) {
            available.add(0, error);
            toFree.add(error);
        }
    }

    static boolean isHandle(CType type) {
        return type.pointee() instanceof Aggregate || type.pointee() == CType.Basic.VOID;
    }

    /** The parameter of a function that has the same struct or handle as another function's. */
    static OptionalInt argumentFor(InterfaceAnalysis analysis, Api.Callable function, CType wanted) {
        List<CType.Parameter> all = function.type().parameters();
        ValueFinder finder = new ValueFinder(analysis, function, List.of(), Set.of());
        return IntStream.range(0, all.size())
                .filter(i -> isHandle(wanted) && finder.takes(wanted, all.get(i).type(), false))
                .findFirst();
    }

    static boolean isText(CType type) {
        CType target = type.pointee();
        return target != null && target.isByte();
    }

    private Value resolve(Expression expression, Map<Integer, Role> written) throws Misfit {
        Value value = start(expression, written);
        for (String name : expression.members()) {
            CType type = value.type();
            Member member = Stream.ofNullable(struct(type))
                    .flatMap(struct -> Member.of(struct, true).stream())
                    .filter(each -> each.name().equals(name))
                    .findFirst()
                    .orElseThrow(() -> new Misfit(
                            type.declare("") + " has no member " + name, "write one that the headers declare"));
            value = new Value.Field(value, member);
        }
        return value;
    }

    private Value start(Expression expression, Map<Integer, Role> written) throws Misfit {
        String name = expression.name();
        int index = RuleText.parameter(name, function.type());
        Api.Callable other = analysis.named().function(name).orElse(null);
        TranslationUnit unit = analysis.scope().unit();
        CType named = unit.typedefs().containsKey(name)
                ? unit.typedefs().get(name)
                : unit.tags().get(name);
        if (name.equals("NULL")) {
            return Value.Plain.NULL;
        } else if (name.equals("return")) {
            return new Value.Result(analysis.result(function));
        } else if (index != RuleText.NONE && expression.arguments().isEmpty()) {
            return parameter(index, written);
        } else if (other != null) {
            List<Value> given = new ArrayList<>();
            for (Expression argument : expression.arguments()) {
                given.add(resolve(argument, written));
            }
            return call(other, given);
        } else if (named != null && !expression.members().isEmpty()) {
            return available.stream()
                    .filter(value -> struct(named) != null && Objects.equals(struct(value.type()), struct(named)))
                    .findFirst()
                    .orElseThrow(() -> lacks(name, "the member"));
        }
        throw new Misfit(
                "the headers have no function " + name + ", and " + function.name() + " has no such parameter",
                Nearest.hint(name, analysis.api().callables().keySet())
                        .orElse(
                                "write a name that the headers declare, or put ? behind one that only some versions have"));
    }

    private Value parameter(int index, Map<Integer, Role> written) throws Misfit {
        List<CType.Parameter> all = function.type().parameters();
        CType type = all.get(index).type();
        if (isBuffer(function.type(), index)
                && index + 1 < all.size()
                && all.get(index + 1).type().isInteger()) {
            written.put(index, Role.MESSAGE_BUFFER);
            written.put(index + 1, Role.MESSAGE_BUFFER_SIZE);
            return new Value.Argument(index, type);
        }
        Optional<Value> given = available.stream()
                .filter(value -> value instanceof Value.Argument argument && argument.index() == index)
                .findFirst();
        if (given.isPresent() && isHandle(type)) {
            if (outputs.contains(index)) {
                written.put(index, Role.WRITTEN);
            }
            return given.get();
        }
        Outputs.require(analysis, function, index);
        written.put(index, Role.WRITTEN);
        return new Value.Argument(index, Outputs.written(type));
    }

    private Value call(Api.Callable other, List<Value> given) throws Misfit {
        List<Value> arguments = new ArrayList<>();
        List<Value> left = new ArrayList<>(given);
        for (CType.Parameter parameter : other.type().parameters()) {
            CType type = parameter.type();
            boolean afterBuffer = !arguments.isEmpty() && arguments.get(arguments.size() - 1) == Value.Plain.BUFFER;
            Optional<Value> stated = left.stream()
                    .filter(value -> type.isInteger()
                            ? value.type().isInteger() && !afterBuffer
                            : value == Value.Plain.NULL || takes(type, value.type(), true))
                    .findFirst();
            stated.ifPresent(left::remove);
            arguments.add(stated.isPresent() ? stated.get() : implied(other, arguments.size(), afterBuffer));
        }
        if (!left.isEmpty()) {
            throw new Misfit(
                    other.name() + " has no parameter for " + left.get(0).type().declare(""),
                    "it is " + other.type().declare(other.name()));
        }
        boolean writes = arguments.contains(Value.Plain.BUFFER) || arguments.contains(Value.Plain.TEXT_OUTPUT);
        return new Value.Call(other, arguments, writes ? Value.TEXT : analysis.result(other));
    }

    private Value implied(Api.Callable other, int index, boolean afterBuffer) throws Misfit {
        CType type = other.type().parameters().get(index).type();
        CType target = type.pointee();
        Optional<Value> own =
                toFree.stream().filter(value -> takes(type, value.type(), true)).findFirst();
        if (type.isInteger()) {
            return afterBuffer ? Value.Plain.BUFFER_SIZE : Value.Plain.CODE;
        } else if (own.isPresent()) {
            return own.get();
        } else if (isBuffer(other.type(), index)) {
            return Value.Plain.BUFFER;
        } else if (target != null && target.pointee() == CType.Basic.CHAR) {
            return Value.Plain.TEXT_OUTPUT;
        } else if (target == CType.Basic.INT) {
            return Value.Plain.UNUSED_OUTPUT;
        }
        return available.stream()
                .filter(value -> !isText(type) && takes(type, value.type(), false))
                .findFirst()
                .orElseThrow(() -> lacks(type.declare(""), other.name()));
    }

    /** Whether a parameter takes a pointer. A plain {@code void *} takes one only {@code loosely}. */
    private boolean takes(CType parameter, CType pointer, boolean loosely) {
        if (parameter.pointee() != CType.Basic.VOID) {
            return parameter.pointee() != null && parameter.pointee().equals(pointer.pointee());
        }
        HandleCatalog handles = analysis.catalog().handles();
        Optional<HandleCatalog.Handle> wanted = handles.of(parameter);
        Optional<HandleCatalog.Handle> given =
                pointer.pointee() instanceof Aggregate struct ? handles.parent(struct) : handles.of(pointer);
        if (wanted.isEmpty() || given.isEmpty()) {
            return loosely && pointer.pointee() != null;
        }
        String kind = handles.kind(wanted.get());
        return wanted.equals(given)
                || ((loosely || !kind.isEmpty()) && handles.kind(given.get()).startsWith(kind));
    }

    private Misfit lacks(String type, String user) {
        return new Misfit(
                function.name() + " has no " + type + " for " + user,
                "name the function that gives one, as in outer(inner)");
    }

    static boolean isBuffer(CType.Function function, int index) {
        return function.parameters()
                .get(index)
                .type()
                .declaredPointee()
                .filter(target -> target.isByte() && !target.isConst())
                .isPresent();
    }

    private static @Nullable Aggregate struct(CType type) {
        return Objects.requireNonNullElse(type.pointee(), type.resolved()) instanceof Aggregate struct ? struct : null;
    }
}
