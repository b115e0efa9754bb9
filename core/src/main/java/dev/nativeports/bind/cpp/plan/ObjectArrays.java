package dev.nativeports.bind.cpp.plan;

import dev.nativeports.bind.cpp.map.Counts;
import dev.nativeports.bind.cpp.map.Facts;
import dev.nativeports.bind.cpp.model.CppApi;
import dev.nativeports.bind.cpp.model.CppRecord;
import dev.nativeports.bind.cpp.model.CppType;
import dev.nativeports.bind.cpp.model.Trait;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the parameters that stand for several objects, such as a pointer with a count beside it. */
final class ObjectArrays {
    private static final Pattern RECEIVER = Pattern.compile("(?i)_?(self|this|handle|ctx|context)_?");

    private static final CppType COUNT =
            new CppType(CppType.Kind.NUMBER, "long long", false, Long.BYTES, List.of(), false, null);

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
        return new Operation(
                new Outcome(record.spelling(), false),
                "/** The object that is so many places on, where C++ has given this one as the start of an array. Nothing checks that. */\n",
                "advanced",
                Operation.Role.METHOD,
                EnumSet.of(Operation.Flag.CONST, Operation.Flag.SECONDARY, Operation.Flag.GIVES_PART),
                List.of(new Operation.Parameter("places", COUNT)),
                1,
                record.type().reference(),
                arguments -> "std::addressof(self)[" + arguments.get(0) + "]");
    }

    /** The types to which a public function takes a pointer. */
    static Set<String> pointedTo(CppApi api) {
        return Stream.concat(
                        api.functions().values().stream(),
                        api.records().values().stream().flatMap(record -> record.functions().stream()))
                .filter(function -> !function.isTemplate() && api.isOffered(function.place()))
                .flatMap(function -> function.parameterTypes().stream())
                .filter(type -> type.is(CppType.Kind.POINTER))
                .map(type -> type.part().spelling())
                .collect(Collectors.toSet());
    }

    /** For a function that takes a pointer to many objects and keeps it, or has no count beside it. */
    static Operation allocation(CppRecord record) {
        return new Operation(
                new Outcome(record.spelling(), false),
                "/** The first of so many new objects in a row. It owns them all, and {@code advanced} reaches the others. */\n",
                "array",
                Operation.Role.STATIC,
                EnumSet.of(Operation.Flag.SECONDARY),
                List.of(new Operation.Parameter("count", COUNT)),
                1,
                CppType.standard("shared_ptr", "std::shared_ptr<" + record.spelling() + ">", List.of(record.type())),
                arguments -> "np_::Row<" + record.spelling() + ">(" + arguments.get(0) + ")");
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
