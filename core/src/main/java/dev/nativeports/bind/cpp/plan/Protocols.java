package dev.nativeports.bind.cpp.plan;

import dev.nativeports.bind.api.ShippedRuntime;
import dev.nativeports.bind.cpp.map.BoundType;
import dev.nativeports.bind.cpp.map.Codec;
import dev.nativeports.bind.cpp.map.Keys;
import dev.nativeports.bind.cpp.map.Names;
import dev.nativeports.bind.cpp.map.Results;
import dev.nativeports.bind.cpp.map.Unbindable;
import dev.nativeports.bind.cpp.model.CppRecord;
import dev.nativeports.bind.cpp.model.CppType;
import dev.nativeports.bind.cpp.model.Trait;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import nativeports.runtime.internal.calls.Marshal;

/** Gives a class Java's own methods for what its operators do: {@code equals}, {@code compareTo}, {@code toString}, iteration. */
final class Protocols {
    private static final Shape ONE = new Shape(1, 0, false, false);
    private static final Shape TWO = new Shape(2, 0, false, false);
    private static final String KEEP = ShippedRuntime.nameOf(Marshal.class) + ".keep";

    private final Context context;
    private final Plan plan;
    private final Scope scope;
    private final Signatures signatures;
    private final CppRecord record;
    private final BoundType bound;

    Protocols(Context context, Scope scope, Signatures signatures) {
        this.context = context;
        this.plan = context.plan();
        this.scope = scope;
        this.signatures = signatures;
        this.record = scope.owner().orElseThrow().record();
        this.bound = scope.owner().orElseThrow().bound();
    }

    void addAll() {
        if (record.is(Trait.EQUALITY)) {
            addEquality();
        }
        if (record.is(Trait.ORDERED) && !hasAny("compareTo")) {
            addOrder();
        }
        if (record.is(Trait.PRINTABLE) && signatures.own("toString()").isEmpty()) {
            long key = entry(
                    "print",
                    Shape.QUESTION,
                    "return np_::print(env, j0, [](std::ostream &stream, jlong j0) { operator<<(stream, " + object(0)
                            + "); });",
                    Set.of());
            method(
                    "toString()",
                    "java.lang.String toString()",
                    "",
                    "java.lang.String",
                    Names.RUNTIME + "Cpp.text(" + call(Shape.QUESTION, key, "this") + ")",
                    "this",
                    Set.of(key));
        }
        record.element().filter(element -> !hasAny("iterator")).ifPresent(this::addIteration);
        context.api()
                .lineage(record)
                .skip(1)
                .forEach(base -> context.catalog()
                        .findClass(base.type())
                        .filter(found -> found.parent() == null)
                        .ifPresent(found -> addCast(base, found.name())));
    }

    private void addEquality() {
        long equal = entry("equal", TWO, "return np_::equal(" + object(0) + ", " + object(1) + ", 0);", Set.of());
        long hash = entry("hash", ONE, "return np_::hash(" + object(0) + ", 0);", Set.of());
        // What a base's == finds equal may differ here, so a derived class's own is only used among its objects.
        String others = "if (!(other instanceof %s)) return %s;\n    "
                .formatted(bound.name(), bound.parent() == null ? "false" : "super.equals(other)");
        method(
                "equals(java.lang.Object)",
                "boolean equals(java.lang.Object other)",
                others,
                "boolean",
                call(TWO, equal, "this", "(" + bound.name() + ") other") + " != 0",
                "this, other",
                Set.of(equal, hash));
        if (signatures.own("hashCode()").isEmpty()
                && signatures.inherited("hashCode()").isEmpty()) {
            method(
                    "hashCode()",
                    "int hashCode()",
                    "",
                    "int",
                    "java.lang.Long.hashCode(" + call(ONE, hash, "this") + ")",
                    "this",
                    Set.of(equal, hash));
            signatures.add(
                    "hashCode()", new Offer("hashCode", "", "int", false, false, List.of(), Set.of(equal, hash)));
        }
    }

    private void addOrder() {
        long key = entry(
                "compare",
                TWO,
                "return %1$s < %2$s ? -1 : %2$s < %1$s ? 1 : 0;".formatted(object(0), object(1)),
                Set.of());
        String signature = "compareTo(" + bound.name() + ")";
        method(
                signature,
                "int compareTo(" + bound.name() + " other)",
                Names.RUNTIME + "Cpp.present(other, \"other\");\n    ",
                "int",
                "(int) " + call(TWO, key, "this", "other"),
                "this, other",
                Set.of(key));
        implement(
                "java.lang.Comparable<" + bound.name() + ">",
                signature,
                new Offer("compareTo", bound.name(), "int", false, false, List.of(), Set.of(key)));
    }

    private void addIteration(CppType element) {
        Outcome outcome = scope.isInstance()
                ? new Outcome("", false)
                : plan.outcome("walk " + record.spelling(), "iterating over " + record.spelling(), false);
        try {
            Codec codec = new Results(context.codecs()).element(element);
            long key = entry(
                    "walk " + codec.java(),
                    ONE,
                    "return np_::bits(static_cast<np_::Cursor *>(new np_::Walk<%s, %s>(*np_::from<%2$s *>(j0))));"
                            .formatted(codec.cpp(), record.spelling()),
                    codec.needs());
            Set<Long> needs = new HashSet<>(codec.needs());
            needs.add(key);
            String type = "java.util.Iterator<" + codec.type() + ">";
            String cursor = "new %sCursor<>(%s, this, %s, %s)"
                    .formatted(Names.RUNTIME, plan.layer(), call(ONE, key, "this"), codec.java());
            method("iterator()", type + " iterator()", "", type, cursor, "this", needs);
            implement(
                    "java.lang.Iterable<" + codec.type() + ">",
                    "iterator()",
                    new Offer("iterator", "", type, false, false, List.of(), needs));
            signatures.add(
                    "spliterator()",
                    new Offer("spliterator", "", "java.util.Spliterator", false, false, List.of(), needs));
            outcome.ways().add(needs);
            record.functions().stream()
                    .filter(function -> function.name().matches("c?(begin|end)")
                            && function.parameters().isEmpty())
                    .flatMap(function -> Stream.ofNullable(plan.outcomes().get(record.spelling() + function.id())))
                    .forEach(served -> served.ways().add(needs));
        } catch (Unbindable e) {
            outcome.reasons().add(e.reason());
        }
    }

    /** From a base that extends no other in Java. */
    private void addCast(CppRecord root, String rootName) {
        String signature = "dynamicCast(" + rootName + ")";
        if (root.is(Trait.POLYMORPHIC) && signatures.own(signature).isEmpty()) {
            long key = entry(
                    "cast from " + rootName,
                    ONE,
                    "return np_::bits(dynamic_cast<%s *>(np_::from<%s *>(j0)));"
                            .formatted(record.spelling(), root.spelling()),
                    Set.of());
            String address = plan.call(ONE, List.of(Names.RUNTIME + "Cpp.read(object, 0)", plan.function(key)));
            scope.java()
                    .members()
                    .add(Member.of(
                            signature,
                            "/** The same object as this class, or null if it is none. */\n",
                            "public static %s dynamicCast(%s object) {\n    return %sCpp.cast(object, %s, %s);\n}"
                                    .formatted(bound.name(), rootName, Names.RUNTIME, bound.descriptor(), address),
                            Set.of(key)));
        }
    }

    private boolean hasAny(String name) {
        return signatures.all().stream()
                .anyMatch(offer ->
                        offer.getValue().name().equals(name) || offer.getKey().equals("spl" + name + "()"));
    }

    private void implement(String type, String signature, Offer offer) {
        scope.java()
                .members()
                .add(new Member(Member.Section.INTERFACE, Names.erased(type), "", type, "", offer.needs()));
        signatures.add(signature, offer);
    }

    private void method(
            String signature, String heading, String first, String type, String value, String kept, Set<Long> needs) {
        String text = "@java.lang.Override public %s {\n    %s%s r$ = %s;\n    %s(%s);\n    return r$;\n}"
                .formatted(heading, first, type, value, KEEP, kept);
        scope.java().members().add(Member.of(signature, "", text, needs));
    }

    private long entry(String purpose, Shape shape, String body, Set<Long> needs) {
        long key = Keys.of(purpose + " " + bound.name() + bound.depth());
        plan.addEntry(key, shape, body, needs, scope.group(""));
        return key;
    }

    private String call(Shape shape, long key, String... objects) {
        List<String> words = new ArrayList<>();
        for (String object : objects) {
            words.add(Names.RUNTIME + "Cpp.read(" + object + ", " + bound.depth() + ")");
        }
        words.add(plan.function(key));
        return plan.call(shape, words);
    }

    private String object(int word) {
        return "*np_::from<const " + record.spelling() + " *>(j" + word + ")";
    }
}
