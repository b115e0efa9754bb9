package dev.nativeports.bind.rules;

import dev.nativeports.api.Nearest;
import dev.nativeports.bind.api.Api;
import dev.nativeports.bind.api.InterfaceAnalysis;
import dev.nativeports.bind.api.RuleText;
import dev.nativeports.format.c.Aggregate;
import dev.nativeports.format.c.CType;
import dev.nativeports.format.c.Enumeration;
import dev.nativeports.format.json.JsonValue;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Which parameters can give a result. */
public final class Outputs {
    /** Stands for a function's own result among the places of its parameters. */
    public static final int RESULT = -2;

    private static final Pattern SIZED = Pattern.compile("(\\w+)\\s*\\[\\s*(\\w+)\\s*]");
    private static final int LARGEST_BUFFER = 1 << 24;

    private Outputs() {}

    /** The type of what C writes through a parameter. A struct is given as a pointer to it, and an array as itself. */
    public static CType written(CType parameter) {
        return parameter.pointee() instanceof Aggregate || arrayLength(parameter) > 0
                ? parameter
                : parameter.declaredPointee().orElseThrow();
    }

    /** The length that a parameter such as {@code int fds[2]} is declared with, or 0. */
    public static int arrayLength(CType parameter) {
        return parameter.resolved() instanceof CType.Array array
                        && array.length().matches("[1-9][0-9]{0,5}")
                ? Integer.parseInt(array.length())
                : 0;
    }

    /**
     * One function's entry.
     *
     * @param buffers by a {@code char *} that gets text, how many bytes it has
     */
    record Listed(List<Integer> places, Map<Integer, Integer> buffers) {
        static final Listed NONE = new Listed(List.of(), Map.of());
    }

    /** A pattern's function need have only one of the listed parameters. */
    static Listed of(InterfaceAnalysis analysis, Api.Callable function, JsonValue entry, boolean exact) throws Misfit {
        Map<Integer, Integer> buffers = new TreeMap<>();
        List<JsonValue> others = new ArrayList<>();
        for (JsonValue item : entry.items()) {
            Matcher sized = SIZED.matcher(RuleText.text(item));
            if (sized.matches()) {
                int index = place(function, sized.group(1));
                buffers.put(index, capacity(analysis, function, index, sized.group(2)));
            } else {
                others.add(item);
            }
        }
        List<Integer> places = places(function, others, exact, index -> {
            if (index != RESULT) {
                require(analysis, function, index);
            } else if (function.type().result().resolved() == CType.Basic.VOID) {
                throw new Misfit(function.name() + " returns nothing", "remove \"return\"");
            }
        });
        return new Listed(places, buffers);
    }

    private static int capacity(InterfaceAnalysis analysis, Api.Callable function, int index, String size)
            throws Misfit {
        if (index == RESULT || !ValueFinder.isBuffer(function.type(), index)) {
            throw new Misfit(
                    label(function, index) + " is no buffer for text", "give a size only to a char * that C writes to");
        }
        long bytes = size.matches("[0-9]{1,9}")
                ? Long.parseLong(size)
                : analysis.named().integer(size).orElse(0L);
        if (bytes < 1 || bytes > LARGEST_BUFFER) {
            throw new Misfit(
                    size + " is no size from 1 to " + LARGEST_BUFFER, "write a number, or a constant of the headers");
        }
        return (int) bytes;
    }

    interface Requirement {
        void check(int index) throws Misfit;
    }

    static List<Integer> places(Api.Callable function, List<JsonValue> names, boolean exact, Requirement requirement)
            throws Misfit {
        Set<Integer> places = new TreeSet<>();
        Misfit first = null;
        for (JsonValue item : names) {
            try {
                int index = place(function, RuleText.text(item));
                requirement.check(index);
                places.add(index);
            } catch (Misfit misfit) {
                first = first == null ? misfit : first;
            }
        }
        if (first != null && (exact || places.stream().allMatch(index -> index == RESULT))) {
            throw first;
        }
        return List.copyOf(places);
    }

    /** The place of a parameter, or of {@code return}. */
    static int place(Api.Callable function, String name) throws Misfit {
        int index = name.equals("return") ? RESULT : RuleText.parameter(name, function.type());
        if (index == RuleText.NONE) {
            List<String> names = function.type().parameters().stream()
                    .map(CType.Parameter::name)
                    .toList();
            throw new Misfit(
                    function.name() + " has no parameter " + name,
                    Nearest.hint(name, names).orElse("write a parameter's name, or its number from 1"));
        }
        return index;
    }

    /** Refuses a parameter unless it is known how much C writes through it. */
    static void require(InterfaceAnalysis analysis, Api.Callable function, int index) throws Misfit {
        CType type = function.type().parameters().get(index).type();
        CType target = type.pointee();
        String subject = label(function, index);
        String remove = "remove it from the rule; a program then passes it";
        if (target == null
                || target instanceof CType.Function
                || type.declaredPointee().orElseThrow().isConst()) {
            throw new Misfit("C cannot write through " + subject, remove);
        } else if (type.resolved() instanceof CType.Array && !(arrayLength(type) > 0 && hasArrayType(target, type))) {
            throw new Misfit(subject + " is an array for which Java has none of the same length", remove);
        } else if (target == CType.Basic.VOID || (target == CType.Basic.CHAR && arrayLength(type) == 0)) {
            throw new Misfit(
                    subject + " is a buffer, whose size is unknown",
                    "give its size if it gets text, as in \"name[256]\"; otherwise name it in lengths instead");
        } else if (target instanceof Aggregate struct
                ? !struct.isComplete() || analysis.measurements().size(struct).isEmpty()
                : !isScalar(target)) {
            throw new Misfit("Java cannot allocate what " + subject + " points to", remove);
        }
    }

    static String label(Api.Callable function, int index) {
        String name = index == RESULT
                ? "the result"
                : function.type().parameters().get(index).name();
        return (name.isEmpty() ? "parameter " + (index + 1) : name) + " of " + function.name();
    }

    private static boolean isScalar(CType type) {
        if (type instanceof CType.Pointer pointer) {
            CType inner = pointer.target().innermost().resolved();
            return !(inner instanceof CType.Pointer || inner instanceof CType.Function);
        }
        return type instanceof Enumeration || (type instanceof CType.Basic && type != CType.Basic.LONG_DOUBLE);
    }

    /** {@code long} and {@code size_t} differ between platforms, and so have no array in Java. */
    private static boolean hasArrayType(CType element, CType array) {
        boolean sized = array.declaredPointee().orElseThrow().declare("").matches(".*(size|ptr|diff)_t");
        return !sized
                && element instanceof CType.Basic basic
                && (basic.isInteger() || basic == CType.Basic.FLOAT || basic == CType.Basic.DOUBLE)
                && (!basic.name().matches("(UNSIGNED_)?LONG")
                        || array.declaredPointee().orElseThrow().declare("").matches("u?int64_t"));
    }
}
