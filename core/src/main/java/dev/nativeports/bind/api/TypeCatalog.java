package dev.nativeports.bind.api;

import dev.nativeports.format.c.Aggregate;
import dev.nativeports.format.c.CType;
import dev.nativeports.format.c.Origin;
import dev.nativeports.port.portfile.BindingsSpec;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The C types that a port's API reaches, and the Java class of each. A type that a dependency has is taken from there. */
public final class TypeCatalog {
    /** C code passes these where a function asks for the first. */
    private static final List<String> SOCKET_ADDRESSES =
            List.of("sockaddr", "sockaddr_in", "sockaddr_in6", "sockaddr_un", "sockaddr_storage");

    private static final String DESTRUCTOR = "destructor ";

    private final PortScope scope;
    private final String className;
    private final Map<String, String> imported;
    private final boolean foldCase;
    private final String outer;
    private final Map<String, String> exported = new TreeMap<>();
    private final Set<String> taken = new HashSet<>();
    private final IdentityHashMap<CType, String> classes = new IdentityHashMap<>();
    private final Set<CType> system = Collections.newSetFromMap(new IdentityHashMap<>());
    private final Deque<Runnable> waiting = new ArrayDeque<>();
    private final List<StructClass> structs = new ArrayList<>();
    private final List<AliasClass> aliases = new ArrayList<>();
    private final List<CallbackClass> callbacks = new ArrayList<>();
    private final Set<CType> sized = new LinkedHashSet<>();
    private final Map<String, String> typedefsByShape = new HashMap<>();
    private final Map<String, String> shortened = new TreeMap<>();
    private final Map<String, String> bases = new HashMap<>();
    private final HandleCatalog handles = new HandleCatalog();

    public record StructClass(String name, Aggregate type, List<Member> members) {}

    /** A further typedef of a struct, or of a pointer to one, which is a handle. */
    public record AliasClass(String name, Aggregate type, boolean handle, Origin origin) {}

    public record CallbackClass(String name, CType.Function type, Origin origin) {}

    TypeCatalog(PortScope scope, InterfaceAnalysis.ClassNaming naming) {
        this.scope = scope;
        this.className = naming.className();
        this.imported = naming.imported();
        this.foldCase = naming.foldCase();
        this.outer = className.substring(className.lastIndexOf('.') + 1);
        if (foldCase) {
            taken.add(outer.toLowerCase(Locale.ROOT));
        }
    }

    void collect(Api api, FunctionConventions conventions, BindingsSpec spec) {
        for (CType.Named typedef : scope.unit().typedefs().values()) {
            if (scope.owns(typedef.origin()) && !scope.isUnwanted(typedef.name())) {
                visit(typedef, typedef.name(), typedef.origin());
            }
        }
        for (Aggregate aggregate : scope.unit().aggregates()) {
            if (scope.owns(aggregate.origin()) && !scope.isUnwanted(aggregate.tag())) {
                visit(aggregate, "", aggregate.origin());
            }
        }
        drain();
        api.callables().values().forEach(callable -> signature(callable.type(), callable.name(), callable.origin()));
        api.values().values().forEach(value -> visit(value.type(), value.name() + "_type", value.origin()));
        NamedInRules.borrowed(spec, scope.unit(), this)
                .forEach(function ->
                        signature((CType.Function) function.type().resolved(), function.name(), function.origin()));
        conventions.statedTypes().forEach(type -> visit(type, "result", new Origin("", 0)));
        drain();
        // These come last, so that no struct or callback loses its name to one.
        handles.collect(scope, api, conventions, spec, this);
        shortened.forEach((wanted, name) ->
                api.skip("the name " + wanted, "it is too long for a class file, so the class is " + name));
    }

    public HandleCatalog handles() {
        return handles;
    }

    /** What a dependency has {@linkplain #exported exported} under a key. */
    public Optional<String> imported(String key) {
        return Optional.ofNullable(imported.get(key));
    }

    /** Tells depending ports that one of the port's classes has {@code owned()}. */
    public void exportDestructor(String name, String function) {
        exported.put(DESTRUCTOR + className + "." + name, function);
    }

    /** Whether a dependency's class has {@code owned()}. */
    public boolean hasImportedDestructor(String name) {
        return imported.containsKey(DESTRUCTOR + name);
    }

    public List<StructClass> structs() {
        return structs;
    }

    public List<AliasClass> aliases() {
        return aliases;
    }

    public List<CallbackClass> callbacks() {
        return callbacks;
    }

    /** The enums, special types and dependencies' structs, whose sizes only the compiler knows. */
    Set<CType> sized() {
        return sized;
    }

    /** The classes that depending ports may use, by a key that they can work out from their own headers. */
    public Map<String, String> exported() {
        return exported;
    }

    /** The class of a struct, of a function type, or of a typedef that has its own. */
    public Optional<String> classOf(CType type) {
        return Optional.ofNullable(classes.get(type));
    }

    /** For a function type with no name, the class of a typedef that spells the same type, and so fits in its place. */
    public Optional<String> baseOf(String callbackClass) {
        return Optional.ofNullable(bases.get(callbackClass));
    }

    /** Whether the port has a class of this name. */
    public boolean has(String name) {
        return taken.contains(foldCase ? name.toLowerCase(Locale.ROOT) : name);
    }

    /** Whether a struct is neither this port's nor a dependency's. */
    public boolean isSystem(Aggregate aggregate) {
        return system.contains(aggregate);
    }

    private void drain() {
        while (!waiting.isEmpty()) {
            waiting.removeFirst().run();
        }
    }

    /** {@code hint} names a function type that has no typedef. */
    private void visit(CType type, String hint, Origin origin) {
        CType at = type;
        String name = hint;
        Origin place = origin;
        boolean named = false;
        while (!at.isVaList()) {
            List<CType.Named> typedefs = at.typedefs();
            if (!typedefs.isEmpty()) {
                name = typedefs.get(typedefs.size() - 1).name();
                place = typedefs.get(typedefs.size() - 1).origin();
                named = true;
            }
            CType plain = at.resolved();
            if (plain instanceof CType.Pointer pointer) {
                if (pointer.target().resolved() instanceof Aggregate aggregate) {
                    struct(aggregate);
                    typedefs.forEach(typedef -> alias(typedef, aggregate, true));
                }
                at = pointer.target();
            } else if (plain instanceof CType.Array array) {
                at = array.element();
            } else {
                if (plain instanceof Aggregate aggregate) {
                    struct(aggregate);
                } else if (plain instanceof CType.Function function) {
                    callback(function, name, named, place);
                } else if (!(plain instanceof CType.Basic)) {
                    sized.add(plain);
                }
                return;
            }
        }
    }

    private void struct(Aggregate aggregate) {
        String spelling = aggregate.spelling().orElse(null);
        if (classes.containsKey(aggregate) || spelling == null) {
            return;
        }
        String key = (aggregate.isComplete() ? "complete " : "opaque ") + spelling;
        String shared = imported.getOrDefault(key, imported.get("complete " + spelling));
        boolean own = scope.owns(aggregate.origin());
        Optional<CType.Named> typedef = aggregate.names().stream()
                .filter(name -> scope.owns(name.origin()) == own)
                // Systems agree on their tags, and not on their typedefs.
                .filter(name ->
                        own || aggregate.tag().isEmpty() || aggregate.tag().startsWith("_"))
                .min(Comparator.comparing((CType.Named name) -> !name.name().equals(aggregate.tag()))
                        .thenComparing(name -> name.name().startsWith("_")));
        if (shared != null) {
            classes.put(aggregate, shared);
            if (aggregate.isComplete()) {
                sized.add(aggregate);
            }
        } else {
            String tag = aggregate.tag().isEmpty() ? spelling : aggregate.tag();
            String name = define(aggregate, typedef.map(CType.Named::name).orElse(tag), own ? key : null);
            StructClass struct = new StructClass(name, aggregate, Member.of(aggregate, own));
            structs.add(struct);
            waiting.add(() -> struct.members()
                    .forEach(member -> visit(member.type(), name + "_" + member.name(), member.origin())));
            if (!own) {
                system.add(aggregate);
            }
        }
        aggregate.names().stream()
                .filter(name -> !name.name().equals(classes.get(aggregate)))
                .forEach(name -> alias(name, aggregate, false));
        if (aggregate.tag().equals(SOCKET_ADDRESSES.get(0))) {
            SOCKET_ADDRESSES.stream()
                    .flatMap(tag -> Stream.ofNullable(scope.unit().tags().get(tag)))
                    .forEach(other -> visit(other, "", aggregate.origin()));
        }
    }

    private void alias(CType.Named typedef, Aggregate aggregate, boolean handle) {
        if (classes.containsKey(typedef) || !classes.containsKey(aggregate)) {
            return;
        }
        String key = "typedef " + typedef.name();
        String shared = imported.get(key);
        if (shared != null && classes.get(aggregate).contains(".")) {
            classes.put(typedef, shared);
        } else if (scope.owns(typedef.origin())) {
            String name = define(typedef, typedef.name(), isSystem(aggregate) ? null : key);
            aliases.add(new AliasClass(name, aggregate, handle, typedef.origin()));
        }
    }

    private void callback(CType.Function function, String hint, boolean named, Origin origin) {
        if (classes.containsKey(function)) {
            return;
        }
        String key = "function " + hint;
        String shared = named ? imported.get(key) : null;
        if (shared != null) {
            classes.put(function, shared);
            return;
        }
        String name = define(function, hint, named ? key : null);
        callbacks.add(new CallbackClass(name, function, origin));
        List<CType.Parameter> unnamed = function.parameters().stream()
                .map(each -> new CType.Parameter("", each.type()))
                .toList();
        String shape =
                new CType.Function(function.result(), unnamed, function.variadic()).declare("") + function.marks();
        if (!named && typedefsByShape.containsKey(shape)) {
            bases.put(name, typedefsByShape.get(shape));
            return;
        }
        if (named) {
            typedefsByShape.putIfAbsent(shape, name);
        }
        waiting.add(() -> signature(function, name, origin));
    }

    private void signature(CType.Function function, String owner, Origin origin) {
        visit(function.result(), owner + "_result", origin);
        for (int i = 0; i < function.parameters().size(); i++) {
            CType.Parameter parameter = function.parameters().get(i);
            visit(parameter.type(), owner + "_" + (parameter.name().isEmpty() ? "arg" + i : parameter.name()), origin);
        }
    }

    private String define(CType type, String wanted, @Nullable String key) {
        String name = define(wanted, key);
        classes.put(type, name);
        return name;
    }

    /** Names a new class, which depending ports know by the key. */
    String define(String wanted, @Nullable String key) {
        String fitted = Identifiers.fitted(wanted, outer);
        String name = claim(Identifiers.type(fitted));
        if (!fitted.equals(wanted)) {
            shortened.put(wanted, name);
        }
        if (key != null) {
            exported.put(key, className + "." + name);
        }
        return name;
    }

    private String claim(String wanted) {
        String name = wanted;
        while (name.equals(outer) || !taken.add(foldCase ? name.toLowerCase(Locale.ROOT) : name)) {
            name += "_";
        }
        return name;
    }
}
