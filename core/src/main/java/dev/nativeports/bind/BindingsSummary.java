package dev.nativeports.bind;

import dev.nativeports.bind.api.Bindings;
import java.util.List;
import java.util.Map;

/**
 * What a cache entry says of itself.
 *
 * @param jniLibrary a file name in the entry
 * @param types the classes that depending ports share, by C type
 */
record BindingsSummary(String jniLibrary, int functions, List<Bindings.Skipped> skipped, Map<String, String> types) {
    static final String FILE = "bindings.json";
    static final String SOURCES = "sources";
    static final String CLASSES = "classes";
}
