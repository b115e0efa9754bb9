package dev.nativeports.bind.cpp.plan;

import dev.nativeports.bind.cpp.map.BoundType;
import dev.nativeports.bind.cpp.map.Keys;
import dev.nativeports.bind.cpp.map.Names;
import dev.nativeports.bind.cpp.model.CppFunction;
import dev.nativeports.bind.cpp.model.CppFunction.Kind;
import dev.nativeports.bind.cpp.model.CppFunction.Mark;
import dev.nativeports.bind.cpp.model.CppRecord;
import dev.nativeports.bind.cpp.model.CppType;
import dev.nativeports.bind.cpp.model.Place;
import dev.nativeports.bind.cpp.model.Trait;
import dev.nativeports.bind.cpp.plan.Operation.Flag;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Plans the Java class of one C++ class. */
final class Classes {
    private final Context context;
    private final Operations operations;
    private final Set<String> pointedTo;
    private final Exceptions exceptions;

    Classes(Context context) {
        this.context = context;
        this.operations = new Operations(context);
        this.exceptions = new Exceptions(context);
        this.pointedTo = ObjectArrays.pointedTo(context.api());
    }

    /** {@code operators} are the free ones whose first operand it is. */
    void add(CppRecord record, BoundType bound, List<CppFunction> operators) {
        BoundType parent = bound.parent();
        JavaType java = context.plan()
                .add(new JavaType(
                        bound.name(),
                        bound.outer(),
                        context.docs().of(record.type().place(), record.type().shown()),
                        (record.isFinal() ? "final class " : "class ") + bound.simpleName() + " extends "
                                + (parent == null ? Names.RUNTIME + "CppObject" : parent.name())));
        List<Subclasses.Virtual> virtuals = Subclasses.virtuals(record, context);
        boolean isExtensible = !record.isFinal()
                && (!virtuals.isEmpty() || record.is(Trait.ABSTRACT))
                && record.type().isAccessible()
                && hasConstructor(record);
        Scope scope = new Scope(
                java,
                Optional.of(new Scope.Owner(record, bound, isExtensible ? Keys.of("subclass " + bound.name()) : 0)));
        addDescriptor(scope);

        List<Operation> all = new ArrayList<>();
        record.functions().stream()
                .filter(function -> isWanted(function, record, isExtensible))
                .forEach(function -> all.addAll(operations.of(function, record, record)));
        all.replaceAll(operation -> SizedText.corrected(operation, record, context));
        operators.forEach(function -> all.addAll(operations.of(function, record, null)));
        all.addAll(record.type().isAccessible() ? implicitConstructors(record, isExtensible) : List.of());
        Variables variables = new Variables(context);
        record.variables().stream()
                .filter(variable -> variable.place().isPublic())
                .forEach(variable -> all.addAll(variables.of(variable, record, java)));
        all.addAll(otherBases(record, virtuals));
        Exceptions.message(record).ifPresent(all::add);
        if (context.codecs().facts().isSafeToCopy(record.type())
                && record.is(Trait.LIGHT)
                && !record.is(Trait.POLYMORPHIC)
                && parent == null) {
            all.add(ObjectArrays.neighbour(record));
            if (record.is(Trait.DEFAULT_CONSTRUCTIBLE) && pointedTo.contains(record.spelling())) {
                all.add(ObjectArrays.allocation(record));
            }
        }

        Signatures signatures = new Signatures(context, scope);
        new Methods(context, scope, signatures).add(all);
        new Protocols(context, scope, signatures).addAll();
        if (isExtensible) {
            new Subclasses(context, scope).addAll(signatures);
        }
        exceptions.addTo(scope);
    }

    private static boolean isWanted(CppFunction function, CppRecord record, boolean isExtensible) {
        Place.Access access = function.place().access();
        if (function.is(Mark.DEFAULTED)
                && !record.is(Trait.COPYABLE)
                && function.parameterTypes().stream().anyMatch(type -> type.is(CppType.Kind.REFERENCE))
                && !record.is(Trait.ABSTRACT)) {
            // The compiler would delete it, if it looked.
            return false;
        } else if (function.kind() == Kind.CONSTRUCTOR && !record.type().isAccessible()) {
            // A private class may be there only so that no one else can call a function.
            return false;
        } else if (function.kind() == Kind.CONSTRUCTOR) {
            return access == Place.Access.PUBLIC
                    ? isExtensible || !record.is(Trait.ABSTRACT)
                    : access == Place.Access.PROTECTED && isExtensible && function.instance() == null;
        }
        return access == Place.Access.PUBLIC
                || (access == Place.Access.PROTECTED
                        && function.kind() == Kind.METHOD
                        && !function.isTemplate()
                        && !record.isFinal()
                        && record.is(Trait.POLYMORPHIC))
                || (function.is(Mark.VIRTUAL)
                        && !record.isFinal()
                        && (access == Place.Access.PROTECTED || function.is(Mark.PURE)));
    }

    private static boolean hasConstructor(CppRecord record) {
        List<CppFunction> declared = constructors(record);
        return declared.isEmpty()
                || record.is(Trait.DEFAULT_CONSTRUCTIBLE)
                || declared.stream()
                        .anyMatch(each -> !each.is(Mark.DELETED) && each.place().access() != Place.Access.PRIVATE);
    }

    private static List<CppFunction> constructors(CppRecord record) {
        return record.functions().stream()
                .filter(function -> function.kind() == Kind.CONSTRUCTOR)
                .toList();
    }

    private List<Operation> implicitConstructors(CppRecord record, boolean isExtensible) {
        List<CppFunction> declared = constructors(record).stream()
                .filter(each -> !each.isTemplate() && each.instance() == null)
                .toList();
        List<Operation> implicit = new ArrayList<>();
        boolean mayLackIt = record.is(Trait.ABSTRACT)
                && isExtensible
                && (declared.isEmpty() || record.type().needsInstantiation());
        if ((record.is(Trait.DEFAULT_CONSTRUCTIBLE) || mayLackIt)
                && declared.stream().noneMatch(each -> each.required() == 0)) {
            implicit.add(operations.implicitConstructor(record, List.of()));
        }
        if (context.codecs().facts().isSafeToCopy(record.type())
                && record.copyConstructor().isEmpty()) {
            CppType other = record.type().withConst(true).reference();
            implicit.add(operations.implicitConstructor(record, List.of(new Operation.Parameter("other", other))));
        }
        return implicit;
    }

    /** A view as each base that Java does not extend, and those bases' virtual functions, so that a subclass can override them. */
    private List<Operation> otherBases(CppRecord record, List<Subclasses.Virtual> virtuals) {
        Optional<CppType> parent = context.catalog().parentOf(record);
        List<Operation> found = new ArrayList<>();
        for (CppRecord.Base base : record.bases()) {
            if (base.isPublic()
                    && !parent.map(CppType::spelling)
                            .equals(Optional.of(base.type().spelling()))) {
                String name = context.catalog()
                        .find(base.type())
                        .map(BoundType::simpleName)
                        .orElse(base.type().place().name());
                String type = base.type().spelling();
                found.add(new Operation(
                        new Outcome(type, false),
                        "/** This object as its base {@code "
                                + base.type().place().name() + "}. */\n",
                        Names.method("as" + Names.capitalised(name)),
                        Operation.Role.METHOD,
                        EnumSet.of(Flag.CONST, Flag.SECONDARY, Flag.GIVES_PART),
                        List.of(),
                        0,
                        base.type().reference(),
                        arguments -> "static_cast<const " + type + " &>(self)"));
            }
        }
        List<CppRecord> inherited = parent.flatMap(context.api()::record).stream()
                .flatMap(context.api()::lineage)
                .toList();
        virtuals.stream()
                .filter(each -> each.obstacle().isEmpty())
                .filter(each -> !each.declarer().equals(record) && !inherited.contains(each.declarer()))
                .forEach(each -> found.addAll(operations.of(each.function(), record, each.declarer())));
        return found;
    }

    private void addDescriptor(Scope scope) {
        CppRecord record = scope.owner().orElseThrow().record();
        BoundType bound = scope.owner().orElseThrow().bound();
        String self = "np_::from<" + record.spelling() + " *>(j0)";
        long delete =
                record.is(Trait.DELETABLE) ? service(scope, Keys.delete(bound), "delete " + self + "; return 0;") : 0;
        if (record.is(Trait.COPYABLE)) {
            // Whatever copies one needs this, so that a class that only seems copyable fails once.
            String copy = "%1$s *np_copy_%2$s(const %1$s &other) { return new %1$s(other); }"
                    .formatted(record.spelling(), Keys.hex(Keys.copy(bound)));
            context.plan()
                    .add(new Unit(Keys.copy(bound), scope.group(""), "inline " + copy, Set.of(), Unit.Kind.CHECK));
        }
        BoundType parent = bound.parent();
        long upcast = parent == null
                ? 0
                : service(
                        scope,
                        Keys.of("upcast " + bound.name() + parent.name()),
                        "return np_::bits(static_cast<"
                                + context.catalog()
                                        .parentOf(record)
                                        .orElseThrow()
                                        .spelling() + " *>(" + self + "));");
        long share = !record.is(Trait.SHARES_ITSELF)
                ? 0
                : service(
                        scope,
                        Keys.of("share " + bound.name()),
                        "return np_::bits(new np_::Share(" + self + ", np_::Ending{j1, j2}));");
        String text = """
                /** Only generated code may use it. */
                public static final %1$sCppClass<%2$s> TYPE$ = new %1$sCppClass<%2$s>(%2$s.class, %3$s, %4$s, %2$s::new, %5$s, %6$s, %7$s, %8$s);

                /** Only generated code may use it. */
                protected %9$s(%1$sCppClass<?> unused) { super(unused); }

                @java.lang.Override public %2$s owned() { super.owned(); return this; }

                @java.lang.Override public %2$s released() { super.released(); return this; }""".formatted(
                        Names.RUNTIME,
                        bound.name(),
                        context.plan().layer(),
                        parent == null ? "null" : parent.descriptor(),
                        context.codecs().facts().isView(record.type()),
                        Keys.literal(delete),
                        Keys.literal(upcast),
                        Keys.literal(share),
                        bound.simpleName());
        scope.java().members().add(Member.of("TYPE$", "", text, Set.of()));
    }

    private long service(Scope scope, long key, String body) {
        context.plan().addEntry(key, Shape.SERVICE, body, Set.of(), scope.group(""));
        return key;
    }
}
