package dev.nativeports.bind.emit;

import dev.nativeports.bind.api.FunctionConventions;
import dev.nativeports.bind.api.ShippedRuntime;
import dev.nativeports.bind.union.JavaVariable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import nativeports.runtime.internal.calls.Interruptions;
import org.jspecify.annotations.Nullable;

/** The expression by which one overload calls C. What it does beyond passing numbers goes into {@link SharedBodies}. */
final class CallBody {
    /** How an overload takes one parameter: in its plain type, or else by a shortcut or as an {@code Object}. */
    record Taken(JavaType type, JavaVariable variable, JavaType.@Nullable Lending lending) {
        boolean isLoose() {
            return lending instanceof JavaType.Loose;
        }

        boolean isCopied() {
            return isLoose()
                    || variable.type().equals("String")
                    || variable.type().endsWith("[]");
        }
    }

    private final WriterContext context;
    private final CallWriter call;
    private final CallMethods.Extras extras;
    private final List<Taken> taken;
    private final JavaType result;
    private final boolean further;

    /** The shared method's parameters, and what the overload passes for them. */
    private final List<String> declared = new ArrayList<>();

    private final List<String> passed = new ArrayList<>();

    private final List<Natives.Argument> arguments = new ArrayList<>();

    /** C has only addresses, so the objects that own the memory must be kept from the collector until it returns. */
    private final List<String> kept = new ArrayList<>();

    /** {@code further} says that a rule adds the call to the program's, whose {@code errno} is to stay. */
    CallBody(
            WriterContext context,
            CallWriter call,
            CallMethods.Extras extras,
            List<Taken> taken,
            JavaType result,
            boolean further) {
        this.further = further;
        this.context = context;
        this.call = call;
        this.extras = extras;
        this.taken = taken;
        this.result = result;
    }

    /** {@code rest} is the overload's name for a variadic function's further arguments. */
    String expression(CallWriter.Target target, String rest) {
        if (target.pointer() == null && passesOnlyNumbers()) {
            taken.forEach(each -> arguments.add(new Natives.Argument(
                    each.type().abi(), each.type().unwrap(each.variable().name()))));
            return nativeCall(result.abi(), target.function());
        }
        AbiValue address = context.types().address();
        take("long", "function", target.function());
        if (target.pointer() != null) {
            arguments.add(new Natives.Argument(address, take("long", "pointer", target.pointer())));
        }
        if (result.isValue()) {
            take("Object", "fresh", context.types().allocate(result, context.numbers()));
            arguments.add(new Natives.Argument(address, "((Pointer) fresh).address()"));
        } else if (givesObject()) {
            take("Object", "fresh", result.fresh());
        }
        for (int i = 0; i < taken.size(); i++) {
            arguments.add(argument(i));
        }
        for (int index : target.sized()) {
            arguments.add(new Natives.Argument(AbiValue.INT64, "Jni.pointeeSize(" + name(index) + ")"));
        }
        call.variadic().ifPresent(layout -> {
            kept.add(take("Object[]", "rest", rest));
            arguments.add(new Natives.Argument(address, words(layout)));
        });
        List<String> lines = preparations();
        lines.addAll(invocation());
        String method =
                context.bodies().method(givesObject() ? "Object" : result.name(), declared, withTies(enclosed(lines)));
        return (givesObject() ? "(" + result.name() + ") " : "") + method + "(" + String.join(", ", passed) + ")";
    }

    private String nativeCall(AbiValue abi, String function) {
        Natives natives = context.natives();
        if (further) {
            return natives.furtherCall(abi, function, arguments);
        }
        return extras.transfers()
                ? natives.watchedCall(abi, function, arguments, extras.unwinds())
                : natives.call(abi, function, arguments, extras.unwinds());
    }

    private boolean passesOnlyNumbers() {
        return result.isNumber()
                && taken.stream().allMatch(each -> each.type().isNumber())
                && call.variadic().isEmpty()
                && !extras.takesSignals();
    }

    /** Whether the overload makes the result's object, since its class may be the port's. */
    private boolean givesObject() {
        return !result.isNumber() && result.kind() != JavaType.Kind.POINTER;
    }

    private boolean destroys() {
        return extras.destroys() != FunctionConventions.Frees.NEVER;
    }

    private boolean copies() {
        return call.variadic().isPresent() || taken.stream().anyMatch(Taken::isCopied);
    }

    private String take(String type, String name, String expression) {
        declared.add(type + " " + name);
        passed.add(expression);
        return name;
    }

    private static String name(int index) {
        return "a" + index;
    }

    private Natives.Argument argument(int index) {
        Taken each = taken.get(index);
        JavaType type = each.type();
        JavaType.Lending lending = each.lending();
        boolean exact = type.isNumber() || each.variable().type().equals("String");
        String name = take(
                exact ? each.variable().type() : "Object",
                name(index),
                each.variable().name());
        if (!type.isNumber() && (lending == null || each.isLoose())) {
            kept.add(name);
        }
        if (lending == null) {
            return new Natives.Argument(type.abi(), type.unwrap(type.isNumber() ? name : "(Pointer) " + name));
        }
        Optional<String> target =
                lending.target().map(inner -> take("Class<? extends Pointer>", name + "Type", inner + ".class"));
        String lend =
                lending.lend(name + target.map(parameter -> ", " + parameter).orElse(""));
        Natives.Pin pin = isPinned(index) ? lending.pin() : Natives.Pin.NONE;
        return new Natives.Argument(
                type.abi(),
                pin == Natives.Pin.NONE ? "lent." + lend : "lent.inPlace()." + lend + ", lent.pinned()",
                pin);
    }

    /** Only a copy has a zero after its last byte, which text needs unless an integer after it can give its length. */
    private boolean isPinned(int index) {
        return extras.leaf()
                && (!call.isText(index)
                        || call.parameters().stream()
                                .skip(index)
                                .anyMatch(type -> type.isNumber() && !type.abi().isReal()));
    }

    private List<String> preparations() {
        List<String> lines = new ArrayList<>();
        List<Integer> loose = indexes(i -> taken.get(i).isLoose());
        loose.stream()
                .filter(i -> taken.get(i).lending() instanceof JavaType.Loose each && each.takesBuffers())
                .forEach(i -> lines.add(name(i) + " = LentArguments.plain(" + name(i) + ");"));
        call.variadic().ifPresent(layout -> lines.add("rest = LentArguments.allPlain(rest);"));
        List<Integer> copied = loose.stream().filter(i -> !isPinned(i)).toList();
        if (loose.size() > Math.max(1, copied.size())) {
            lines.add("lent.expectUnlessPinned(" + names(loose) + ");");
        }
        if (copied.size() > 1) {
            lines.add("lent.expect(" + names(copied) + ");");
        }
        for (int i : indexes(i -> call.roles().isText(i)
                && (taken.get(i).isLoose() || taken.get(i).variable().type().equals("String")))) {
            lines.add("ArgumentChecks.text(" + name(i) + ", " + length(i) + ");");
        }
        indexes(i -> taken.get(i).type().kind() == JavaType.Kind.BYTES_VALUE)
                .forEach(i -> lines.add("ArgumentChecks.room(" + name(i) + ", "
                        + context.types().bytesOf(taken.get(i).type(), context.numbers()) + ");"));
        if (extras.constructs() && !destroys()) {
            indexes(i -> taken.get(i).lending() != null
                            && taken.get(i).type().name().startsWith("PointerPointer")
                            && !call.roles().isText(i))
                    .forEach(i -> lines.add("Marshal.filling(" + name(i) + ", "
                            + (declared.contains("long pointer") ? "pointer" : "function") + ");"));
        }
        extras.format()
                .ifPresent(format -> lines.add(
                        "rest = FormatCheck." + format.check() + "(lent.format(" + name(format.index()) + "), rest);"));
        if (extras.takesSignals()) {
            lines.add("lent.guardSignals();");
        }
        return lines;
    }

    /** What a text's length is known to be, which is nothing if it is 0 or less. */
    private String length(int text) {
        OptionalInt index = call.roles().lengthOf(text);
        if (index.isEmpty()) {
            return "0";
        }
        JavaType type = taken.get(index.getAsInt()).type();
        String name = name(index.getAsInt());
        return !type.isNumber() ? name + " == null ? 0 : 1" : type.abi() == AbiValue.BOOL ? "0" : "(long) " + name;
    }

    private List<Integer> indexes(IntPredicate test) {
        return IntStream.range(0, taken.size()).filter(test).boxed().toList();
    }

    private static String names(List<Integer> indexes) {
        return indexes.stream().map(CallBody::name).collect(Collectors.joining(", "));
    }

    private String words(VariadicLayout layout) {
        String integers = context.numbers().ofInt("free integer registers " + call.signature(), layout.integers());
        String reals = context.numbers().ofInt("free real registers " + call.signature(), layout.reals());
        return "lent.words(rest, " + integers + ", " + reals + ", Jni.UNSIGNED)";
    }

    private List<String> invocation() {
        boolean gives = !result.isVoid() && !result.isValue();
        String invocation = nativeCall(gives ? result.abi() : AbiValue.VOID, "function");
        List<String> lines = new ArrayList<>();
        if (destroys()) {
            String failed = extras.destroys() == FunctionConventions.Frees.ON_ZERO ? "result != 0" : "false";
            lines.add((gives
                            ? result.abi().java + " result = " + (result.abi() == AbiValue.BOOL ? "false" : "0") + "; "
                            : "")
                    + "Object dying = Marshal.destroying(" + name(extras.destroyed()) + ");");
            lines.add("try { " + (gives ? "result = " : "") + invocation + "; } finally { Marshal.destroyed(dying, "
                    + failed + "); }");
        } else {
            lines.add((gives ? result.abi().java + " result = " : "") + invocation + ";");
        }
        if (extras.transfers() && result.kind() == JavaType.Kind.STRUCT_VALUE) {
            lines.add("try { " + lines.remove(lines.size() - 1) + " } catch (Throwable thrown) { "
                    + ShippedRuntime.nameOf(Interruptions.class) + ".noteStruct((Pointer) fresh); throw thrown; }");
        }
        if (call.roles().returnsAddresses() && result.kind() == JavaType.Kind.STRUCT_VALUE) {
            indexes(i -> kept.contains(name(i))).forEach(i -> lines.add("Holdings.adopt(fresh, " + name(i) + ");"));
        }
        for (int i = 0; i < kept.size(); i += 2) {
            lines.add("Marshal.keep(" + String.join(", ", kept.subList(i, Math.min(i + 2, kept.size()))) + ");");
        }
        if (!result.isVoid()) {
            lines.add("return " + returned() + ";");
        }
        return lines;
    }

    private String returned() {
        String struct = "Struct.at$((Struct<?>) fresh, result)";
        return switch (result.kind()) {
            case STRUCT_VALUE, BYTES_VALUE -> "fresh";
            case FUNCTION_POINTER -> "Callback.at$((Callback) fresh, result)";
            case STRUCT_POINTER -> tied(copies() ? "lent.struct(" + struct + ")" : struct);
            case POINTER ->
                tied(
                        copies()
                                ? "lent.result(" + result.name() + ".class, " + result.wrap("result") + ")"
                                : result.wrap("result"));
            case NUMBER, UNSIGNED_NUMBER, WIDE_UNSIGNED, WIDE_SIZE -> "result";
        };
    }

    /** The result may point into an argument, or into what one holds. */
    private String tied(String pointer) {
        String expression = pointer;
        for (int i : sources(i -> !destroys())) {
            expression = "ArgumentTies.result(" + expression + ", " + name(i) + ")";
        }
        return expression;
    }

    /** So may what C writes through one of the other parameters. */
    private List<String> withTies(List<String> lines) {
        List<String> ties = new ArrayList<>();
        for (int to : indexes(i -> !destroys() && !taken.get(i).type().isNumber())) {
            if (call.roles().isOutputForNumbers(to)) {
                sources(i -> i != to).forEach(i -> ties.add("ArgumentTies.output(" + name(to) + ", " + name(i) + ");"));
            } else if (call.roles().isStructOfAddresses(to) && call.roles().mayReceiveAddress(to)) {
                sources(i -> i != to && (call.roles().isStructOfAddresses(i) || call.isText(i)))
                        .forEach(i -> ties.add("ArgumentTies.struct(" + name(to) + ", " + name(i) + ");"));
            }
        }
        return guarded(lines, ties);
    }

    private List<Integer> sources(IntPredicate test) {
        return indexes(i -> (kept.contains(name(i)) || call.roles().isOutputForNumbers(i))
                && taken.get(i).type().kind() != JavaType.Kind.FUNCTION_POINTER
                && test.test(i));
    }

    private static List<String> guarded(List<String> lines, List<String> afterwards) {
        if (afterwards.isEmpty()) {
            return lines;
        }
        List<String> all = new ArrayList<>(List.of("try {"));
        lines.forEach(line -> all.add("    " + line));
        all.add("} finally { " + String.join(" ", afterwards) + " }");
        return all;
    }

    /** The statements that rescue the addresses of copies which C may have left in other arguments, or in a struct that it returns. */
    private List<String> mending() {
        List<String> holders = new ArrayList<>();
        if (copies()) {
            indexes(i -> kept.contains(name(i)) && call.roles().mayReceiveAddress(i))
                    .forEach(i -> holders.add(name(i)));
            call.variadic().ifPresent(layout -> holders.add("rest"));
            if (call.roles().returnsAddresses()) {
                holders.add("fresh");
            }
        }
        return holders.stream().map(holder -> "lent.mend(" + holder + ");").toList();
    }

    private List<String> enclosed(List<String> lines) {
        List<Taken> lent = taken.stream().filter(each -> each.lending() != null).toList();
        if (copies() || extras.takesSignals() || lent.size() > 1) {
            return enclosed(guarded(lines, mending()), "LentArguments", "open", "");
        }
        // What is lent and not copied is a T**. Where that is all, a cheaper class does.
        return lent.isEmpty()
                ? lines
                : enclosed(lines, "OutSlot", "take", "(Pointer) " + name(taken.indexOf(lent.get(0))));
    }

    private static List<String> enclosed(List<String> lines, String lender, String start, String closing) {
        List<String> all = new ArrayList<>(List.of(lender + " lent = " + lender + "." + start + "();", "try {"));
        lines.forEach(line -> all.add("    " + line));
        all.addAll(List.of("} finally {", "    lent.close(" + closing + ");", "}"));
        return all;
    }
}
