package dev.nativeports.bind.cpp.model;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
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
 */
public record CppApi(
        Map<String, CppRecord> records,
        Map<String, CppType> enums,
        Map<String, CppFunction> functions,
        Map<String, CppVariable> variables,
        List<Alias> aliases,
        Map<String, ClassTemplate> patterns,
        Set<String> ownFiles,
        Map<String, CppType> reached,
        Set<String> texts,
        Map<String, String> unused,
        Map<String, String> unread,
        TypeNames typeNames) {

    /** A typedef. Its owner is empty unless it is in a class. */
    public record Alias(Place place, Optional<CppType> owner, CppType type) {}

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
                new TypeNames());
    }

    public boolean isOwn(Place place) {
        return ownFiles.contains(place.file());
    }

    /** Whether the library's users are meant to see it. */
    public boolean isOffered(Place place) {
        return isOwn(place) && place.isPublic() && !place.isInner();
    }

    public Optional<CppRecord> record(CppType type) {
        return Optional.ofNullable(records.get(type.spelling()));
    }

    public Optional<ClassTemplate> pattern(CppType instance) {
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
