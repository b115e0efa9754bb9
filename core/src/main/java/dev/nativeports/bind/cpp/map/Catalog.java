package dev.nativeports.bind.cpp.map;

import dev.nativeports.bind.cpp.model.CppApi;
import dev.nativeports.bind.cpp.model.CppFunction;
import dev.nativeports.bind.cpp.model.CppRecord;
import dev.nativeports.bind.cpp.model.CppType;
import dev.nativeports.bind.cpp.model.CppVariable;
import dev.nativeports.bind.cpp.model.Place;
import dev.nativeports.bind.cpp.model.StandardType;
import dev.nativeports.bind.rules.EnumKinds;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gives each class and enum that a port binds its Java name and its parent. */
public final class Catalog {
    /** More would not fit into a static initialiser. */
    private static final int MOST_CONSTANTS = 2000;

    private final CppApi api;
    private final Names names;
    private final Packages packages;
    private final Map<String, BoundType> imported;
    private final Map<String, BoundType> own = new LinkedHashMap<>();
    private final Map<String, Scoped> named = new HashMap<>();
    private final Map<String, List<CppApi.Alias>> aliases;
    private final Set<String> packageNames;
    private final Set<String> taken = new HashSet<>();

    /** A class's name, and that of the class that it is in. */
    public record Scoped(String name, @Nullable String outer) {}

    /** {@code imported} has the dependencies' classes by their spelling. */
    public Catalog(CppApi api, String portPackage, Map<String, BoundType> imported) {
        this.api = api;
        this.names = new Names(portPackage);
        this.packages = new Packages(portPackage, names, api);
        this.imported = imported;
        this.packageNames = Stream.of(
                        api.reached().values().stream().map(CppType::place),
                        api.functions().values().stream().map(CppFunction::place),
                        api.variables().values().stream().map(CppVariable::place))
                .flatMap(places -> places.filter(api::isOwn).map(packages::of))
                .collect(Collectors.toSet());
        this.aliases = api.aliases().stream()
                .filter(alias ->
                        api.isOffered(alias.place()) && !alias.place().name().startsWith("_"))
                .collect(Collectors.groupingBy(alias -> alias.type().spelling()));
        // A class that has a name of its own keeps it, whatever an instance would be called.
        api.reached().values().stream()
                .sorted(Comparator.comparing(CppType::needsInstantiation))
                .filter(this::isBoundHere)
                .forEach(this::name);
        api.reached().values().forEach(this::bind);
    }

    public CppApi api() {
        return api;
    }

    public Names names() {
        return names;
    }

    public Packages packages() {
        return packages;
    }

    /** By their spelling, each after its parent. */
    public Map<String, BoundType> own() {
        return own;
    }

    public Optional<BoundType> find(CppType type) {
        return Optional.ofNullable(
                type.named() == null ? null : imported.getOrDefault(type.spelling(), own.get(type.spelling())));
    }

    public Optional<BoundType> findClass(CppType type) {
        return find(type).filter(bound -> bound.kind() == BoundType.Kind.CLASS);
    }

    /** Whether one Java class is, or extends, another. */
    public boolean isA(String name, String ancestor) {
        return Stream.concat(own.values().stream(), imported.values().stream())
                .anyMatch(type -> type.name().equals(name) && type.isA(ancestor));
    }

    /** The first public base that is bound. */
    public Optional<CppType> parentOf(CppRecord record) {
        return record.bases().stream()
                .filter(CppRecord.Base::isPublic)
                .map(CppRecord.Base::type)
                .filter(base -> imported.containsKey(base.spelling()) || isBoundHere(base))
                .findFirst();
    }

    /** A new name for the interface of a function: its typedef's, or else {@code otherwise} in the port's package. */
    Scoped nameFunction(CppType type, String otherwise) {
        return byAlias(type).orElseGet(() -> claim(packages.root(), null, otherwise));
    }

    private boolean isBoundHere(CppType type) {
        return api.reached().containsKey(type.spelling())
                && !imported.containsKey(type.spelling())
                && !type.declaration().isUnnamed()
                && (api.isOwn(type.place()) || type.needsInstantiation())
                && Optional.ofNullable(type.declaration().outer())
                        .map(outer -> isBoundHere(outer) || imported.containsKey(outer.spelling()))
                        .orElse(true);
    }

    private void bind(CppType type) {
        if (own.containsKey(type.spelling()) || !isBoundHere(type)) {
            return;
        }
        Optional<CppType> parent = api.record(type).flatMap(this::parentOf);
        parent.ifPresent(this::bind);
        Scoped scoped = name(type);
        BoundType.Kind kind = type.is(CppType.Kind.RECORD)
                ? BoundType.Kind.CLASS
                : isNumbers(type) ? BoundType.Kind.FLAGS : BoundType.Kind.ENUM;
        own.put(
                type.spelling(),
                new BoundType(
                        kind,
                        scoped.name(),
                        scoped.outer(),
                        parent.flatMap(this::find).orElse(null),
                        true));
    }

    private Scoped name(CppType type) {
        Scoped known = named.get(type.spelling());
        if (known == null) {
            Optional<Scoped> byAlias = type.declaration().isInstance() ? byAlias(type) : Optional.empty();
            String simple = StandardType.isIterator(type)
                    ? iteratorName(type)
                    : type.declaration().isInstance() ? Names.words(Names.own(type)) : Names.own(type);
            known = byAlias.orElseGet(
                    () -> claim(type.place(), type.declaration().outer(), simple));
            named.put(type.spelling(), known);
        }
        return known;
    }

    /** After its elements, since its own name differs between platforms. */
    private String iteratorName(CppType type) {
        CppType element =
                api.record(type).orElseThrow().functions().get(0).result().bare();
        return Names.instance(
                (element.isConst() ? "Const" : "") + (type.place().name().contains("reverse") ? "Reverse" : "")
                        + "Iterator",
                List.of(element.spelling()));
    }

    /** The shortest of a namespace's typedefs. Java cannot nest a class in one that extends it, so a class's own do not name classes. */
    private Optional<Scoped> byAlias(CppType type) {
        boolean isClass = api.reached().containsKey(type.spelling());
        return aliases.getOrDefault(type.spelling(), List.of()).stream()
                .filter(alias -> alias.owner()
                        .map(owner -> !isClass && isBoundHere(owner))
                        .orElse(true))
                .min(Comparator.comparing((CppApi.Alias alias) -> alias.owner().isPresent())
                        .thenComparing(alias -> alias.place().name().length()))
                .map(alias -> claim(
                        alias.place(), alias.owner().orElse(null), alias.place().name()));
    }

    private Scoped claim(Place place, @Nullable CppType outer, String simple) {
        if (outer != null && isBoundHere(outer)) {
            String around = name(outer).name();
            return claim(around, around, simple);
        }
        return claim(
                api.isOwn(place) ? packages.of(place) : packages.root(),
                null,
                outer == null ? simple : Names.words(Names.own(outer)) + "_" + simple);
    }

    /** Some file systems know no case, and Java lets no class have the name of one around it. */
    private Scoped claim(String scope, @Nullable String outer, String wanted) {
        String simple = names.type(wanted);
        while ((outer != null && Arrays.asList(outer.split("[.]", -1)).contains(simple))
                || packageNames.contains(scope + "." + simple)
                || !taken.add((scope + "." + simple).toLowerCase(Locale.ROOT))) {
            simple += "_";
        }
        return new Scoped(scope + "." + simple, outer);
    }

    private static boolean isNumbers(CppType type) {
        List<Long> values = type.declaration().enumerators().stream()
                .map(CppType.Enumerator::value)
                .toList();
        long shifted = type.declaration()
                .text()
                .lines()
                .filter(line -> line.matches(".* = \\(?1\\w* << .*"))
                .count();
        return values.isEmpty()
                || values.size() > MOST_CONSTANTS
                || values.stream().anyMatch(value -> value < Integer.MIN_VALUE || value > 0xFFFFFFFFL)
                || (type.part().size() > Integer.BYTES && values.stream().anyMatch(value -> value > Integer.MAX_VALUE))
                || EnumKinds.isFlags(Names.own(type), shifted > 0 && 2 * shifted >= values.size(), values);
    }
}
