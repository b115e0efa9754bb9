package dev.nativeports.bind.cpp.plan;

import java.util.List;
import java.util.Set;

/**
 * A Java method, as the classes that inherit it must know it.
 *
 * @param parameters with their type arguments
 * @param overrides the virtual functions that it calls with all their arguments
 */
public record Offer(
        String name,
        String parameters,
        String result,
        boolean isStatic,
        boolean isProtected,
        List<String> overrides,
        Set<Long> needs) {

    /** As a port that depends on its own sees it. */
    public Offer shared() {
        return new Offer(name, parameters, result, isStatic, isProtected, overrides, Set.of());
    }
}
