package dev.nativeports.bind.cpp.plan;

import dev.nativeports.bind.cpp.map.Names;
import dev.nativeports.bind.cpp.model.CppFunction;
import dev.nativeports.bind.cpp.model.CppFunction.Kind;
import dev.nativeports.bind.cpp.model.CppFunction.Mark;
import dev.nativeports.bind.cpp.model.CppRecord;
import dev.nativeports.bind.cpp.model.CppType;
import dev.nativeports.bind.cpp.model.Place;
import dev.nativeports.bind.cpp.model.Trait;
import dev.nativeports.bind.cpp.plan.Operation.Flag;
import dev.nativeports.bind.cpp.plan.Operation.Role;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Makes the operations of functions, and notes why one has none. */
final class Operations {
    /** A Java method has room for 255 words, and a native one needs up to two for each. */
    private static final int MOST_PARAMETERS = 40;

    private final Context context;

    Operations(Context context) {
        this.context = context;
    }

    /**
     * Those of one function: itself, a setter if it gives a reference to a value, and a form that takes arrays of objects.
     *
     * @param owner the class that is to have the methods, or null for a package's
     * @param declarer the class that has the function, which may be a base of that, or null for a free one
     */
    List<Operation> of(CppFunction function, @Nullable CppRecord owner, @Nullable CppRecord declarer) {
        String qualified =
                declarer == null ? function.place().qualified() : declarer.spelling() + "::" + function.name();
        if (function.is(Mark.DELETED) || function.kind() == Kind.DESTRUCTOR || context.isSkipped(qualified)) {
            return List.of();
        }
        Outcome outcome = outcome(function, qualified, owner, declarer);
        int operands = function.isTemplate() ? 0 : function.parameterTypes().size() + (declarer == null ? 0 : 1);
        Optional<String> name = function.isTemplate() ? Optional.empty() : name(function, operands);
        if (function.isTemplate()) {
            outcome.reasons().add("it takes none of the usual types; name an instance in bindings.templates");
        } else if (name.isEmpty()) {
            outcome.reasons().add("Java has no use for this operator");
        } else if (function.signature().isVariadic() && !Formats.isLikePrintf(function, context)) {
            outcome.reasons().add("it takes a variable number of arguments");
        } else if (operands > MOST_PARAMETERS) {
            outcome.reasons().add("it has more than " + MOST_PARAMETERS + " parameters");
        } else if (!isExported(function, declarer)) {
            outcome.reasons().add(Outcome.NOT_EXPORTED + "it");
        } else {
            Operation operation = operation(function, outcome, name.get(), qualified, owner, declarer);
            if (function.signature().isVariadic()) {
                return List.of(Formats.withPlainText(operation));
            }
            List<Operation> all = new ArrayList<>(List.of(operation));
            if (isAssignable(function.result()) && !operation.is(Flag.PROTECTED)) {
                all.add(setter(operation, function));
            }
            ObjectArrays.in(operation, context).ifPresent(all::add);
            SizedText.withWholeRanges(operation, context).ifPresent(all::add);
            return all;
        }
        return List.of();
    }

    /** A constructor that the compiler provides. */
    Operation implicitConstructor(CppRecord record, List<Operation.Parameter> parameters) {
        String declaration = record.spelling() + (parameters.isEmpty() ? "()" : "(const " + record.spelling() + " &)");
        return new Operation(
                new Outcome(declaration, false),
                context.docs().of(record.type().place(), 0, declaration),
                "",
                Role.CONSTRUCTOR,
                EnumSet.noneOf(Flag.class),
                parameters,
                parameters.size(),
                record.type(),
                arguments -> record.spelling() + list(arguments));
    }

    private Outcome outcome(
            CppFunction function, String qualified, @Nullable CppRecord owner, @Nullable CppRecord declarer) {
        CppFunction.Instance instance = function.instance();
        boolean isListed = instance != null && instance.isListed();
        boolean isTemplate = function.isTemplate()
                || instance != null
                || (declarer != null && declarer.type().needsInstantiation());
        String title = (isTemplate ? "template " : "")
                + qualified
                + (isListed ? given(function) : "")
                + function.parameterList();
        String id = instance == null || isListed ? function.id() : instance.template();
        boolean isAdopted = declarer != null && !declarer.equals(owner);
        return isAdopted || !function.place().isPublic()
                ? new Outcome(title, false)
                : context.plan().outcome((declarer == null ? "" : declarer.spelling()) + id, title, !isTemplate);
    }

    private boolean isExported(CppFunction function, @Nullable CppRecord declarer) {
        String symbol = function.symbol();
        // An abstract class need only have the variant of its constructor that a derived one calls.
        boolean ofAbstract = function.kind() == Kind.CONSTRUCTOR && declarer != null && declarer.is(Trait.ABSTRACT);
        return symbol == null
                || function.is(Mark.VIRTUAL)
                || ofAbstract
                || context.exported().test(symbol);
    }

    private static Optional<String> name(CppFunction function, int operands) {
        CppFunction.Instance instance = function.instance();
        Optional<String> plain = Optional.of(function.name());
        if (function.kind() == Kind.CONSTRUCTOR) {
            return Optional.of("");
        } else if (function.kind() == Kind.CONVERSION) {
            String type = Names.words(function.result().target().spelling());
            plain = Optional.of("to"
                    + Names.capitalised(
                            type.equals("bool")
                                    ? "boolean"
                                    : type + (function.result().is(CppType.Kind.POINTER) ? "_ptr" : "")));
        } else if (CppFunction.isOperator(function.name())) {
            plain = OperatorNames.of(function.name(), operands);
        }
        return plain.map(name -> Names.method(instance == null ? name : Names.instance(name, instance.named())));
    }

    private Operation operation(
            CppFunction function,
            Outcome outcome,
            String name,
            String qualified,
            @Nullable CppRecord owner,
            @Nullable CppRecord declarer) {
        List<CppType> types = function.parameterTypes();
        boolean takesSelf = owner != null && declarer == null;
        boolean isPostfix = name.matches("post(In|De)crement") && CppFunction.isOperator(function.name());
        List<Operation.Parameter> parameters = IntStream.range(takesSelf ? 1 : 0, types.size() - (isPostfix ? 1 : 0))
                .mapToObj(i -> new Operation.Parameter(
                        function.declared(i).name(),
                        types.get(i),
                        function.declared(i).written()))
                .toList();
        Role role = switch (function.kind()) {
            case CONSTRUCTOR -> Role.CONSTRUCTOR;
            case STATIC -> Role.STATIC;
            case FREE -> takesSelf ? Role.METHOD : Role.STATIC;
            default -> Role.METHOD;
        };
        Set<Flag> flags = flags(function, takesSelf, declarer);
        String callee = callee(function, qualified, flags, owner, declarer);
        Function<List<String>, String> call = arguments -> {
            List<String> all = new ArrayList<>(takesSelf ? List.of("self") : List.of());
            all.addAll(arguments);
            all.addAll(isPostfix ? List.of("0") : List.of());
            return callee + list(all);
        };
        boolean isHidden = flags.contains(Flag.PROTECTED) && role != Role.CONSTRUCTOR;
        String shown = role == Role.CONSTRUCTOR || function.kind() == Kind.CONVERSION
                ? ""
                : function.result().shown() + " ";
        return new Operation(
                outcome,
                context.docs().of(function.place(), shown + qualified + given(function) + function.parameterList()),
                name,
                role,
                flags,
                parameters,
                isHidden || takesSelf || isPostfix ? parameters.size() : function.required(),
                role == Role.CONSTRUCTOR && owner != null ? owner.type() : function.result(),
                call,
                isHidden && declarer != null ? access(function, declarer) : "",
                Optional.of(function).filter(each -> each.is(Mark.VIRTUAL) && each.kind() == Kind.METHOD),
                Optional.ofNullable(function.instance())
                        .map(CppFunction.Instance::arguments)
                        .orElse(List.of()));
    }

    private static Set<Flag> flags(CppFunction function, boolean takesSelf, @Nullable CppRecord declarer) {
        CppFunction.Instance instance = function.instance();
        CppType first = function.parameterTypes().stream().findFirst().orElse(CppType.VOID);
        boolean movesOwn = declarer != null
                && declarer.is(Trait.COPYABLE)
                && function.parameterTypes().size() == 1
                && (function.kind() == Kind.CONSTRUCTOR || function.name().equals("operator="))
                && first.is(CppType.Kind.RVALUE_REFERENCE)
                && first.part().spelling().equals(declarer.spelling());
        Set<Flag> flags = EnumSet.noneOf(Flag.class);
        set(flags, Flag.CONST, takesSelf ? !first.isReference() || first.part().isConst() : function.is(Mark.CONST));
        set(flags, Flag.NOEXCEPT, function.is(Mark.NOEXCEPT));
        set(flags, Flag.PROTECTED, !function.place().isPublic());
        set(flags, Flag.UNCALLABLE, function.place().access() == Place.Access.PRIVATE);
        set(flags, Flag.TRIED, instance != null && !instance.isListed());
        set(
                flags,
                Flag.GLOBAL,
                declarer == null && function.place().namespaces().isEmpty());
        set(flags, Flag.SECONDARY, function.kind() == Kind.CONVERSION || CppFunction.isOperator(function.name()));
        set(flags, Flag.LAST_RESORT, movesOwn || function.is(Mark.FOR_RVALUES));
        return flags;
    }

    private static void set(Set<Flag> flags, Flag flag, boolean holds) {
        if (holds) {
            flags.add(flag);
        }
    }

    private static String callee(
            CppFunction function,
            String qualified,
            Set<Flag> flags,
            @Nullable CppRecord owner,
            @Nullable CppRecord declarer) {
        CppFunction.Instance instance = function.instance();
        String given = instance == null ? "" : instance.writtenAfter(function.name());
        if (declarer == null || owner == null) {
            // Only its arguments lead to a friend that its class defines.
            // In brackets, a macro of its name does not apply.
            return function.is(Mark.FRIEND) ? function.name() + given : "(::" + qualified + given + ")";
        }
        String self = declarer.equals(owner)
                ? "self"
                : "static_cast<"
                        + declarer.type().withConst(function.is(Mark.CONST)).code() + " &>(self)";
        return switch (function.kind()) {
            case CONSTRUCTOR -> "np_::Same<" + owner.spelling() + ">";
            case STATIC -> qualified + given;
            case CONVERSION -> self + ".operator " + function.result().code();
            default ->
                flags.contains(Flag.PROTECTED)
                        ? "(" + self + ".*np_access::member())"
                        : (function.is(Mark.FOR_RVALUES) ? "std::move(" + self + ")" : self) + "." + function.name()
                                + given;
        };
    }

    /** A derived class may point to a protected function, and anyone may then call that. */
    private static String access(CppFunction function, CppRecord declarer) {
        return "struct np_access : %1$s { static auto member() { return static_cast<np_::Same<%2$s> %1$s::*>(&np_access::%3$s); } }; "
                .formatted(declarer.spelling(), function.signature().spelling(), function.name());
    }

    private static String given(CppFunction function) {
        CppFunction.Instance instance = function.instance();
        return instance == null || instance.arguments().isEmpty() || function.kind() == Kind.CONSTRUCTOR
                ? ""
                : (function.name().endsWith("<") ? " <" : "<") + String.join(", ", instance.arguments()) + ">";
    }

    private boolean isAssignable(CppType result) {
        CppType value = result.bare();
        return result.is(CppType.Kind.REFERENCE)
                && !value.isConst()
                && !value.is(CppType.Kind.ARRAY)
                && context.codecs().isCopied(value);
    }

    /** For {@code T &at(int)}, {@code setAt(int, T)}. */
    private static Operation setter(Operation getter, CppFunction function) {
        List<Operation.Parameter> parameters = new ArrayList<>(getter.parameters());
        parameters.add(new Operation.Parameter("value", getter.result().part()));
        Set<Flag> flags = EnumSet.of(Flag.SECONDARY);
        getter.flags().stream().filter(flag -> flag != Flag.NOEXCEPT).forEach(flags::add);
        return new Operation(
                new Outcome(getter.outcome().title(), false),
                getter.javadoc(),
                function.name().equals("operator[]")
                        ? "set"
                        : "set"
                                + Names.capitalised(
                                        getter.name().replaceFirst("^[gG]et_?(?=[A-Za-z])(?<=_|.(?=[A-Z]))", "")),
                getter.role(),
                flags,
                parameters,
                parameters.size(),
                CppType.VOID,
                arguments -> getter.call().apply(arguments.subList(0, arguments.size() - 1)) + " = "
                        + arguments.get(arguments.size() - 1));
    }

    private static String list(List<String> arguments) {
        return "(" + String.join(", ", arguments) + ")";
    }
}
