package dev.nativeports.bind.api;

import dev.nativeports.format.c.Aggregate;
import dev.nativeports.format.c.CType;
import dev.nativeports.format.json.JsonString;
import dev.nativeports.port.portfile.BindingsSpec;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import nativeports.runtime.internal.calls.Handles;

/** The typedefs of {@code void *} and of {@code void}, each with a class and with the kind by which {@link Handles} tells it. */
public final class HandleCatalog {
    /** The kind that fits all others. */
    public static final String ANY = "";

    private static final Pattern FOR_ANYTHING =
            Pattern.compile(".*(void|(?<![a-z])any(?![a-z])|user_?(data|ptr|pointer)|opaque|generic).*");

    /** A word that says nothing of a handle, if only the library's prefix stands before it. */
    private static final Pattern VAGUE = Pattern.compile(
            "(.*?)_*(const)?_*(pointer|ptr|data|addr|address|any|object|obj|item|element|arg|cookie)_*(t|h|p|ptr|type)?");

    private final Map<String, Handle> byTypedef = new LinkedHashMap<>();

    /** For a struct that {@code returns} gives, the typedefs that the headers have in its place, once for each function. */
    private final Map<Aggregate, List<String>> standIns = new LinkedHashMap<>();

    /** By a typedef, another that has the same kind. */
    private final Map<String, String> sameAs = new HashMap<>();

    private final Set<String> forAnything = new HashSet<>();
    private final Set<String> produced = new HashSet<>();
    private final Map<String, String> importedKinds = new HashMap<>();

    /** {@code name} is its class, with a package if that is a dependency's. */
    public record Handle(String name, CType.Named typedef) {}

    void collect(PortScope scope, Api api, FunctionConventions conventions, BindingsSpec spec, TypeCatalog catalog) {
        for (CType.Named typedef : scope.unit().typedefs().values()) {
            if (isVoid(typedef) && !typedef.isVaList()) {
                catalog.imported("handle " + typedef.name())
                        .or(() -> Optional.of(typedef)
                                .filter(own -> scope.owns(own.origin()) && !scope.isUnwanted(own.name()))
                                .map(own -> catalog.define(own.name(), "handle " + own.name())))
                        .ifPresent(name -> byTypedef.put(typedef.name(), new Handle(name, typedef)));
                catalog.imported("kind " + typedef.name()).ifPresent(kind -> importedKinds.put(typedef.name(), kind));
            }
        }
        api.callables().values().forEach(callable -> note(callable, conventions));
        standIns.values().stream()
                .map(names -> names.stream().filter(name -> !isVague(name)).toList())
                .forEach(names -> names.forEach(name -> join(names.get(0), name)));
        spec.handles().forEach((name, others) -> apply(name, others, scope, api));
        own().forEach(handle ->
                catalog.exported().put("kind " + handle.typedef().name(), kind(handle)));
    }

    /** Those whose classes are this port's, each after the one that it is made from. */
    public List<Handle> own() {
        return byTypedef.values().stream()
                .filter(handle -> !handle.name().contains("."))
                .toList();
    }

    /** The handle that a pointer is. */
    public Optional<Handle> of(CType pointer) {
        return pointer.pointee() == CType.Basic.VOID ? first(typedefs(pointer)) : Optional.empty();
    }

    /** The handle of a typedef. */
    Optional<Handle> named(CType typedef) {
        return first(typedef.typedefs().stream().limit(1));
    }

    /** The handle whose typedef this one's is made from. */
    public Optional<Handle> parent(Handle handle) {
        return first(typedefs(handle.typedef()).skip(1));
    }

    /** The handle that a struct stands for, if the port has invented the struct for one. */
    public Optional<Handle> parent(Aggregate struct) {
        List<String> names = struct.isComplete() ? List.of() : standIns.getOrDefault(struct, List.of());
        return names.stream()
                .distinct()
                .reduce((one, other) ->
                        Collections.frequency(names, other) > Collections.frequency(names, one) ? other : one)
                .map(byTypedef::get);
    }

    /** Whether a function's {@code void *} is said to be this struct. */
    public boolean isStated(Aggregate struct) {
        return standIns.containsKey(struct);
    }

    /** A typedef that no function gives can only stand for others. */
    public String kind(Handle handle) {
        String name = handle.typedef().name();
        String imported = importedKinds.get(name);
        Handle same = byTypedef.get(sameAs.getOrDefault(name, ""));
        if (forAnything.contains(name)) {
            return ANY;
        } else if (imported != null) {
            return imported;
        } else if (same != null) {
            return kind(same);
        }
        boolean own = sameAs.containsValue(name) || (produced.contains(name) && !isVague(name));
        return parent(handle).map(this::kind).orElse(ANY) + (own ? name + "/" : "");
    }

    /** The typedefs of a pointer and then of what it points to, outermost first. */
    static Stream<CType.Named> typedefs(CType type) {
        return Stream.concat(
                type.typedefs().stream(),
                type.declaredPointee().stream().flatMap(target -> target.typedefs().stream()));
    }

    private Optional<Handle> first(Stream<CType.Named> typedefs) {
        return typedefs.flatMap(typedef -> Stream.ofNullable(byTypedef.get(typedef.name())))
                .findFirst();
    }

    private static boolean isVoid(CType type) {
        return type.resolved() == CType.Basic.VOID
                || (type.resolved() instanceof CType.Pointer && type.pointee() == CType.Basic.VOID);
    }

    private void note(Api.Callable callable, FunctionConventions conventions) {
        Optional<String> declared =
                of(callable.type().result()).map(handle -> handle.typedef().name());
        Optional<CType> stated = conventions.result(callable.name());
        Stream.concat(
                        Stream.concat(Stream.of(callable.type().result()), stated.stream()),
                        callable.type().parameters().stream()
                                .flatMap(parameter -> parameter.type().declaredPointee().stream())
                                .filter(target -> !target.isConst()))
                .flatMap(type -> of(type).stream())
                .forEach(handle -> produced.add(handle.typedef().name()));
        if (stated.map(CType::pointee).orElse(null) instanceof Aggregate struct) {
            standIns.computeIfAbsent(struct, key -> new ArrayList<>())
                    .addAll(declared.stream().toList());
        }
    }

    private void apply(String name, List<JsonString> others, PortScope scope, Api api) {
        for (JsonString other : others) {
            boolean any = other.text().equals("*");
            for (String each : any ? List.of(name) : List.of(name, other.text())) {
                if (!scope.unit().typedefs().containsKey(each)) {
                    api.skip(Bindings.Skipped.rule("handles", each), "the headers have no such typedef");
                } else if (!byTypedef.containsKey(each)) {
                    throw other.value()
                            .error(each + " is no typedef of void * in the port's headers")
                            .hint("remove it; a pointer to a struct has a class that the compiler checks");
                }
            }
            if (any) {
                forAnything.add(name);
            } else if (byTypedef.containsKey(name) && byTypedef.containsKey(other.text())) {
                join(name, other.text());
            }
        }
    }

    /** The one that is declared first speaks for both. A typedef comes after those that it is made from, so no cycle can arise. */
    private void join(String one, String other) {
        List<String> order = List.copyOf(byTypedef.keySet());
        String first = root(one);
        String second = root(other);
        if (order.indexOf(first) < order.indexOf(second)) {
            sameAs.put(second, first);
        } else if (!first.equals(second)) {
            sameAs.put(first, second);
        }
    }

    private String root(String name) {
        String next = sameAs.get(name);
        return next == null ? name : root(next);
    }

    private boolean isVague(String typedef) {
        String name = typedef.toLowerCase(Locale.ROOT);
        Matcher vague = VAGUE.matcher(name);
        if (FOR_ANYTHING.matcher(name).matches() || !vague.matches()) {
            return FOR_ANYTHING.matcher(name).matches();
        }
        String prefix = vague.group(1);
        List<String> others = byTypedef.keySet().stream()
                .filter(other -> !other.equals(typedef))
                .map(other -> other.toLowerCase(Locale.ROOT))
                .toList();
        return prefix.length() <= 1 || others.isEmpty() || others.stream().anyMatch(other -> other.startsWith(prefix));
    }
}
