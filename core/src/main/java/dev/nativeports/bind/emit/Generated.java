package dev.nativeports.bind.emit;

import java.util.List;
import java.util.Map;

/**
 * The source files of a port's bindings.
 *
 * @param build a hash of them all, by which classes and native files know that they belong together
 * @param api the class that users import and those that hold its parts, by simple name
 * @param jni the class {@code Jni}, with the native methods
 * @param header the C++ that their JNI functions call
 * @param platforms in the order in which they were added
 */
public record Generated(String build, Map<String, String> api, String jni, String header, List<Platform> platforms) {

    public static final int BUILD_DIGITS = 16;

    /**
     * What one platform has of its own.
     *
     * @param glue the C file that includes the headers
     * @param imports the C file through which that one calls the library
     * @param layout the resource with its numbers
     * @param indexed how many of its lines the classes ask for by their place
     * @param functions how many of the library's functions are bound, not counting macros
     * @param destructors by a class that has {@code owned()}, the function that it calls
     */
    public record Platform(
            String glue, String imports, String layout, int indexed, int functions, Map<String, String> destructors) {}
}
