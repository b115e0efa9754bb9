package dev.nativeports.bind.rules;

import dev.nativeports.bind.api.Api;
import dev.nativeports.bind.api.InterfaceAnalysis;
import dev.nativeports.bind.api.RuleText;
import dev.nativeports.format.c.Aggregate;
import dev.nativeports.format.c.CType;
import dev.nativeports.format.json.JsonValue;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One function's entry of {@code lengths}.
 *
 * @param measured by a buffer that a program passes, the parameter that gets its length
 * @param copied by a result or an output that is bytes, where its length is
 */
public record BufferLengths(Map<Integer, Integer> measured, Map<Integer, Length> copied) {
    static final BufferLengths NONE = new BufferLengths(Map.of(), Map.of());

    /** A parameter, or else a function that takes the first of the same arguments. */
    public record Length(int index, Api.@Nullable Callable function) {}

    /** A pattern's function need have only one of the pairs. */
    static BufferLengths of(
            InterfaceAnalysis analysis, Api.Callable function, JsonValue entry, List<Integer> outputs, boolean exact)
            throws Misfit {
        BufferLengths lengths = new BufferLengths(new TreeMap<>(), new TreeMap<>());
        Misfit first = null;
        for (Map.Entry<String, JsonValue> pair : entry.members().entrySet()) {
            try {
                if (!pair.getKey().startsWith("$")) {
                    lengths.add(
                            analysis,
                            function,
                            Outputs.place(function, pair.getKey()),
                            RuleText.text(pair.getValue()),
                            outputs);
                }
            } catch (Misfit misfit) {
                first = first == null ? misfit : first;
            }
        }
        if (first != null && (exact || lengths.equals(NONE))) {
            throw first;
        }
        return lengths;
    }

    private void add(InterfaceAnalysis analysis, Api.Callable function, int buffer, String name, List<Integer> outputs)
            throws Misfit {
        List<CType.Parameter> parameters = function.type().parameters();
        boolean copies = buffer == Outputs.RESULT || outputs.contains(buffer);
        CType type = buffer == Outputs.RESULT
                ? analysis.result(function)
                : parameters.get(buffer).type();
        CType element =
                (copies && buffer != Outputs.RESULT ? type.declaredPointee().orElseThrow() : type).pointee();
        String subject = Outputs.label(function, buffer);
        if (copies && (element == null || !(element.isByte() || element == CType.Basic.VOID))) {
            throw new Misfit(
                    subject + " is a result, and no pointer to bytes",
                    "give a length only to bytes, or to what a program passes");
        } else if (element == null
                || element instanceof CType.Function
                || element instanceof CType.Special
                || element instanceof CType.Array
                || element == CType.Basic.LONG_DOUBLE
                || (element instanceof Aggregate struct && !struct.isComplete())) {
            throw new Misfit(
                    subject + " is no array whose elements Java can count",
                    "write the buffer as the key, and its length as the value");
        }
        Api.Callable other = analysis.api().callables().get(name);
        if (copies && other != null && RuleText.parameter(name, function.type()) == RuleText.NONE) {
            requireSameArguments(function, other, outputs);
            copied.put(buffer, new Length(RuleText.NONE, other));
            return;
        }
        int index = Outputs.place(function, name);
        CType length = index == Outputs.RESULT
                ? function.type().result()
                : parameters.get(index).type();
        boolean written = index != Outputs.RESULT
                && length.pointee() != null
                && length.pointee().isInteger();
        if (index == buffer || !(written || length.isInteger()) || (index == Outputs.RESULT && !copies)) {
            throw new Misfit(
                    Outputs.label(function, index) + " cannot be the length of " + subject,
                    "write an integer parameter, or a pointer to one");
        } else if (written) {
            Outputs.require(analysis, function, index);
        }
        if (copies) {
            copied.put(buffer, new Length(index, null));
        } else {
            measured.put(buffer, index);
        }
    }

    private static void requireSameArguments(Api.Callable function, Api.Callable other, List<Integer> outputs)
            throws Misfit {
        List<CType.Parameter> own = function.type().parameters();
        List<CType.Parameter> theirs = other.type().parameters();
        boolean same = theirs.size() <= own.size()
                && IntStream.range(0, theirs.size())
                        .allMatch(i -> !outputs.contains(i)
                                && isSame(theirs.get(i).type(), own.get(i).type()));
        if (!same || !other.type().result().isInteger()) {
            throw new Misfit(
                    other.name() + " does not give an integer for the first arguments of " + function.name(),
                    "write a function that takes the same handles and numbers");
        }
    }

    private static boolean isSame(CType theirs, CType own) {
        if (ValueFinder.isHandle(theirs)) {
            return Objects.equals(theirs.pointee(), own.pointee());
        }
        return theirs.isInteger() && theirs.resolved().equals(own.resolved());
    }
}
