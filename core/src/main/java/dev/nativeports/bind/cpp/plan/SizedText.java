package dev.nativeports.bind.cpp.plan;

import dev.nativeports.bind.cpp.model.CppFunction;
import dev.nativeports.bind.cpp.model.CppRecord;
import dev.nativeports.bind.cpp.model.CppType;
import dev.nativeports.bind.cpp.model.CppType.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Corrects the functions whose {@code const char*} need not end in a zero, as a slice's or a range's does not. */
final class SizedText {
    /** As an argument, it has a zero after it. */
    static final CppType VIEW = CppType.standard("basic_string_view", "std::string_view", List.of());

    private SizedText() {}

    /** {@code data()} gives text of that length, and the ends of a range give pointers. */
    static Operation corrected(Operation operation, CppRecord record, Context context) {
        CppType result = operation.result();
        if (operation.role() != Operation.Role.METHOD
                || !operation.parameters().isEmpty()
                || operation.virtual().isPresent()
                || !result.is(Kind.POINTER)
                || !context.codecs().facts().isText(result)) {
            return operation;
        } else if (operation.name().matches("c?(begin|end)")) {
            CppType bytes = new CppType(
                    Kind.POINTER, "char *", false, -1, List.of(result.part().withConst(false)), false, null);
            return operation.giving(
                    bytes, arguments -> "const_cast<char *>(" + operation.call().apply(arguments) + ")");
        }
        return length(record, context)
                .filter(length -> operation.name().equalsIgnoreCase("data") && !operation.is(Operation.Flag.GIVES_PART))
                .map(length -> operation.giving(
                        VIEW,
                        arguments ->
                                "std::string_view(" + operation.call().apply(arguments) + ", self." + length + "())"))
                .orElse(operation);
    }

    /** The operation with one text in the place of its start and its end, if it takes those. */
    static Optional<Operation> withWholeRanges(Operation operation, Context context) {
        List<Operation.Parameter> all = operation.parameters();
        return IntStream.range(0, operation.is(Operation.Flag.PROTECTED) ? 0 : all.size() - 1)
                .filter(i -> all.get(i).startsRange(all.get(i + 1))
                        && context.codecs().facts().isText(all.get(i).type()))
                .mapToObj(i -> {
                    List<Operation.Parameter> fewer = new ArrayList<>(all);
                    fewer.remove(i + 1);
                    fewer.set(i, new Operation.Parameter("text", VIEW));
                    return operation.taking(fewer, Math.max(i + 1, operation.required() - 1), arguments -> {
                        List<String> ends = new ArrayList<>(arguments);
                        ends.set(i, arguments.get(i) + ".data()");
                        ends.add(i + 1, "%1$s.data() + %1$s.size()".formatted(arguments.get(i)));
                        return ends;
                    });
                })
                .findFirst();
    }

    private static Optional<String> length(CppRecord record, Context context) {
        return context.api()
                .lineage(record)
                .flatMap(each -> each.functions().stream())
                .filter(function -> function.name().matches("(?i)size|length")
                        && function.place().isPublic()
                        && function.is(CppFunction.Mark.CONST)
                        && !function.isTemplate()
                        && function.parameterTypes().isEmpty()
                        && function.result().is(Kind.NUMBER))
                .map(CppFunction::name)
                .findFirst();
    }
}
