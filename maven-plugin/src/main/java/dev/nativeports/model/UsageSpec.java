package dev.nativeports.model;

import java.util.List;
import java.util.Map;

/**
 * The names by which native projects know the library, beyond the port's own name.
 *
 * @param cmakeNames further names for {@code find_package}, such as {@code GTest}; each is also a prefix of variables
 * @param cmakeTargets further imported targets, each with the libraries that it links, or none for all of them
 * @param cmakeSwitches further words for the {@code USE_} and {@code WITH_} switches, such as {@code REDIS}
 * @param pkgConfig further names for the pkg-config file; by default the probe's, when it has just one
 */
public record UsageSpec(
        List<String> cmakeNames,
        Map<String, List<String>> cmakeTargets,
        List<String> cmakeSwitches,
        List<String> pkgConfig) {
    /** What a port with no {@code usage} section gets. */
    public static UsageSpec none() {
        return new UsageSpec(List.of(), Map.of(), List.of(), List.of());
    }
}
