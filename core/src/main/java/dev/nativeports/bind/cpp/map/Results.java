package dev.nativeports.bind.cpp.map;

import dev.nativeports.bind.cpp.map.Codecs.Way;
import dev.nativeports.bind.cpp.map.Result.Carrier;
import dev.nativeports.bind.cpp.model.CppType;
import dev.nativeports.bind.cpp.model.CppType.Kind;
import dev.nativeports.bind.cpp.model.StandardType;
import dev.nativeports.bind.cpp.model.Trait;
import java.util.Optional;
import java.util.Set;

/** Maps the results of functions. */
public final class Results {
    private final Codecs codecs;

    public Results(Codecs codecs) {
        this.codecs = codecs;
    }

    /**
     * Maps one.
     *
     * @param receiver the class of a method
     * @param isPart whether it refers to a member or a base of that
     * @param withOthers whether arguments come back with it
     */
    public Result of(CppType type, Optional<CppType> receiver, boolean isPart, boolean withOthers) throws Unbindable {
        CppType bare = type.bare();
        Optional<BoundType> bound = codecs.catalog().findClass(type.target());
        if (type.is(Kind.VOID) || (type.isReference() && codecs.isStream(bare))) {
            // A function gives a stream only so that calls can be chained.
            return Result.VOID;
        } else if (bound.isPresent()) {
            return object(type, bound.get(), receiver, isPart);
        } else if (bare.is(Kind.NUMBER) || bare.is(Kind.ENUM)) {
            Optional<BoundType> named = codecs.enumOf(bare);
            Primitive number = Primitive.of(bare);
            String cpp = "np_::bits(static_cast<" + (bare.is(Kind.ENUM) ? bare.part() : bare).spelling() + ">(@c))";
            return named.isPresent()
                    ? Result.word(named.get().name(), cpp, named.get().name() + ".of((int) @r)", Set.of())
                    : Result.word(number.java(), cpp, number.fromBits("@r"), Set.of());
        } else if (codecs.facts().isText(bare) && !withOthers) {
            Result bytes = new Result(Carrier.TEXT, "byte[]", "np_::text(env, @c)", "@r", Set.of(), Optional.empty());
            return new Result(
                    Carrier.TEXT,
                    "java.lang.String",
                    bytes.cpp(),
                    Names.RUNTIME + "Cpp.text(@r)",
                    Set.of(),
                    Optional.of(bytes));
        } else if (bare.is(Kind.ARRAY) && bare.size() < 0) {
            return memory(bare.part(), "np_::bits(+@c)");
        } else if (type.isReference()
                && bare.is(Kind.RECORD)
                && bare.place().namespaces().isEmpty()) {
            return memory(bare, "np_::address(@c)");
        }
        boolean pointsToValue = bare.is(Kind.POINTER) && codecs.isStandardValue(bare.part());
        Way way = pointsToValue || type.is(Kind.REFERENCE) ? Way.SHOWN : Way.GIVEN;
        CppType value = pointsToValue ? bare.part() : bare;
        Result bytes = written(codecs.of(value, way, true), pointsToValue, Optional.empty());
        Result text = written(codecs.of(value, way, false), pointsToValue, Optional.of(bytes));
        return text.type().equals(bytes.type()) ? bytes : text;
    }

    /** That of a constructor, which the method itself makes the object of. */
    public static Result constructed() {
        return Result.word("", "np_::bits(@c)", "", Set.of());
    }

    /** The class of the object that a result is, or holds first. */
    public CppType kept(CppType type) {
        CppType target = type.target();
        return codecs.standard(target).filter(kind -> kind.contents() > 0).isPresent() ? kept(target.part()) : target;
    }

    /** What an iterator gives. An element that can be changed in place is borrowed. */
    public Codec element(CppType type) throws Unbindable {
        CppType bare = type.bare();
        Optional<BoundType> bound = codecs.catalog().findClass(bare);
        if (bound.isPresent()
                && type.is(Kind.REFERENCE)
                && !bare.isConst()
                && !codecs.facts().has(bare, Trait.LIGHT)) {
            return Codecs.object(bound.get(), "element", ", false", "Reference", Set.of());
        }
        return codecs.of(bare, type.is(Kind.REFERENCE) ? Way.SHOWN : Way.GIVEN);
    }

    /** Whether it is an object or a pointer, and so may keep pointers to a call's arguments. */
    public boolean mayKeep(CppType type) {
        return type.is(Kind.POINTER)
                ? !Facts.isCString(type)
                : codecs.catalog().findClass(type.bare()).isPresent()
                        || codecs.standard(type.bare())
                                .filter(kind -> type.bare().parts().stream()
                                        .limit(kind.contents())
                                        .anyMatch(this::mayKeep))
                                .isPresent();
    }

    public boolean isSmartPointer(CppType type) {
        return codecs.is(type, StandardType.UNIQUE) || codecs.is(type, StandardType.SHARED);
    }

    /** Whether it may point into text or an array. */
    public boolean mayPointIntoArguments(CppType type) {
        return type.is(Kind.POINTER)
                ? !Facts.isCString(type) && !type.part().is(Kind.RECORD)
                : type.is(Kind.ARRAY)
                        ? mayPointIntoArguments(type.part())
                        : codecs.catalog().findClass(type).isPresent()
                                && codecs.facts().has(type, Trait.LIGHT)
                                && codecs.facts().mayPointToText(type);
    }

    private Result object(CppType type, BoundType bound, Optional<CppType> receiver, boolean isPart) throws Unbindable {
        CppType target = type.target();
        if (type.is(Kind.RECORD) || type.is(Kind.RVALUE_REFERENCE)) {
            boolean points = receiver.filter(owner -> codecs.facts().mayPointTo(target, owner))
                    .isPresent();
            return Result.word(
                    bound.name(),
                    "np_::bits(new " + target.spelling() + "(@c))",
                    "c$.owned(%s, @r, %s)".formatted(bound.descriptor(), points),
                    codecs.owning(target, bound));
        }
        return Result.word(
                bound.name(),
                type.is(Kind.POINTER) ? "np_::bits(@c)" : "np_::address(@c)",
                "c$.%s(%s, @r, %s)"
                        .formatted(
                                isPart && type.isReference() ? "part" : "borrowed",
                                bound.descriptor(),
                                target.isConst()),
                Set.of());
    }

    private Result memory(CppType target, String cpp) throws Unbindable {
        String type = codecs.memoryClass(target);
        return Result.word(type, cpp, "c$.pointer(" + type + ".class, @r)", Set.of());
    }

    private static Result written(Codec value, boolean mayBeNull, Optional<Result> asBytes) {
        Codec codec = mayBeNull ? value.orNull() : value;
        return new Result(
                Carrier.WRITTEN,
                codec.type(),
                codec.cpp() + "::write(out, @c);",
                "c$.read(" + codec.java() + ")",
                codec.needs(),
                asBytes);
    }
}
