package dev.nativeports.bind.cpp.model;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * The declarations of a port's headers, and of its dependencies'. Types go by their spelling, and all is in the headers' order.
 *
 * @param ownFiles the headers that are the library's own
 * @param patterns by a class template's name, what its definitions declare
 * @param reached the classes and enums that the library offers, or that those mention
 * @param texts the classes of other libraries that stand for text
 * @param unused by entry of {@code templates}, why it gave nothing
 * @param unread by its name in the report, why a declaration is not in the model
 * @param hidden the keywords of the types whose names alone mean a function or a variable, as {@code stat} does
 */
public record CppApi(
        Map<String, CppRecord> records,
        Map<String, CppType> enums,
        Map<String, CppFunction> functions,
        Map<String, CppVariable> variables,
        List<Alias> aliases,
        Map<String, Pattern> patterns,
        Set<String> ownFiles,
        Map<String, CppType> reached,
        Set<String> texts,
        Map<String, String> unused,
        Map<String, String> unread,
        Map<String, String> hidden) {

    /** A typedef. Its owner is empty unless it is in a class. */
    public record Alias(Place place, Optional<CppType> owner, CppType type) {}

    /** The members that a class template declares, its bases as they are written, and the friends that it defines. */
    public record Pattern(Place place, Set<String> members, Set<String> bases, Set<String> friends) {
        public static Pattern empty(Place place) {
            return new Pattern(place, new LinkedHashSet<>(), new LinkedHashSet<>(), new LinkedHashSet<>());
        }
    }

    public static CppApi empty() {
        return new CppApi(
                new LinkedHashMap<>(),
                new LinkedHashMap<>(),
                new LinkedHashMap<>(),
                new LinkedHashMap<>(),
                new ArrayList<>(),
                new LinkedHashMap<>(),
                new HashSet<>(),
                new LinkedHashMap<>(),
                new HashSet<>(),
                new LinkedHashMap<>(),
                new LinkedHashMap<>(),
                new TreeMap<>());
    }

    public boolean isOwn(Place place) {
        return ownFiles.contains(place.file());
    }

    /** Whether the library's users are meant to see it. */
    public boolean isOffered(Place place) {
        return isOwn(place) && place.isPublic() && !place.isInner();
    }

    /** Names the hidden types in C++ so that they are found. A use of their namesakes starts with {@code ::} or a dot. */
    public UnaryOperator<String> unhiding() {
        if (hidden.isEmpty()) {
            return UnaryOperator.identity();
        }
        java.util.regex.Pattern names = java.util.regex.Pattern.compile(
                "(?<![\\w:.\"]|->|struct )(" + String.join("|", hidden.keySet()) + ")(?![\\w:])");
        return code -> names.matcher(code).replaceAll(name -> "np_::Same<" + hidden.get(name.group()) + " $1>");
    }

    public Optional<CppRecord> record(CppType type) {
        return Optional.ofNullable(records.get(type.spelling()));
    }

    public Optional<Pattern> pattern(CppType instance) {
        return Optional.ofNullable(patterns.get(instance.place().qualified()))
                .filter(found -> instance.declaration().isInstance());
    }

    /** A class and then its bases, direct or not, as far as they are known. */
    public Stream<CppRecord> lineage(CppRecord record) {
        return Stream.concat(
                        Stream.of(record),
                        record.bases().stream()
                                .flatMap(base -> record(base.type()).stream())
                                .flatMap(this::lineage))
                .distinct();
    }
}
