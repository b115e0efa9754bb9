package dev.nativeports.bind.cpp.plan;

import dev.nativeports.bind.cpp.map.BoundType;
import dev.nativeports.bind.cpp.map.Catalog;
import dev.nativeports.bind.cpp.map.Codecs;
import dev.nativeports.bind.cpp.model.CppApi;
import java.util.Map;
import java.util.function.Predicate;

/**
 * What all parts of the planner share.
 *
 * @param offers by a Java class, the methods that it declares, by their signature
 */
record Context(
        Plan plan,
        Codecs codecs,
        Docs docs,
        Map<String, Map<String, Offer>> offers,
        Predicate<String> skipped,
        Predicate<String> exported) {

    Catalog catalog() {
        return codecs.catalog();
    }

    CppApi api() {
        return catalog().api();
    }

    boolean isSkipped(String qualified) {
        return skipped.test(qualified);
    }

    Map<String, Offer> offersOf(BoundType type) {
        return offers.getOrDefault(type.name(), Map.of());
    }
}
