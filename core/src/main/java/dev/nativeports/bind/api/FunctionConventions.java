package dev.nativeports.bind.api;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.PortException;
import dev.nativeports.format.Wildcards;
import dev.nativeports.format.c.Aggregate;
import dev.nativeports.format.c.CType;
import dev.nativeports.format.c.Lexer;
import dev.nativeports.format.c.TranslationUnit;
import dev.nativeports.port.portfile.BindingsSpec;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a portfile says of a library's functions, and its headers cannot. An entry that names what this version of the
 * library lacks is among the skipped, and one that contradicts the headers is an error.
 */
public final class FunctionConventions {
    private final Map<String, CType> results = new TreeMap<>();
    private final List<Destructor> destructors = new ArrayList<>();
    private final Pattern signalTakers;
    private final Pattern leaves;
    private final Pattern unwinding;

    /** The function that frees a struct. {@code named} is the type as the portfile has it, which may be a handle. */
    public record Destructor(CType named, Aggregate struct, String function) {}

    FunctionConventions(BindingsSpec spec, TranslationUnit unit, Api api) {
        signalTakers = Wildcards.pattern(spec.signalTakers());
        leaves = Wildcards.pattern(spec.leaf());
        unwinding = Wildcards.pattern(spec.unwinding());
        new TreeMap<>(spec.returns()).forEach((function, type) -> addResult(function, type, unit, api));
        new TreeMap<>(spec.destructors()).forEach((type, function) -> addDestructor(type, function, unit, api));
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

    /** Some take the address of the handle, to clear it. Some take further structs, such as an allocator, or NULL. */
    private static boolean frees(CType.Function function, Aggregate struct) {
        if (function.parameters().isEmpty()
                || !function.parameters().stream().skip(1).allMatch(more -> target(more.type()) instanceof Aggregate)) {
            return false;
        }
        CType target = target(function.parameters().get(0).type().decayed());
        return target == CType.Basic.VOID || struct.equals(target) || (target != null && struct.equals(target(target)));
    }

    private static @Nullable CType target(CType type) {
        return type.resolved() instanceof CType.Pointer pointer
                ? pointer.target().resolved()
                : null;
    }

    static PortException invalid(String field, String value, String expected) {
        String what = "'" + value + "' in the portfile's " + field + " cannot be understood";
        return new PortException(ErrorKind.INVALID_MANIFEST, what).hint("write " + expected);
    }
}
