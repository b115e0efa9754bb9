package dev.nativeports.bind.api;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.PortException;
import dev.nativeports.format.Wildcards;
import dev.nativeports.format.c.Aggregate;
import dev.nativeports.format.c.CType;
import dev.nativeports.format.c.Enumeration;
import dev.nativeports.format.c.Lexer;
import dev.nativeports.format.c.TranslationUnit;
import dev.nativeports.port.portfile.BindingsSpec;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a portfile says of a library's functions, and its headers cannot. An entry that names what this version of the
 * library lacks is among the skipped, and one that contradicts the headers is an error.
 */
public final class FunctionConventions {
    private static final Pattern CONSTRUCTOR =
            Pattern.compile("(?i).*(?<!re)(open|new|create|init|prepare|alloc|connect).*");

    private final Map<String, CType> results = new TreeMap<>();
    private final List<Destructor> destructors = new ArrayList<>();
    private final Pattern signalTakers;
    private final Set<String> otherDestructors = new HashSet<>();
    private final Set<String> fallible = new HashSet<>();
    private final KeptRules kept;
    private final Pattern leaves;
    private final Pattern unwinding;

    /** The function that frees a struct. {@code named} is the type as the portfile has it, which may be a handle. */
    public record Destructor(CType named, Aggregate struct, String function) {}

    /** When a function frees its first argument. */
    public enum Frees {
        NEVER,
        ALWAYS,
        ON_ZERO
    }

    FunctionConventions(BindingsSpec spec, TranslationUnit unit, Api api) {
        signalTakers = Wildcards.pattern(spec.signalTakers());
        leaves = Wildcards.pattern(spec.leaf());
        unwinding = Wildcards.pattern(spec.unwinding());
        new TreeMap<>(spec.returns()).forEach((function, type) -> addResult(function, type, unit, api));
        new TreeMap<>(spec.destructors()).forEach((type, entry) -> {
            List<String> functions = BindingsSpec.names(entry).stream()
                    .map(text -> withoutCondition(text, api))
                    .toList();
            addDestructor(type, functions.get(0), unit, api);
            functions.stream().skip(1).forEach(function -> addOtherDestructor(function, api));
        });
        kept = new KeptRules(spec.keeps(), api);
    }

    /** The type that a function's {@code void *} result really has. */
    public Optional<CType> result(String function) {
        return Optional.ofNullable(results.get(function));
    }

    Collection<CType> results() {
        return results.values();
    }

    public List<Destructor> destructors() {
        return destructors;
    }

    public Frees destroys(String function) {
        boolean named = otherDestructors.contains(function)
                || destructors.stream().anyMatch(each -> each.function().equals(function));
        return !named ? Frees.NEVER : fallible.contains(function) ? Frees.ON_ZERO : Frees.ALWAYS;
    }

    /** Whether its name says that a function makes something new, and so does not read a handle that it writes. */
    public boolean constructs(String function) {
        return CONSTRUCTOR.matcher(function).matches();
    }

    public List<KeptRules.Kept> kept(String function) {
        return kept.of(function);
    }

    public boolean takesSignals(String function) {
        return signalTakers.matcher(function).matches();
    }

    /** Whether a callback that throws must not return to the function, which expects it to leave by {@code longjmp}. */
    public boolean unwinds(String function) {
        return unwinding.matcher(function).matches();
    }

    /** Whether a function neither blocks nor calls back. */
    public boolean isLeaf(String function) {
        return leaves.matcher(function).matches();
    }

    private void addResult(String function, String text, TranslationUnit unit, Api api) {
        Api.Callable callable = api.callables().get(function);
        Optional<CType> type = unit.typeName(new Lexer(text).tokens());
        if (callable == null || type.isEmpty()) {
            api.skip(
                    "the result type of " + function,
                    (callable == null ? function + " is not bound" : "the headers have no " + text));
        } else if (target(callable.type().result()) != CType.Basic.VOID) {
            String declaration = callable.type().declare(function);
            throw invalid("bindings.returns", function, "only functions that give void *")
                    .evidence("it is " + declaration);
        } else if (!(type.get().resolved() instanceof CType.Pointer)) {
            throw invalid("bindings.returns", text, "a pointer type, such as " + text + " *");
        } else {
            results.put(function, type.get());
        }
    }

    /** The name in {@code close == 0}, which is noted as one that may fail. */
    private String withoutCondition(String text, Api api) {
        String name = text.replaceFirst("\\s*==\\s*0$", "");
        Api.Callable callable = api.callables().get(name);
        if (!name.equals(text) && callable != null) {
            CType result = callable.type().result().resolved();
            if (!(result instanceof CType.Basic || result instanceof Enumeration)
                    || result == CType.Basic.VOID
                    || result == CType.Basic.BOOL) {
                throw invalid("bindings.destructors", text, "== 0 only after a function that gives a number")
                        .evidence("it is " + callable.type().declare(name));
            }
            fallible.add(name);
        }
        return name;
    }

    private void addDestructor(String name, String function, TranslationUnit unit, Api api) {
        CType type = unit.typeName(new Lexer(name).tokens()).orElse(unit.tags().get(name));
        CType struct = type == null || type.resolved() instanceof Aggregate ? type : target(type);
        Api.Callable callable = api.callables().get(function);
        if (type == null || struct == null || !(struct.resolved() instanceof Aggregate aggregate)) {
            api.skip(Bindings.Skipped.destructorOf(name), "the headers have no struct or handle of that name");
        } else if (callable == null) {
            api.skip(Bindings.Skipped.destructorOf(name), function + " is not bound");
        } else if (!frees(callable.type(), aggregate)) {
            throw invalid(
                            "bindings.destructors",
                            function,
                            "the name of a function whose parameter is a pointer to " + name)
                    .evidence("it is " + callable.type().declare(function));
        } else {
            destructors.add(new Destructor(type, aggregate, function));
        }
    }

    /** Only a program calls it, so it may have further parameters. An older library may lack it. */
    private void addOtherDestructor(String function, Api api) {
        Api.Callable callable = api.callables().get(function);
        if (callable != null
                && callable.type().parameters().stream()
                        .findFirst()
                        .map(first -> target(first.type().decayed()))
                        .isEmpty()) {
            throw invalid(
                            "bindings.destructors",
                            function,
                            "the name of a function whose first parameter is the pointer to free")
                    .evidence("it is " + callable.type().declare(function));
        }
        otherDestructors.add(function);
    }

    /** Some take the address of the handle, to clear it. Some take further structs, such as an allocator, or NULL. */
    private static boolean frees(CType.Function function, Aggregate struct) {
        if (function.parameters().isEmpty()
                || !function.parameters().stream().skip(1).allMatch(more -> target(more.type()) instanceof Aggregate)) {
            return false;
        }
        CType target = target(function.parameters().get(0).type().decayed());
        return target == CType.Basic.VOID || struct.equals(target) || (target != null && struct.equals(target(target)));
    }

    static @Nullable CType target(CType type) {
        return type.resolved() instanceof CType.Pointer pointer
                ? pointer.target().resolved()
                : null;
    }

    static PortException invalid(String field, String value, String expected) {
        String what = "'" + value + "' in the portfile's " + field + " cannot be understood";
        return new PortException(ErrorKind.INVALID_MANIFEST, what).hint("write " + expected);
    }
}
