package dev.nativeports.bind.cpp.plan;

import dev.nativeports.bind.cpp.map.Facts;
import dev.nativeports.bind.cpp.model.CppType;
import dev.nativeports.bind.cpp.model.Trait;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Finds the parameters that stand for several objects, such as a pointer with a count beside it. */
final class ObjectArrays {
    private static final Pattern COUNT =
            Pattern.compile("(?i)n|.*(count|num|size|len|length|capacity)_?|(n|num|count)_?\\w*(s|match)");

    private ObjectArrays() {}

    /** The operation with arrays for those, if it has any. */
    static Optional<Operation> in(Operation operation, Context context) {
        List<Operation.Parameter> all = operation.parameters();
        List<Operation.Parameter> changed = IntStream.range(0, all.size())
                .mapToObj(i -> isElement(all.get(i).type(), context) && isCounted(all, i)
                        ? new Operation.Parameter(
                                all.get(i).name(), all.get(i).type().asOpenArray())
                        : asList(all.get(i), context))
                .toList();
        return changed.equals(all) || operation.is(Operation.Flag.PROTECTED)
                ? Optional.empty()
                : Optional.of(operation.taking(changed));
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
                .anyMatch(each -> each.type().is(CppType.Kind.NUMBER)
                        && COUNT.matcher(each.name()).matches());
    }

    private static boolean isElement(CppType pointer, Context context) {
        Facts facts = context.codecs().facts();
        return pointer.is(CppType.Kind.POINTER)
                && context.catalog().findClass(pointer.part()).isPresent()
                && facts.has(pointer.part(), Trait.COPYABLE)
                && facts.has(pointer.part(), Trait.DEFAULT_CONSTRUCTIBLE)
                && !facts.has(pointer.part(), Trait.POLYMORPHIC);
    }
}
