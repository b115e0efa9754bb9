package dev.nativeports.bind.api;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.PortException;
import dev.nativeports.format.Wildcards;
import dev.nativeports.format.c.Aggregate;
import dev.nativeports.format.c.CType;
import dev.nativeports.format.c.Enumeration;
import dev.nativeports.format.c.Lexer;
import dev.nativeports.format.c.TranslationUnit;
import dev.nativeports.format.json.JsonString;
import dev.nativeports.format.json.JsonValue;
import dev.nativeports.port.portfile.BindingsSpec;
import dev.nativeports.port.portfile.ErrorRule;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a portfile says of a library's functions, and its headers cannot. An entry that names what this version of the
 * library lacks is among the skipped, and one that contradicts the headers is an error.
 */
public final class FunctionConventions {
    private static final Pattern CONSTRUCTOR =
            Pattern.compile("(?i).*(?<!re)(open|new|create|init|prepare|alloc|connect).*");

    private final Map<String, CType> results = new TreeMap<>();
    private final Map<String, CType> outputs = new TreeMap<>();
    private final List<Destructor> destructors = new ArrayList<>();
    private final Pattern signalTakers;
    private final Set<String> otherDestructors = new HashSet<>();
    private final Set<String> freeingLast = new HashSet<>();
    private final Set<String> fallible = new HashSet<>();
    private final Pattern transferring;
    private final Pattern leaves;
    private final Pattern unwinding;

    /**
     * The function that frees a struct or a handle.
     *
     * @param named the type as the portfile has it
     * @param freed the struct, or the typedef of {@code void} or {@code void *}
     */
    public record Destructor(CType named, CType freed, String function) {}

    /** When a function frees an argument. */
    public enum Frees {
        NEVER,
        ALWAYS,
        ON_ZERO
    }

    FunctionConventions(BindingsSpec spec, TranslationUnit unit, Api api) {
        signalTakers = Wildcards.pattern(spec.signalTakers());
        leaves = Wildcards.pattern(spec.leaf());
        transferring = Wildcards.pattern(Stream.of(
                        spec.owned().stream().map(JsonString::text),
                        spec.frees().keySet().stream(),
                        spec.consumes().keySet().stream(),
                        spec.errors().stream().flatMap(rule -> withErrorsToFree(rule, api)))
                .flatMap(Function.identity())
                .flatMap(key -> RuleText.names(key.replace("?", "")).stream())
                .toList());
        unwinding = Wildcards.pattern(spec.unwinding());
        new TreeMap<>(spec.returns()).forEach((function, type) -> addResult(function, type, unit, api));
        // Of two entries for one type, the later is a project's.
        spec.destructors().forEach((type, entry) -> {
            List<JsonValue> functions = entry.oneOrMore();
            addDestructor(type, functions.get(0), unit, api);
            functions.stream().skip(1).forEach(function -> addOtherDestructor(function, api));
        });
        spec.frees().values().stream()
                .map(function -> function.text().replace("?", ""))
                .forEach(freeingLast::add);
    }

    /** The type that a function's {@code void *} result really has. */
    public Optional<CType> result(String function) {
        return Optional.ofNullable(results.get(function));
    }

    /** The function with the type that its {@code void **} really has, which only the {@code Api} class goes by. */
    public Api.Callable withStatedOutput(Api.Callable function) {
        CType stated = outputs.get(function.name());
        if (stated == null) {
            return function;
        }
        CType.Function type = function.type();
        List<CType.Parameter> parameters = new ArrayList<>(type.parameters());
        CType.Parameter output = voidOutputs(type).get(0);
        parameters.set(parameters.indexOf(output), new CType.Parameter(output.name(), new CType.Pointer(stated)));
        return function.retyped(new CType.Function(type.result(), parameters, type.variadic(), type.marks()));
    }

    Stream<CType> statedTypes() {
        return Stream.concat(results.values().stream(), outputs.values().stream());
    }

    /** The destructors of a struct or a typedef that are bound. */
    public List<Destructor> destructors(CType freed, Api api) {
        return destructors.stream()
                .filter(each -> each.freed().equals(freed) && api.callables().containsKey(each.function()))
                .toList();
    }

    public Frees destroys(String function) {
        boolean named = isDestructor(function) || freeingLast.contains(function);
        return !named ? Frees.NEVER : fallible.contains(function) ? Frees.ON_ZERO : Frees.ALWAYS;
    }

    /** Which parameter a function {@linkplain #destroys destroys}. */
    public int freedParameter(Api.Callable function) {
        return freeingLast.contains(function.name()) && !isDestructor(function.name())
                ? Math.max(0, function.type().parameters().size() - 1)
                : 0;
    }

    private boolean isDestructor(String function) {
        return otherDestructors.contains(function)
                || destructors.stream().anyMatch(each -> each.function().equals(function));
    }

    /** Whether its name says that a function makes something new, and so does not read a handle that it writes. */
    public boolean constructs(String function) {
        return CONSTRUCTOR.matcher(function).matches();
    }

    public boolean takesSignals(String function) {
        return signalTakers.matcher(function).matches();
    }

    /** Whether a callback that throws must not return to the function, which expects it to leave by {@code longjmp}. */
    public boolean unwinds(String function) {
        return unwinding.matcher(function).matches();
    }

    /** Whether a rule may say that a function gives or takes ownership, of an error too. */
    public boolean transfers(String function) {
        return transferring.matcher(function).matches();
    }

    /** Whether a function neither blocks nor calls back. */
    public boolean isLeaf(String function) {
        return leaves.matcher(function).matches();
    }

    /** The functions whose failure may give something that the rule's cleanup frees. One that takes nothing frees no result. */
    private static Stream<String> withErrorsToFree(ErrorRule rule, Api api) {
        JsonString cleanup = rule.cleanup();
        Api.Callable function =
                cleanup == null ? null : api.callables().get(cleanup.text().replace("?", ""));
        if (cleanup == null || (function != null && function.type().parameters().isEmpty())) {
            return Stream.empty();
        }
        return rule.functions().isEmpty()
                ? Stream.of("*")
                : rule.functions().stream().map(JsonString::text);
    }

    private void addResult(String function, JsonString text, TranslationUnit unit, Api api) {
        Api.Callable callable = api.callables().get(function);
        Optional<CType> type = unit.typeName(new Lexer(text.text()).tokens());
        if (callable == null || type.isEmpty()) {
            api.skip(
                    "the result type of " + function,
                    (callable == null ? function + " is not bound" : "the headers have no " + text));
        } else if (callable.type().result().pointee() != CType.Basic.VOID
                && voidOutputs(callable.type()).size() != 1) {
            throw RuleText.contradiction(text.value(), function + " does not give void *", callable)
                    .hint("write only functions that give void *, as their result or through one void **");
        } else if (!(type.get().resolved() instanceof CType.Pointer)) {
            throw text.value().error(text + " is no pointer").hint("write a pointer type, such as " + text + " *");
        } else {
            (callable.type().result().pointee() == CType.Basic.VOID ? results : outputs).put(function, type.get());
        }
    }

    private static List<CType.Parameter> voidOutputs(CType.Function function) {
        return function.parameters().stream()
                .filter(parameter -> parameter.type().pointee() instanceof CType.Pointer inner
                        && inner.pointee() == CType.Basic.VOID)
                .toList();
    }

    /** The name in {@code close == 0}, which is noted as one that may fail. */
    private String withoutCondition(JsonValue entry, Api api) {
        String name = entry.string().replaceFirst("\\s*==\\s*0$", "");
        Api.Callable callable = api.callables().get(name);
        if (!name.equals(entry.string()) && callable != null) {
            CType result = callable.type().result().resolved();
            if (!(result instanceof CType.Basic || result instanceof Enumeration)
                    || result == CType.Basic.VOID
                    || result == CType.Basic.BOOL) {
                throw RuleText.contradiction(entry, name + " gives no number", callable)
                        .hint("write == 0 only after a function that gives a number");
            }
            fallible.add(name);
        }
        return name;
    }

    private void addDestructor(String name, JsonValue entry, TranslationUnit unit, Api api) {
        String function = withoutCondition(entry, api);
        CType type = unit.typeName(new Lexer(name).tokens()).orElse(unit.tags().get(name));
        CType freed = type == null ? null : freed(type);
        Api.Callable callable = api.callables().get(function);
        if (type == null || freed == null) {
            api.skip(Bindings.Skipped.destructorOf(name), "the headers have no struct or handle of that name");
        } else if (callable == null) {
            api.skip(Bindings.Skipped.destructorOf(name), function + " is not bound");
        } else if (!frees(callable.type(), freed)) {
            throw RuleText.contradiction(entry, function + " cannot free a " + name, callable)
                    .hint("write the name of a function whose parameter is a pointer to " + name);
        } else {
            destructors.add(0, new Destructor(type, freed, function));
        }
    }

    private static @Nullable CType freed(CType type) {
        CType plain = Objects.requireNonNullElse(type.pointee(), type.resolved());
        if (plain != CType.Basic.VOID) {
            return plain instanceof Aggregate ? plain : null;
        }
        return HandleCatalog.typedefs(type).findFirst().orElse(null);
    }

    /** Only a program calls it, so it may have further parameters. An older library may lack it. */
    private void addOtherDestructor(JsonValue entry, Api api) {
        String function = withoutCondition(entry, api);
        Api.Callable callable = api.callables().get(function);
        if (callable != null
                && callable.type().parameters().stream()
                        .findFirst()
                        .map(first -> first.type().pointee())
                        .isEmpty()) {
            throw RuleText.contradiction(entry, function + " takes no pointer first", callable)
                    .hint("write the name of a function whose first parameter is the pointer to free");
        }
        otherDestructors.add(function);
    }

    /** Some take the address of the handle, to clear it. Some take further structs, such as an allocator, or NULL. */
    private static boolean frees(CType.Function function, CType freed) {
        if (function.parameters().isEmpty()
                || !function.parameters().stream()
                        .skip(1)
                        .allMatch(more -> more.type().pointee() instanceof Aggregate)) {
            return false;
        }
        CType wanted = freed instanceof Aggregate ? freed : CType.Basic.VOID;
        CType target = function.parameters().get(0).type().pointee();
        return target == CType.Basic.VOID
                || wanted.equals(target)
                || (target != null && wanted.equals(target.pointee()));
    }

    static PortException invalid(String field, String value, String expected) {
        String what = "'" + value + "' in the portfile's " + field + " cannot be understood";
        return new PortException(ErrorKind.INVALID_MANIFEST, what).hint("write " + expected);
    }
}
