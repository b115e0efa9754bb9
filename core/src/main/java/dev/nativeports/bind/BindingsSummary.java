package dev.nativeports.bind;

import dev.nativeports.bind.api.Bindings;
import java.util.List;
import java.util.Map;

/**
 * What a cache entry says of itself.
 *
 * @param targets in the order of the jobs
 */
record BindingsSummary(String build, List<ForTarget> targets) {
    static final String FILE = "bindings.json";
    static final String SOURCES = "sources";
    static final String CLASSES = "classes";

    /**
     * One target's part.
     *
     * @param jniLibrary a file name in the entry's folder for that platform
     * @param types the classes that depending ports share, by C type
     * @param unsigned the constants that depending ports must widen too
     */
    record ForTarget(
            String jniLibrary,
            int functions,
            Map<String, String> destructors,
            List<Bindings.Skipped> skipped,
            List<Bindings.Unmatched> unmatched,
            Map<String, String> types,
            List<Long> unsigned) {}
}
