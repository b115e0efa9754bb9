package dev.nativeports.bind.cpp.plan;

import dev.nativeports.bind.cpp.map.Argument;
import dev.nativeports.bind.cpp.map.Form;
import dev.nativeports.bind.cpp.map.Keys;
import dev.nativeports.bind.cpp.map.Result;
import dev.nativeports.bind.cpp.map.Result.Carrier;
import dev.nativeports.bind.cpp.plan.Operation.Flag;
import dev.nativeports.bind.cpp.plan.Operation.Role;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The generated C++ function of one mapping. Its numbers are the receiver's address, the arguments' and the bag's. Its arrays
 * are the arguments', and then the written ones.
 *
 * @param reads whether any argument is written
 * @param replies whether the result is written, and then the arguments that come back
 * @param forSubclass whether it constructs the class that calls a Java subclass
 */
record Entry(
        long key, Mapping mapping, Shape shape, boolean hasBag, boolean reads, boolean replies, boolean forSubclass) {

    /** The key has all that the Java side depends on, and nothing that is spelt differently on another platform. */
    static Entry of(Mapping mapping, String name, Scope scope, boolean forSubclass) {
        List<Argument> arguments = mapping.arguments();
        Operation operation = mapping.operation();
        boolean hasBag = arguments.stream().anyMatch(Argument::usesBag);
        boolean reads =
                forSubclass || arguments.stream().anyMatch(each -> each.usual().isWritten());
        boolean replies = mapping.result().carrier() == Carrier.WRITTEN
                || arguments.stream().anyMatch(each -> !each.writeBack().isEmpty());
        Shape shape = new Shape(
                (operation.role() == Role.METHOD ? 1 : 0)
                        + (hasBag ? 1 : 0)
                        + mapping.usual().stream()
                                .mapToInt(form -> form.words().size())
                                .sum(),
                (reads ? 1 : 0)
                        + mapping.usual().stream()
                                .mapToInt(form -> form.arrays().size())
                                .sum(),
                replies || mapping.result().carrier() == Carrier.TEXT,
                operation.is(Flag.NOEXCEPT));
        long key = Keys.of(List.of(
                        scope.java().name(),
                        scope.owner().map(owner -> owner.bound().depth()).orElse(0),
                        name,
                        operation.role(),
                        operation.is(Flag.CONST),
                        operation.is(Flag.TRIED) ? operation.templateArguments() + " " + mapping.likeness() : "",
                        arguments.stream().map(Argument::forms).toList(),
                        mapping.result().java(),
                        shape.name().replaceFirst("\\D+", ""),
                        forSubclass)
                .toString());
        return new Entry(key, mapping, shape, hasBag, reads, replies, forSubclass);
    }

    Set<Long> needs() {
        Set<Long> needs = new HashSet<>(mapping.needs());
        needs.add(key);
        return needs;
    }

    void addTo(Plan plan, Scope scope) {
        Operation operation = mapping.operation();
        Set<Long> needs = mapping.needs();
        if (forSubclass) {
            needs.add(scope.owner().orElseThrow().subclass());
        }

        plan.addEntry(key, shape, body(scope), needs, scope.group(operation.name()));
    }

    private String body(Scope scope) {
        Operation operation = mapping.operation();
        StringBuilder code = new StringBuilder(operation.prelude());
        int word = 0;
        int array = 0;
        if (operation.role() == Role.METHOD) {
            String type = scope.owner()
                    .orElseThrow()
                    .record()
                    .type()
                    .withConst(operation.is(Flag.CONST))
                    .code();
            code.append("auto &self = *np_::from<")
                    .append(type)
                    .append(" *>(j")
                    .append(word++)
                    .append("); ");
        }
        if (hasBag) {
            code.append("np_::Bag &bag = *np_::from<np_::Bag *>(j")
                    .append(shape.words() - 1)
                    .append("); ");
        }
        if (reads) {
            code.append((hasBag ? "np_::In &in = bag.make<np_::In>(env, o%d); " : "np_::In in(env, o%d); ")
                    .formatted(shape.arrays() - 1));
        }
        List<String> values = new ArrayList<>();
        List<String> writeBacks = new ArrayList<>();
        String earlier = "";
        for (Argument argument : mapping.arguments()) {
            Form form = argument.usual();
            List<String> filled = List.of(argument.setup(), argument.value(), argument.writeBack());
            for (List<String> pair : List.of(
                    List.of("@j", "j" + word),
                    List.of("@k", "j" + (word + 1)),
                    List.of("@o", "o" + array),
                    List.of("@bag", "bag"),
                    List.of(Argument.EARLIER, earlier),
                    List.of("@p", "np_" + values.size()))) {
                filled = filled.stream()
                        .map(text -> text.replace(pair.get(0), pair.get(1)))
                        .toList();
            }
            code.append(filled.get(0)).append(filled.get(0).isEmpty() ? "" : " ");
            earlier = argument.setup().contains(Argument.EARLIER) ? ", &np_" + values.size() : earlier;
            values.add(filled.get(1));
            writeBacks.add(filled.get(2));
            word += form.words().size();
            array += form.arrays().size();
        }
        return code + ending(call(values, scope), String.join("", writeBacks));
    }

    private String call(List<String> values, Scope scope) {
        if (!forSubclass) {
            return (mapping.operation().role() == Role.CONSTRUCTOR ? "new " : "")
                    + mapping.operation().call().apply(values);
        }
        Scope.Owner owner = scope.owner().orElseThrow();
        return "static_cast<%s *>(new np_sub_%s(in%s))"
                .formatted(
                        owner.record().spelling(),
                        Keys.hex(owner.subclass()),
                        values.stream().map(value -> ", " + value).collect(Collectors.joining()));
    }

    private String ending(String call, String writeBacks) {
        Result result = mapping.result();
        String cpp = result.cpp().replace("@c", call);
        if (replies) {
            return "np_::Out out; " + (result.carrier() == Carrier.WORD ? "out.word(" + cpp + ");" : cpp) + writeBacks
                    + " return out.done(env);";
        }
        return result.carrier() == Carrier.NOTHING ? cpp + " return 0;" : "return " + cpp + ";";
    }
}
