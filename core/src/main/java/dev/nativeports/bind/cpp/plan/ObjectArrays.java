package dev.nativeports.bind.cpp.plan;

import dev.nativeports.bind.cpp.map.Counts;
import dev.nativeports.bind.cpp.map.Facts;
import dev.nativeports.bind.cpp.model.CppRecord;
import dev.nativeports.bind.cpp.model.CppType;
import dev.nativeports.bind.cpp.model.Trait;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Finds the parameters that stand for several objects, such as a pointer with a count beside it. */
final class ObjectArrays {
    private static final Pattern RECEIVER = Pattern.compile("(?i)_?(self|this|handle|ctx|context)_?");

    private ObjectArrays() {}

    /** The operation with arrays for those, if it has any. */
    static Optional<Operation> in(Operation operation, Context context) {
        List<Operation.Parameter> all = operation.parameters();
        List<Operation.Parameter> changed = IntStream.range(0, all.size())
                .mapToObj(i -> isElement(all.get(i), context) && isCounted(all, i)
                        ? new Operation.Parameter(
                                all.get(i).name(), all.get(i).type().asOpenArray())
                        : asList(all.get(i), context))
                .toList();
        return changed.equals(all) || operation.is(Operation.Flag.PROTECTED)
                ? Optional.empty()
                : Optional.of(operation.taking(changed));
    }

    /** C++ gives an array as a pointer to its first element, and this reaches the others. */
    static Operation neighbour(CppRecord record) {
        CppType count = new CppType(CppType.Kind.NUMBER, "long long", false, Long.BYTES, List.of(), false, null);
        return new Operation(
                new Outcome(record.spelling(), false),
                "/** The object that is so many places on, where C++ has given this one as the start of an array. Nothing checks that. */\n",
                "advanced",
                Operation.Role.METHOD,
                EnumSet.of(Operation.Flag.CONST, Operation.Flag.SECONDARY, Operation.Flag.GIVES_PART),
                List.of(new Operation.Parameter("places", count)),
                1,
                record.type().reference(),
                arguments -> "std::addressof(self)[" + arguments.get(0) + "]");
    }

    /** A class that only stands for another may also stand for a list of those. A typedef in the plural says that it does here. */
    private static Operation.Parameter asList(Operation.Parameter parameter, Context context) {
        CppType type = parameter.type();
        boolean isPlural = parameter.written().matches("[\\w:]*[a-z](s|List|Vector)")
                && type.isReference()
                && type.part().isConst();
        return (isPlural ? context.codecs().facts().listSource(type.part()) : Optional.<CppType>empty())
                .map(list -> new Operation.Parameter(parameter.name(), list))
                .orElse(parameter);
    }

    /** One count may serve a row of pointers. */
    private static boolean isCounted(List<Operation.Parameter> all, int place) {
        int before = place;
        int after = place;
        while (before >= 0 && all.get(before).type().is(CppType.Kind.POINTER)) {
            before--;
        }
        while (after < all.size() && all.get(after).type().is(CppType.Kind.POINTER)) {
            after++;
        }
        return IntStream.of(before, after)
                .filter(i -> i >= 0 && i < all.size())
                .mapToObj(all::get)
                .anyMatch(each -> Counts.isNamedSo(each.type(), each.name()));
    }

    private static boolean isElement(Operation.Parameter parameter, Context context) {
        CppType pointer = parameter.type();
        Facts facts = context.codecs().facts();
        return pointer.is(CppType.Kind.POINTER)
                && context.catalog().findClass(pointer.part()).isPresent()
                && !RECEIVER.matcher(parameter.name()).matches()
                && (pointer.part().isConst()
                        || facts.has(pointer.part(), Trait.LIGHT)
                        || parameter.name().endsWith("s"))
                && facts.isSafeToCopy(pointer.part())
                && facts.has(pointer.part(), Trait.DEFAULT_CONSTRUCTIBLE)
                && !facts.has(pointer.part(), Trait.POLYMORPHIC);
    }
}
