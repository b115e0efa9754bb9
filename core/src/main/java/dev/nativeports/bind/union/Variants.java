package dev.nativeports.bind.union;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** What the platforms have for one member. A set of platforms is a mask, with a bit for each in the build's order. */
final class Variants<T> {
    private final Map<Integer, T> byPlatform = new LinkedHashMap<>();

    /** Gathers the members of all platforms that have one key, in the order of their first appearance. */
    static <T> Collection<Variants<T>> group(List<List<T>> platforms, Function<T, String> key) {
        Map<String, Variants<T>> groups = new LinkedHashMap<>();
        for (int platform = 0; platform < platforms.size(); platform++) {
            for (T member : platforms.get(platform)) {
                groups.computeIfAbsent(key.apply(member), name -> new Variants<>())
                        .byPlatform
                        .put(platform, member);
            }
        }
        return groups.values();
    }

    Map<Integer, T> byPlatform() {
        return byPlatform;
    }

    T first() {
        return byPlatform.values().iterator().next();
    }

    int firstPlatform() {
        return byPlatform.keySet().iterator().next();
    }

    /** Sets apart those that cannot be one member. */
    List<Variants<T>> split(Function<T, ?> key) {
        Map<Object, Variants<T>> parts = new LinkedHashMap<>();
        byPlatform.forEach((platform, member) -> parts.computeIfAbsent(key.apply(member), each -> new Variants<>())
                .byPlatform
                .put(platform, member));
        return List.copyOf(parts.values());
    }

    /** The Java expression for whether the program runs on one of these platforms. */
    String condition() {
        int mask =
                byPlatform.keySet().stream().mapToInt(platform -> 1 << platform).sum();
        return "(Jni.PLATFORM & 0b" + Integer.toBinaryString(mask) + ") != 0";
    }
}
