package dev.nativeports.bind.cpp.plan;

import dev.nativeports.bind.cpp.map.Argument;
import dev.nativeports.bind.cpp.map.Arguments;
import dev.nativeports.bind.cpp.map.CountedArguments;
import dev.nativeports.bind.cpp.map.Counts;
import dev.nativeports.bind.cpp.map.Form;
import dev.nativeports.bind.cpp.map.Result;
import dev.nativeports.bind.cpp.map.Results;
import dev.nativeports.bind.cpp.map.Site;
import dev.nativeports.bind.cpp.map.Site.Keeping;
import dev.nativeports.bind.cpp.map.Unbindable;
import dev.nativeports.bind.cpp.model.CppType;
import dev.nativeports.bind.cpp.plan.Operation.Flag;
import dev.nativeports.bind.cpp.plan.Operation.Role;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** An operation with some of its parameters, and how they and its result cross. */
record Mapping(Operation operation, Site site, List<Argument> arguments, Result result) {
    private static final Pattern SETTER = Pattern.compile("(?i:set|attach)(?![a-z]).*");
    private static final Pattern REGISTRAR = Pattern.compile(
            "(?i:set|add|register|install|attach|push|use|subscribe|connect|listen|watch|observe|on|init(iali[sz]e)?)(?![a-z]).*");

    /** With all parameters first, and then with fewer, as far as defaults allow. It has none if Java cannot give the required. */
    static List<Mapping> of(Operation operation, Scope scope, Context context) {
        Results results = new Results(context.codecs());
        Optional<CppType> receiver = scope.owner()
                .filter(owner -> operation.role() == Role.METHOD)
                .map(owner -> owner.record().type());
        Site site = site(operation, receiver, results);
        Arguments mapper = new Arguments(context.codecs(), site);
        List<Argument> arguments = new ArrayList<>();
        List<Mapping> mappings = new ArrayList<>();
        try {
            for (int count = 0; ; count++) {
                if (count >= operation.required() && !mayGiveDefault(operation, count, context)) {
                    boolean withOthers = arguments.stream()
                            .anyMatch(each -> !each.writeBack().isEmpty());
                    Result result = operation.role() == Role.CONSTRUCTOR
                            ? Results.constructed()
                            : results.of(operation.result(), receiver, operation.is(Flag.GIVES_PART), withOthers);
                    mappings.add(0, new Mapping(operation, site, List.copyOf(arguments), result));
                }
                if (count == operation.parameters().size()) {
                    break;
                }
                arguments.add(argument(operation.parameters(), count, mapper));
            }
        } catch (Unbindable e) {
            operation.outcome().reasons().add(0, e.reason());
        }
        return mappings;
    }

    private static Argument argument(List<Operation.Parameter> all, int place, Arguments mapper) throws Unbindable {
        Operation.Parameter own = all.get(place);
        Operation.Parameter before = place == 0 ? null : all.get(place - 1);
        Operation.Parameter next = place + 1 == all.size() ? null : all.get(place + 1);
        if ((next != null && own.startsRange(next)) || (before != null && before.startsRange(own))) {
            return mapper.ofRange(own.type());
        }
        Argument plain = next == null ? mapper.of(own.type()) : mapper.of(own.type(), next.type(), next.name());
        boolean followsItsCount = before != null
                && (place == 1 || !all.get(place - 2).type().is(CppType.Kind.POINTER))
                && (next == null || !Counts.mayBe(next.type(), next.name()));
        return CountedArguments.bounded(
                before != null && followsItsCount
                        ? CountedArguments.after(plain, own.type(), before.type(), before.name())
                        : plain,
                own.written());
    }

    /** A default argument is a temporary that is gone when the generated function returns. */
    private static boolean mayGiveDefault(Operation operation, int count, Context context) {
        CppType result = operation.result();
        return result.isReference()
                && result.part().isConst()
                && context.catalog().findClass(result.part()).isPresent()
                && operation.parameters().stream()
                        .skip(count)
                        .anyMatch(omitted -> omitted.type().spelling().equals(result.spelling()));
    }

    /** Whether a result by reference may be an argument that was converted, or part of one that was copied. */
    private static boolean mayReferToCopy(Operation operation) {
        CppType target = operation.result().target();
        return !operation.result().is(CppType.Kind.RECORD)
                && target.isConst()
                && target.is(CppType.Kind.RECORD)
                && !target.place().isStandard()
                && operation.parameters().stream()
                        .anyMatch(each -> each.type().isReference()
                                && each.type().spelling().contains(target.spelling()));
    }

    private static Site site(Operation operation, Optional<CppType> receiver, Results results) {
        CppType result = operation.result();
        boolean points = operation.role() != Role.CONSTRUCTOR
                && (results.mayPointIntoArguments(result)
                        || mayReferToCopy(operation)
                        || operation.parameters().stream()
                                .map(Operation.Parameter::type)
                                .anyMatch(type -> type.isOpenArray()
                                        && !type.part().isConst()
                                        && results.mayPointIntoArguments(type)));
        Keeping keeping = keeping(operation, receiver.isPresent(), results);
        Optional<CppType> holder = keeping == Keeping.ALL || keeping == Keeping.IN_RESULT
                ? Optional.of(results.kept(result))
                : receiver.filter(type -> keeping != Keeping.NOTHING);
        boolean givesHandle = results.isSmartPointer(result)
                || (receiver.isEmpty()
                        && result.is(CppType.Kind.POINTER)
                        && result.part().is(CppType.Kind.RECORD));
        return new Site(
                keeping,
                holder,
                points,
                givesHandle,
                operation.is(Flag.ASSIGNS),
                operation.is(Flag.TRIED),
                keeping == Keeping.POINTERS
                        && REGISTRAR.matcher(operation.name()).matches());
    }

    private static Keeping keeping(Operation operation, boolean isMethod, Results results) {
        if (operation.role() == Role.CONSTRUCTOR || operation.is(Flag.FACTORY)) {
            return Keeping.ALL;
        } else if (operation.is(Flag.ASSIGNS)) {
            return Keeping.MEMORY;
        } else if (isMethod && !operation.is(Flag.CONST)) {
            return SETTER.matcher(operation.name()).matches() ? Keeping.MEMORY : Keeping.POINTERS;
        } else if (results.mayKeep(operation.result())) {
            return Keeping.IN_RESULT;
        }
        return !isMethod && REGISTRAR.matcher(operation.name()).matches() ? Keeping.POINTERS : Keeping.NOTHING;
    }

    /** The places of the objects that this only reads and its twin may change. The receiver's is -1. */
    List<Integer> reading(Mapping twin) {
        return IntStream.range(
                        operation.role() == Role.METHOD ? -1 : 0, Math.min(arguments.size(), twin.arguments.size()))
                .filter(i -> !changes(i) && twin.changes(i))
                .boxed()
                .toList();
    }

    private boolean changes(int place) {
        return place < 0
                ? !operation.is(Flag.CONST)
                : arguments.get(place).usual().changesObject();
    }

    boolean isWhole() {
        return arguments.size() == operation.parameters().size();
    }

    List<Form> usual() {
        return arguments.stream().map(Argument::usual).toList();
    }

    List<String> likeness() {
        return arguments.stream().map(Argument::likeness).toList();
    }

    int rank() {
        return arguments.stream().mapToInt(Argument::rank).sum()
                + (operation.is(Flag.SECONDARY) ? 10_000 : 0)
                + (operation.is(Flag.LAST_RESORT) ? 20_000 : 0)
                + (operation.is(Flag.PROTECTED) ? 40_000 : 0);
    }

    Set<Long> needs() {
        Set<Long> needs = new HashSet<>(result.needs());
        arguments.forEach(argument -> needs.addAll(argument.needs()));
        return needs;
    }
}
