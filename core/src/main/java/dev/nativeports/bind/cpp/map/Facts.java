package dev.nativeports.bind.cpp.map;

import dev.nativeports.bind.cpp.model.CppApi;
import dev.nativeports.bind.cpp.model.CppFunction;
import dev.nativeports.bind.cpp.model.CppRecord;
import dev.nativeports.bind.cpp.model.CppType;
import dev.nativeports.bind.cpp.model.CppVariable;
import dev.nativeports.bind.cpp.model.StandardType;
import dev.nativeports.bind.cpp.model.Trait;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** What a class's members and constructors show of how it is used. */
public final class Facts {
    private static final String TEXT = "const char";

    private final CppApi api;
    private final Map<String, Set<String>> pointees = new HashMap<>();
    private final Map<String, List<CppType>> sources = new HashMap<>();

    Facts(CppApi api) {
        this.api = api;
    }

    public boolean has(CppType type, Trait trait) {
        return api.record(type).filter(record -> record.is(trait)).isPresent();
    }

    /** Whether an object is no more than a pointer into another, as a slice or an iterator is. */
    public boolean isView(CppType type) {
        return (has(type, Trait.LIGHT) && !pointees(type).isEmpty())
                || (has(type, Trait.INCREMENTABLE) && has(type, Trait.EQUALITY) && !has(type, Trait.ORDERED));
    }

    /** Whether it has a raw pointer or a reference, however deep in its members, that could be to such an object. */
    public boolean mayPointTo(CppType holder, CppType target) {
        Set<String> known = pointees(holder);
        return known.contains("void")
                || known.contains(target.spelling())
                || api.record(target).stream().flatMap(api::lineage).anyMatch(each -> known.contains(each.spelling()));
    }

    /** Whether it or a base has a member that is a pointer or a reference to just this type, and not to const. */
    boolean pointsTo(CppType holder, CppType target) {
        return api.record(holder).stream()
                .flatMap(api::lineage)
                .flatMap(Facts::contents)
                .filter(member -> member.isReference() || member.is(CppType.Kind.POINTER))
                .anyMatch(member ->
                        !member.part().isConst() && member.part().spelling().equals(target.spelling()));
    }

    /** One with a raw pointer, a destructor and no copy constructor of its own would free that twice. */
    public boolean isSafeToCopy(CppType type) {
        return api.record(type)
                .filter(record -> record.is(Trait.COPYABLE))
                .filter(record -> record.copyConstructor().isPresent()
                        || record.variables().stream()
                                .noneMatch(member ->
                                        !member.isStatic() && member.type().is(CppType.Kind.POINTER))
                        || record.functions().stream()
                                .noneMatch(each -> each.kind() == CppFunction.Kind.DESTRUCTOR
                                        && !each.is(CppFunction.Mark.DEFAULTED)))
                .isPresent();
    }

    /** One that has its own copy constructor, and pointers to such elements but none to const ones, copies a const array. */
    boolean ownsArraysOf(CppType holder, CppType element) {
        Set<String> known = pointees(holder);
        return element.isConst()
                && element.is(CppType.Kind.NUMBER)
                && known.contains(element.spelling())
                && !known.contains(element.code())
                && !known.contains("void")
                && api.record(holder)
                        .flatMap(CppRecord::copyConstructor)
                        .filter(each -> !each.is(CppFunction.Mark.DEFAULTED) && !each.is(CppFunction.Mark.DELETED))
                        .isPresent();
    }

    /** A class that owns its text has no pointer to const. */
    boolean mayPointToText(CppType holder) {
        return pointees(holder).contains(TEXT);
    }

    public boolean isText(CppType type) {
        return isCString(type)
                || StandardType.of(type, api)
                        .filter(kind -> kind == StandardType.STRING || kind == StandardType.STRING_VIEW)
                        .filter(kind -> characterSize(type) == 1)
                        .isPresent();
    }

    static boolean isCString(CppType type) {
        return type.is(CppType.Kind.POINTER)
                && type.part().isConst()
                && type.part().spelling().equals("char");
    }

    static long characterSize(CppType text) {
        return text.parts().isEmpty() ? 1 : text.part().size();
    }

    /** The kind of text that converts to a class implicitly. One that keeps zeros comes first. */
    public Optional<CppType> textSource(CppType type) {
        return sources(type).stream()
                .map(CppType::bare)
                .filter(this::isText)
                .min(Comparator.comparing(Facts::isCString));
    }

    /** For a class that only stands for another in a call, the reference to the first that converts to it. */
    Optional<CppType> objectSource(CppType type) {
        List<CppType> all = sources(type).stream()
                .filter(source -> source.is(CppType.Kind.REFERENCE)
                        && api.reached().containsKey(source.part().spelling()))
                .filter(source -> source.part().is(CppType.Kind.RECORD) && mayPointTo(type, source.part()))
                .filter(source -> !areRelated(type, source.part()))
                .toList();
        return all.stream()
                .filter(source ->
                        source.part().spelling().equals(all.get(0).part().spelling()))
                .min(Comparator.comparing(source -> source.part().isConst()));
    }

    /** The reference to a list of those, if that converts to it too. */
    public Optional<CppType> listSource(CppType type) {
        return objectSource(type)
                .flatMap(one -> sources(type).stream()
                        .filter(source -> source.is(CppType.Kind.REFERENCE)
                                && StandardType.of(source.part(), api).equals(Optional.of(StandardType.LIST))
                                && source.part()
                                        .part()
                                        .spelling()
                                        .equals(one.part().spelling()))
                        .min(Comparator.comparing(source -> source.part().isConst())));
    }

    /** Whether one is the other, or derived from it. */
    public boolean areRelated(CppType first, CppType second) {
        return derives(first, second) || derives(second, first);
    }

    private boolean derives(CppType type, CppType base) {
        return api.record(type).stream()
                .flatMap(api::lineage)
                .anyMatch(each -> each.spelling().equals(base.spelling()));
    }

    private List<CppType> sources(CppType type) {
        return sources.computeIfAbsent(
                type.spelling(),
                key -> api.record(type).stream()
                        .filter(record -> record.is(Trait.DELETABLE) && !record.is(Trait.ABSTRACT))
                        .flatMap(record -> record.functions().stream())
                        .filter(function -> function.kind() == CppFunction.Kind.CONSTRUCTOR
                                && function.place().isPublic()
                                && !function.isTemplate()
                                && function.instance() == null
                                && !function.is(CppFunction.Mark.EXPLICIT)
                                && !function.is(CppFunction.Mark.DELETED)
                                && !function.parameterTypes().isEmpty()
                                && function.required() <= 1)
                        .map(function -> function.parameterTypes().get(0))
                        .filter(source -> !source.is(CppType.Kind.RVALUE_REFERENCE))
                        .toList());
    }

    private Set<String> pointees(CppType type) {
        Set<String> known = pointees.get(type.spelling());
        if (known == null) {
            known = new HashSet<>();
            collect(type, known, new HashSet<>());
            pointees.put(type.spelling(), known);
        }
        return known;
    }

    private void collect(CppType type, Set<String> found, Set<String> seen) {
        if (!seen.add(type.spelling())) {
            return;
        } else if (type.isReference() || type.is(CppType.Kind.POINTER)) {
            found.add(type.part().spelling());
            found.add(type.part().code());
            return;
        } else if (StandardType.of(type, api).equals(Optional.of(StandardType.STRING_VIEW))) {
            found.add(TEXT);
        } else if (type.named() != null
                && type.place().isStandard()
                && type.place().name().matches(".*(iterator|reference_wrapper|span)")) {
            type.parts().forEach(part -> found.add(part.target().spelling()));
        }
        Stream<CppType> members = api.record(type).stream().flatMap(Facts::contents);
        Stream.concat(members, type.is(CppType.Kind.FUNCTION) ? Stream.empty() : type.parts().stream())
                .forEach(part -> collect(part, found, seen));
    }

    private static Stream<CppType> contents(CppRecord record) {
        return Stream.concat(
                record.bases().stream().map(CppRecord.Base::type),
                record.variables().stream().filter(member -> !member.isStatic()).map(CppVariable::type));
    }
}
