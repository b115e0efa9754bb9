package dev.nativeports.bind.api;

import java.nio.file.Path;
import java.util.List;

/**
 * A port's bindings in the cache.
 *
 * @param id the hash of the inputs that are the same on every machine
 * @param sources a source root with the generated Java
 * @param classes a class path root with the compiled Java and its resources
 * @param jniLibrary the compiled JNI library, which has no rpath
 * @param functions how many C functions are bound
 */
public record Bindings(
        String id,
        String className,
        Path sources,
        Path classes,
        Path jniLibrary,
        int functions,
        List<Skipped> skipped) {

    /**
     * A declaration with no binding.
     *
     * @param name its C name
     * @param reason why it could not be bound
     */
    public record Skipped(String name, String reason) {}
}
