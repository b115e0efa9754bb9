package dev.nativeports.bind.api;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A port's bindings in the cache, for one target. The targets of one build share their Java.
 *
 * @param id the hash of the inputs that are the same on every machine
 * @param build the id that the classes carry, and that the descriptor must repeat
 * @param sources a source root with the generated Java
 * @param classes a class path root with the compiled Java and its resources
 * @param jniLibrary the compiled JNI library, which has no rpath
 * @param functions how many functions are bound; of C++, the public ones that are no templates
 * @param destructors by a class that has {@code owned()}, the function that it calls
 * @param unmatched the entries of the port and the request that had no effect on this target
 */
public record Bindings(
        String id,
        String build,
        String className,
        Path sources,
        Path classes,
        Path jniLibrary,
        int functions,
        Map<String, String> destructors,
        List<Skipped> skipped,
        List<Unmatched> unmatched) {
    /**
     * A declaration with no binding.
     *
     * @param name its C name
     * @param reason why it could not be bound
     */
    public record Skipped(String name, String reason) {
        private static final String RULE = "bindings.";

        /** The name under which a type's destructor is listed. */
        public static String destructorOf(String type) {
            return "owned() of " + type;
        }

        /** The name under which an entry of one of the portfile's rules is listed, if it matches nothing. */
        public static String rule(String field, String entry) {
            return RULE + field + ": " + entry;
        }

        /** The entry, if this is named by {@link #rule}. */
        public Optional<String> ruleEntry() {
            return name.startsWith(RULE) ? Optional.of(name.substring(name.indexOf(": ") + 2)) : Optional.empty();
        }
    }

    /**
     * An entry that matches nothing in the headers.
     *
     * @param list {@code macros}, {@code skip} or {@code definitions}
     * @param nearest what it may be a misspelling of
     */
    public record Unmatched(
            String list, String entry, @Nullable String nearest) {}
}
