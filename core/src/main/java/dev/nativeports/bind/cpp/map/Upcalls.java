package dev.nativeports.bind.cpp.map;

import dev.nativeports.bind.cpp.map.Codecs.Way;
import dev.nativeports.bind.cpp.model.CppType;
import dev.nativeports.bind.cpp.model.CppType.Kind;
import dev.nativeports.bind.cpp.model.StandardType;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Maps the functions that Java implements: overriding methods, and lambdas with the interfaces that they need. */
public final class Upcalls {
    private final Codecs codecs;
    private final Map<String, Interface> interfaces = new LinkedHashMap<>();

    /** The interface of a {@code std::function} or a function pointer. */
    public record Interface(Catalog.Scoped name, CppType type, Upcall upcall) {
        /** What the runtime calls it through. */
        public String body() {
            return name.name() + ".BODY$";
        }
    }

    Upcalls(Codecs codecs) {
        this.codecs = codecs;
    }

    /** Those that were needed so far. */
    public Collection<Interface> interfaces() {
        return interfaces.values();
    }

    /** {@code names} gives the name of a parameter, or nothing. */
    public Upcall of(CppType function, IntFunction<String> names) throws Unbindable {
        if (!function.is(Kind.FUNCTION) || function.isVariadic()) {
            throw Unbindable.type(function);
        }
        List<Upcall.Parameter> parameters = new ArrayList<>();
        List<CppType> types = function.parts().subList(1, function.parts().size());
        for (int i = 0; i < types.size(); i++) {
            boolean isCounted = i + 1 < types.size() && Counts.mayBe(types.get(i + 1), names.apply(i + 1));
            boolean isOfRange = IntStream.of(i - 1, i)
                    .anyMatch(first -> first >= 0
                            && first + 1 < types.size()
                            && Counts.isRange(
                                    types.get(first),
                                    names.apply(first),
                                    types.get(first + 1),
                                    names.apply(first + 1)));
            parameters.add(isCounted || isOfRange ? counted(types.get(i)) : parameter(types.get(i)));
        }
        return new Upcall(
                parameters, function.part().is(Kind.VOID) ? Optional.empty() : Optional.of(result(function.part())));
    }

    Codec function(CppType type) throws Unbindable {
        Interface found = interfaceOf(type);
        return new Codec(
                found.name().name(),
                Names.RUNTIME + "References.function(" + found.body() + ")",
                "np_::Function<" + found.upcall().cpp() + ">",
                found.upcall().needs());
    }

    /** For a type whose one part is a function. */
    Interface interfaceOf(CppType type) throws Unbindable {
        Interface known = interfaces.get(type.spelling());
        if (known == null) {
            Upcall upcall = of(type.part(), place -> "");
            String name = Names.instance(
                    type.is(Kind.RECORD) ? "Function" : "FunctionPointer",
                    type.part().parts().stream().map(CppType::spelling).toList());
            known = new Interface(codecs.catalog().nameFunction(type, name), type, upcall);
            interfaces.put(type.spelling(), known);
        }
        return known;
    }

    /** Text with a length need not end in a zero, and a pointer to pointers may be to many. Java gets them as they are. */
    private Upcall.Parameter counted(CppType type) throws Unbindable {
        boolean isMany = type.is(Kind.POINTER) && type.part().is(Kind.POINTER);
        return Facts.isCString(type) || isMany
                ? in(Codecs.memory(isMany ? "org.bytedeco.javacpp.PointerPointer" : Primitive.pointerTo(type.part())))
                : parameter(type);
    }

    private Upcall.Parameter parameter(CppType type) throws Unbindable {
        CppType target = type.target();
        Optional<BoundType> bound = codecs.catalog().findClass(target);
        boolean isPointer = type.is(Kind.POINTER);
        if (type.isArgumentList()) {
            throw new Unbindable("it takes a va_list");
        } else if (bound.isPresent() && type.isReference()) {
            return in(Codecs.object(bound.get(), "reference", ", " + target.isConst(), "Reference", Set.of()));
        } else if (isPointer && !Arguments.isValue(target, codecs)) {
            return in(codecs.of(type, Way.GIVEN));
        } else if (!isPointer && !type.is(Kind.REFERENCE)) {
            return in(codecs.of(target, Way.GIVEN));
        } else if (target.isConst()) {
            Codec value = codecs.of(target, Way.SHOWN);
            return in(isPointer ? value.orNull() : value);
        } else if (codecs.isNumber(target)) {
            Primitive number = Primitive.of(target);
            return new Upcall.Parameter(
                    new Codec(number.java() + "[]", number.arrayCodec(), "np_::ChangedNumber<" + number.jni() + ">"),
                    true);
        }
        return changed(target, isPointer);
    }

    private Upcall.Parameter changed(CppType target, boolean isPointer) throws Unbindable {
        Codec value = codecs.changeable(target, Way.TO_CPP, false);
        boolean isSmart = codecs.is(target, StandardType.UNIQUE);
        boolean isRead = target.is(Kind.RECORD) && !isSmart;
        if (isRead && !codecs.changeable(target, Way.SHOWN, false).equals(value)) {
            throw new Unbindable("Java cannot get a copy of " + target.shown() + " and give it back");
        }
        Codec whole = value.isCollection() ? value.orNull() : value.cells();
        String cpp = "np_::Changed<%s, %s, %s>".formatted(value.cpp(), !value.isCollection(), isRead);
        return new Upcall.Parameter(
                new Codec(whole.type(), whole.java(), isPointer ? cpp : "np_::ByReference<" + cpp + ">", whole.needs()),
                true);
    }

    private Codec result(CppType type) throws Unbindable {
        CppType bare = type.bare();
        Optional<BoundType> bound = codecs.catalog().findClass(bare);
        if (bound.isPresent() && type.isReference()) {
            return Codecs.object(bound.get(), "reference", ", " + bare.isConst(), "Reference", Set.of());
        }
        Codec value = codecs.of(bare, Way.TO_CPP);
        boolean isString = codecs.is(bare, StandardType.STRING);
        if (codecs.facts().isText(bare) && (type.isReference() ? isString && bare.isConst() : !isString)) {
            return new Codec(value.type(), value.java(), "np_::LastingText");
        } else if (type.isReference() || Arguments.pointsIntoText(bare, codecs)) {
            throw new Unbindable("Java has nothing that a result of the type " + type.shown() + " could refer to");
        }
        return value;
    }

    private static Upcall.Parameter in(Codec codec) {
        return new Upcall.Parameter(codec, false);
    }
}
