package dev.nativeports.bind.cpp.model;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * The declarations of a port's headers, and of its dependencies'. Types go by their spelling, and all is in the headers' order.
 *
 * @param ownFiles the headers that are the library's own
 * @param patterns by a class template's name, what its definitions declare
 * @param reached the classes and enums that the library offers, or that those mention
 * @param texts the classes of other libraries that stand for text
 * @param unused by entry of {@code templates}, why it gave nothing
 * @param unread by a macro's name, why its value is not known
 * @param hidden the structs whose names alone mean a function or a variable, as {@code stat} does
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
        Set<String> hidden) {

    /** A typedef. Its owner is empty unless it is in a class. */
    public record Alias(Place place, Optional<CppType> owner, CppType type) {}

    /** The members that a class template declares, and its bases as they are written. */
    public record Pattern(Set<String> members, Set<String> bases) {
        public static Pattern empty() {
            return new Pattern(new LinkedHashSet<>(), new LinkedHashSet<>());
        }
    }

    public static CppApi empty() {
        return new CppApi(
                new LinkedHashMap<>(),
                new LinkedHashMap<>(),
                new LinkedHashMap<>(),
                new LinkedHashMap<>(),
                new ArrayList<>(),
                new HashMap<>(),
                new HashSet<>(),
                new LinkedHashMap<>(),
                new HashSet<>(),
                new LinkedHashMap<>(),
                new LinkedHashMap<>(),
                new TreeSet<>());
    }

    public boolean isOwn(Place place) {
        return ownFiles.contains(place.file());
    }

    /** Whether the library's users are meant to see it. */
    public boolean isOffered(Place place) {
        return isOwn(place) && place.isPublic() && !place.isInner();
    }

    /** C++ in which the hidden structs are named so that they are found. A call of their namesakes starts with {@code ::}. */
    public String unhidden(String code) {
        return hidden.isEmpty()
                ? code
                : code.replaceAll(
                        "(?<![\\w:.\"]|->|struct )(" + String.join("|", hidden) + ")(?![\\w:])",
                        "np_::Same<struct $1>");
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
