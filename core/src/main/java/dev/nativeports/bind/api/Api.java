package dev.nativeports.bind.api;

import dev.nativeports.format.c.Attributes;
import dev.nativeports.format.c.CType;
import dev.nativeports.format.c.Origin;
import dev.nativeports.format.c.UsedIdentifiers;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a port offers to Java, by C name. Whatever its headers declare is in one of these maps, or among the skipped. */
public final class Api {
    static final String NOT_IN_TABLE = "the compiler does not find it in its table";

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
        /** A member of a struct of function pointers, of which the library has one. */
        TABLE,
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
     * @param home the soname for a late call, and the C expression for a table
     * @param uses the words of the code that the glue compiles for it
     * @param sized the places of a macro's {@code void *} parameters that come with the size of what they point to
     */
    public record Callable(
            String name,
            CType.Function type,
            Origin origin,
            Route route,
            String target,
            String home,
            Attributes attributes,
            UsedIdentifiers uses,
            Set<Integer> sized) {
        Callable retyped(CType.Function other) {
            return new Callable(name, other, origin, route, target, home, attributes, uses, sized);
        }

        Callable renamed(String alias) {
            return new Callable(alias, type, origin, route, target, home, attributes, uses, sized);
        }
    }

    /**
     * Something whose value is known only once the library is loaded.
     *
     * @param variable the C name of a variable; absent for a macro that makes a pointer
     * @param address the C expression for the variable's address, or for that pointer
     * @param fixed whether it never changes, and so can be a field
     */
    public record Value(
            String name,
            CType type,
            Origin origin,
            @Nullable String variable,
            String address,
            boolean fixed,
            UsedIdentifiers uses) {}

    /**
     * An enum's constant or a macro, whose value is what the compiler makes of the expression.
     *
     * @param character for a string literal, the C type of its elements
     */
    public record Constant(
            String name, Origin origin, @Nullable String character, String expression) {
        Constant(String name, Origin origin) {
            this(name, origin, null, name);
        }

        public boolean isText() {
            return character != null;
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
        replace(callable.name());
        callables.put(callable.name(), callable);
    }

    void add(Value value) {
        replace(value.name());
        values.put(value.name(), value);
    }

    void add(Constant constant) {
        replace(constant.name());
        constants.put(constant.name(), constant);
    }

    public void skip(String name, String reason) {
        forget(name);
        skipped.put(name, new Bindings.Skipped(name, reason));
    }

    /** The function whose name a macro has taken. */
    Optional<Callable> shadowedBy(String macro) {
        return Optional.ofNullable(shadowed.get(macro));
    }

    /** Gives up on a macro. A function of that name is not what C would call, so it gets a name of its own. */
    void skipMacro(String macro, String reason) {
        Optional<Callable> function = shadowedBy(macro)
                .or(() -> Optional.ofNullable(callables.get(macro)))
                .filter(found -> found.route() != Route.MACRO && found.route() != Route.INITIALIZER);
        String other = macro + "_function";
        while (knows(other)) {
            other += "_";
        }
        skip(macro, reason + (function.isEmpty() ? "" : "; the function that it hides is bound as " + other));
        if (function.isPresent()) {
            add(function.get().renamed(other));
        }
    }

    /** Gives up on what the compiler does not accept. */
    void refuse(String name) {
        Callable callable = callables.get(name);
        if (callable != null && callable.route() == Route.TABLE) {
            skip(name, NOT_IN_TABLE);
        } else if (callable != null && (callable.route() == Route.DIRECT || callable.route() == Route.LATE)) {
            skip(name, "it has an unusual attribute, and the compiler does not accept a call through its address");
        } else {
            skipMacro(name, "it is a macro that the compiler does not accept as a constant or a call");
        }
    }

    /** Skips what no class file or dynamic linker can name. */
    void skipLongNames() {
        Stream.of(callables, values, constants)
                .flatMap(kind -> kind.keySet().stream())
                .filter(Identifiers::isTooLong)
                .toList()
                .forEach(name -> skip(name, Identifiers.TOO_LONG));
    }

    /** Whether the name is bound, or is skipped with a reason. */
    boolean knows(String name) {
        return byName.stream().anyMatch(kind -> kind.containsKey(name));
    }

    /** Makes room for a macro, and remembers the function that had the name. */
    private void replace(String name) {
        Callable function = callables.get(name);
        if (function != null && function.target().equals(name)) {
            shadowed.putIfAbsent(name, function);
        }
        forget(name);
    }

    private void forget(String name) {
        byName.forEach(kind -> kind.remove(name));
    }
}
