package dev.nativeports.bind.cpp.model;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * What the definitions of a class template declare. The reader fills it in.
 *
 * @param parameters those of the primary template
 * @param bases as they are written
 * @param friends the functions that it defines as friends
 * @param marks it has {@code FINAL} or nothing
 */
public record ClassTemplate(
        Place place,
        List<CppFunction.Parameter> parameters,
        Set<String> members,
        Set<String> bases,
        List<CppFunction> friends,
        Set<CppFunction.Mark> marks) {

    public static ClassTemplate empty(Place place) {
        return new ClassTemplate(
                place,
                new ArrayList<>(),
                new LinkedHashSet<>(),
                new LinkedHashSet<>(),
                new ArrayList<>(),
                new LinkedHashSet<>());
    }
}
