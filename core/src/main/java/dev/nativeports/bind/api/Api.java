package dev.nativeports.bind.api;

import dev.nativeports.format.c.CType;
import dev.nativeports.format.c.Origin;
import dev.nativeports.format.c.UsedIdentifiers;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a port offers to Java, by C name. Whatever its headers declare is in one of these maps, or among the skipped. */
public final class Api {
    private final Map<String, Callable> callables = new LinkedHashMap<>();
    private final Map<String, Value> values = new LinkedHashMap<>();
    private final Map<String, Constant> constants = new LinkedHashMap<>();
    private final Map<String, Bindings.Skipped> skipped = new LinkedHashMap<>();
    private final Map<String, Callable> shadowed = new LinkedHashMap<>();
    private final List<Map<String, ?>> byName = List.of(callables, values, constants, skipped);

    /** How a call reaches C. */
    public enum Route {
        /** A function that is linked. */
        DIRECT,
        /** A function that is looked up at its first call, since the build had only a stub of its library. */
        LATE,
        /** A function whose body is in a header. */
        INLINE,
        /** A function-like macro. */
        MACRO,
        /** A macro with no parameters, which initialises a variable of the result's type. */
        INITIALIZER
    }

    /**
     * Something that becomes a static method.
     *
     * @param target the C name to call, which differs from {@code name} for a renaming macro
     * @param library the soname, for a late call
     * @param uses the words of the code that the glue compiles for it
     */
    public record Callable(
            String name,
            CType.Function type,
            Origin origin,
            Route route,
            String target,
            String library,
            Set<String> attributes,
            UsedIdentifiers uses) {
        Callable renamed(String alias) {
            return new Callable(alias, type, origin, route, target, library, attributes, uses);
        }
    }

    /**
     * Something whose value is known only once the library is loaded.
     *
     * @param variable the C name of a variable; absent for a macro that makes a pointer
     * @param fixed whether it never changes, and so can be a field
     */
    public record Value(
            String name,
            CType type,
            Origin origin,
            @Nullable String variable,
            boolean fixed,
            UsedIdentifiers uses) {}

    /** An enum's constant or a macro. Unless it has a text, it is the number that the compiler makes of the expression. */
    public record Constant(
            String name, Origin origin, @Nullable String text, String expression) {
        Constant(String name, Origin origin, @Nullable String text) {
            this(name, origin, text, name);
        }
    }

    public Map<String, Callable> callables() {
        return callables;
    }

    public Map<String, Value> values() {
        return values;
    }

    public Map<String, Constant> constants() {
        return constants;
    }

    public List<Bindings.Skipped> skipped() {
        return List.copyOf(skipped.values());
    }

    void add(Callable callable) {
        Callable function = callables.get(callable.name());
        if (function != null) {
            shadowed.put(function.name(), function);
        }
        forget(callable.name());
        callables.put(callable.name(), callable);
    }

    void add(Value value) {
        forget(value.name());
        values.put(value.name(), value);
    }

    void add(Constant constant) {
        forget(constant.name());
        constants.put(constant.name(), constant);
    }

    public void skip(String name, String reason) {
        forget(name);
        skipped.put(name, new Bindings.Skipped(name, reason));
    }

    /** Gives up on a macro. A function of the same name takes its place again. */
    void refuse(String macro) {
        skip(macro, "it is a macro that the compiler does not accept as a constant or a call");
        Optional.ofNullable(shadowed.get(macro)).ifPresent(this::add);
    }

    /** Whether the name is bound, or is skipped with a reason. */
    boolean knows(String name) {
        return byName.stream().anyMatch(kind -> kind.containsKey(name));
    }

    private void forget(String name) {
        byName.forEach(kind -> kind.remove(name));
    }
}
