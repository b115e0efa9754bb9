package dev.nativeports.bind.cpp.map;

import dev.nativeports.bind.cpp.model.CppType;
import dev.nativeports.bind.cpp.model.CppType.Kind;
import dev.nativeports.bind.cpp.model.StandardType;
import dev.nativeports.bind.cpp.model.Trait;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;

/** Finds the codec of a type whose values are copied, or of a pointer. */
public final class Codecs {
    private final Catalog catalog;
    private final Facts facts;
    private final Upcalls upcalls;
    private final Set<String> usedEnums = new HashSet<>();

    /** Which way a value goes. */
    public enum Way {
        TO_CPP,
        /** It is about to end in C++, so it can be moved. */
        GIVEN,
        /** It stays in C++. */
        SHOWN
    }

    public Codecs(Catalog catalog) {
        this.catalog = catalog;
        this.facts = new Facts(catalog.api());
        this.upcalls = new Upcalls(this);
    }

    public Catalog catalog() {
        return catalog;
    }

    public Facts facts() {
        return facts;
    }

    public Upcalls upcalls() {
        return upcalls;
    }

    /** Whether anything so far takes or gives this enum. */
    public boolean isUsed(CppType type) {
        return usedEnums.contains(type.spelling());
    }

    Optional<StandardType> standard(CppType type) {
        return StandardType.of(type, catalog.api());
    }

    boolean is(CppType type, StandardType kind) {
        return standard(type).equals(Optional.of(kind));
    }

    /** The Java enum, unless its values are numbers. */
    Optional<BoundType> enumOf(CppType type) {
        Optional<BoundType> found = catalog.find(type).filter(bound -> bound.kind() == BoundType.Kind.ENUM);
        found.ifPresent(bound -> usedEnums.add(type.spelling()));
        return found;
    }

    boolean isNumber(CppType type) {
        return type.is(Kind.NUMBER) || (type.is(Kind.ENUM) && enumOf(type).isEmpty());
    }

    /** Whether Java gets a copy of such a value, and so cannot change it in place. */
    public boolean isCopied(CppType type) {
        return type.is(Kind.NUMBER) || type.is(Kind.ENUM) || type.is(Kind.POINTER) || isStandardValue(type);
    }

    boolean isStream(CppType type) {
        return is(type, StandardType.OUTPUT) || is(type, StandardType.INPUT);
    }

    /** Whether it is one of the standard library's types that Java has a value for. */
    boolean isStandardValue(CppType type) {
        return standard(type).isPresent() && !isStream(type);
    }

    public Codec of(CppType type, Way way) throws Unbindable {
        return of(type, way, false);
    }

    /** With {@code asBytes}, text is {@code byte[]}. */
    Codec of(CppType type, Way way, boolean asBytes) throws Unbindable {
        Optional<StandardType> standard = standard(type);
        if (standard.isPresent()) {
            return ofStandard(standard.get(), type, way, asBytes);
        }
        return switch (type.kind()) {
            case NUMBER, ENUM -> ofNumber(type);
            case POINTER -> ofPointer(type, asBytes);
            case RECORD -> ofObject(type, way);
            case ARRAY -> ofArray(type, way, asBytes);
            default -> throw Unbindable.type(type);
        };
    }

    /** For a value that C++ may change. Numbers are then a list, whose length can change too. */
    Codec changeable(CppType type, Way way, boolean asBytes) throws Unbindable {
        return is(type, StandardType.LIST) ? list(of(type.part(), way, asBytes)) : of(type, way, asBytes);
    }

    /** The functions that Java needs to own an object. */
    Set<Long> owning(CppType type, BoundType bound) throws Unbindable {
        if (!facts.has(type, Trait.DELETABLE)) {
            throw new Unbindable(type.spelling()
                    + (facts.has(type, Trait.COMPLETE) ? " has no public destructor" : " is not defined"));
        }
        return bound.isOwn() ? Set.of(Keys.delete(bound)) : Set.of();
    }

    /** Those that it needs to copy one. */
    Set<Long> copying(CppType type, BoundType bound) throws Unbindable {
        if (!facts.has(type, Trait.COPYABLE)) {
            throw new Unbindable(type.spelling() + " cannot be copied");
        }
        return bound.isOwn() ? Set.of(Keys.copy(bound)) : Set.of();
    }

    BoundType classOf(CppType type) throws Unbindable {
        return catalog.findClass(type).orElseThrow(() -> Unbindable.type(type));
    }

    /** JavaCPP's class for a pointer to something that is no bound class. */
    String memoryClass(CppType target) throws Unbindable {
        return isNumber(target) ? Primitive.pointerTo(target) : Primitive.POINTER;
    }

    /** One of the runtime's codecs of objects. */
    static Codec object(BoundType bound, String method, String more, String cpp, Set<Long> needs) {
        return new Codec(
                bound.name(),
                Names.RUNTIME + "References." + method + "(" + bound.descriptor() + more + ")",
                "np_::" + cpp,
                needs);
    }

    static Codec text(boolean asBytes) {
        return asBytes
                ? Codec.of("byte[]", "Texts.BYTES", "Text")
                : Codec.of("java.lang.String", "Texts.UTF_8", "Text");
    }

    private Codec ofNumber(CppType type) throws Unbindable {
        Optional<BoundType> named = enumOf(type);
        if (named.isPresent()) {
            String name = named.get().name();
            return new Codec(name, Names.RUNTIME + "Numbers.constants(" + name + "::of)", "np_::Number");
        }
        Primitive primitive = Primitive.of(type);
        return new Codec(
                primitive.boxed(),
                primitive.codec(),
                primitive == Primitive.BOOLEAN ? "np_::NumberAs<bool>" : "np_::Number");
    }

    private Codec ofPointer(CppType type, boolean asBytes) throws Unbindable {
        CppType target = type.part();
        Optional<BoundType> bound = catalog.findClass(target);
        if (bound.isPresent()) {
            return object(bound.get(), "pointer", ", " + target.isConst(), "Number", Set.of());
        } else if (Facts.isCString(type)) {
            return Codec.of("%s", "Containers.nullable(%s)", "Nullable<%s>", text(asBytes));
        }
        return memory(memoryClass(target));
    }

    static Codec memory(String memory) {
        return new Codec(memory, Names.RUNTIME + "References.memory(" + memory + ".class)", "np_::Number");
    }

    private Codec ofObject(CppType type, Way way) throws Unbindable {
        BoundType bound = classOf(type);
        if (way == Way.SHOWN && !facts.has(type, Trait.COPYABLE)) {
            return object(bound, "element", ", " + type.isConst(), "Reference", Set.of());
        }
        Set<Long> needs = new HashSet<>(owning(type, bound));
        needs.addAll(way == Way.GIVEN ? Set.of() : copying(type, bound));
        return object(bound, "copy", "", "Copy", needs);
    }

    private Codec ofArray(CppType type, Way way, boolean asBytes) throws Unbindable {
        if (type.size() < 0) {
            throw new Unbindable("the length of " + type.shown() + " is not known");
        } else if (type.part().spelling().equals("char")) {
            Codec text = text(asBytes);
            return new Codec(text.type(), text.java(), "np_::Characters");
        }
        return sequence(type.part(), way, asBytes);
    }

    private Codec sequence(CppType element, Way way, boolean asBytes) throws Unbindable {
        if (element.is(Kind.NUMBER)) {
            Primitive primitive = Primitive.of(element);
            return new Codec(primitive.java() + "[]", primitive.arrayCodec(), "np_::Numbers<" + primitive.jni() + ">");
        }
        return list(of(element, way, asBytes));
    }

    private static Codec list(Codec element) {
        return Codec.of("java.util.List<%s>", "Containers.list(%s)", "List<%s>", element);
    }

    private Codec ofStandard(StandardType kind, CppType type, Way way, boolean asBytes) throws Unbindable {
        // A key cannot be moved out of its container.
        Way keys = way == Way.GIVEN ? Way.SHOWN : way;
        return switch (kind) {
            case STRING, STRING_VIEW -> ofText(kind, type, way, asBytes);
            case OTHER_TEXT -> Codec.of("java.lang.String", "Texts.UTF_8", "OtherText");
            case PATH -> Codec.of("java.lang.String", "Texts.UTF_8", "Path");
            case LIST -> sequence(type.part(), way, asBytes);
            case SET ->
                hasBytesInKeys(type, keys, asBytes)
                        ? ofStandard(StandardType.LIST, type, keys, true)
                        : Codec.of(
                                "java.util.Set<%s>",
                                "Containers.set(%s, " + hasOnlyOrderedKeys(type) + ")",
                                "List<%s>",
                                of(type.part(), keys));
            case MAP ->
                hasBytesInKeys(type, keys, asBytes)
                        ? ofStandard(StandardType.MULTIMAP, type, way, true)
                        : Codec.of(
                                "java.util.Map<%s, %s>",
                                "Containers.map(%s, %s, " + hasOnlyOrderedKeys(type) + ")",
                                "List<np_::Pair<%s, %s>>",
                                of(type.part(), keys),
                                of(type.parts().get(1), way, asBytes));
            case MULTIMAP ->
                list(pair(of(type.part(), keys, asBytes), of(type.parts().get(1), way, asBytes)));
            case PAIR -> pair(of(type.part(), way, asBytes), of(type.parts().get(1), way, asBytes));
            case OPTIONAL ->
                Codec.of(
                        "java.util.Optional<%s>",
                        "Containers.optional(%s)", "Optional<%s>", of(type.part(), way, asBytes));
            case UNIQUE -> unique(type, way);
            case SHARED -> shared(type);
            case DURATION -> Codec.of("java.time.Duration", "Numbers.DURATION", "Duration");
            case INSTANT -> {
                if (!type.part().place().name().equals("system_clock")) {
                    throw Unbindable.type(type);
                }
                yield Codec.of("java.time.Instant", "Numbers.INSTANT", "Instant");
            }
            case FUNCTION -> {
                if (way != Way.TO_CPP) {
                    throw new Unbindable("Java can give a std::function, and cannot get one");
                }
                yield upcalls.function(type);
            }
            case INPUT, OUTPUT -> throw Unbindable.type(type);
        };
    }

    /** Whether its keys have no {@code equals} in Java, and their {@code compareTo} is its own order. */
    private boolean hasOnlyOrderedKeys(CppType type) {
        return facts.has(type.part(), Trait.ORDERED)
                && !facts.has(type.part(), Trait.EQUALITY)
                && type.parts().stream().anyMatch(part -> part.spelling().startsWith("std::less<"));
    }

    /** Java's arrays are equal only to themselves, and so cannot be keys. */
    private boolean hasBytesInKeys(CppType type, Way way, boolean asBytes) throws Unbindable {
        return asBytes && !of(type.part(), way, true).equals(of(type.part(), way));
    }

    private static Codec ofText(StandardType kind, CppType type, Way way, boolean asBytes) throws Unbindable {
        long size = Facts.characterSize(type);
        if (size > 1 && kind == StandardType.STRING_VIEW && way == Way.TO_CPP) {
            throw Unbindable.type(type);
        }
        return size == 1
                ? text(asBytes)
                : Codec.of(
                        "java.lang.String",
                        type.part().spelling().equals("wchar_t") ? "Texts.wide()" : "Texts.wide(" + size + ")",
                        "Text");
    }

    private static Codec pair(Codec first, Codec second) {
        return Codec.of("java.util.Map.Entry<%s, %s>", "Containers.pair(%s, %s)", "Pair<%s, %s>", first, second);
    }

    private Codec unique(CppType type, Way way) throws Unbindable {
        BoundType bound = catalog.findClass(type.part()).orElseThrow(() -> Unbindable.type(type));
        if (way == Way.SHOWN) {
            return object(bound, "pointer", ", " + type.part().isConst(), "Peek", Set.of());
        } else if (type.parts().size() == 1 || type.parts().get(1).spelling().startsWith("std::default_delete<")) {
            return object(bound, "unique", "", "Unique", owning(type.part(), bound));
        } else if (way == Way.TO_CPP) {
            throw new Unbindable("Java cannot make the deleter of " + type.shown());
        }
        return shared(type);
    }

    private Codec shared(CppType type) throws Unbindable {
        return object(
                catalog.findClass(type.part()).orElseThrow(() -> Unbindable.type(type)),
                "shared",
                ", " + type.part().isConst(),
                "Shared",
                Set.of());
    }
}
