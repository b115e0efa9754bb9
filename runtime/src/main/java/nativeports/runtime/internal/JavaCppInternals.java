package nativeports.runtime.internal;

import java.net.URL;
import java.util.HashMap;
import java.util.Map;
import java.util.WeakHashMap;

/**
 * The members of JavaCPP's {@code Loader} and {@code Pointer} that are not public. The user chooses JavaCPP's version, so
 * any of them may be missing: a getter then gives null, and the other methods do nothing. They are reached through JNI,
 * since reflection is refused on a module path.
 */
@SuppressWarnings("NonApiType")
final class JavaCppInternals {
    private JavaCppInternals() {}

    /** Where JavaCPP has found each library. An entry saves it a slow search. */
    static native Map<String, URL[]> foundLibraries(Class<?> loader);

    static native void setFoundLibraries(Class<?> loader, Map<String, URL[]> found);

    /** The table behind {@code Loader.sizeof} and {@code Loader.offsetof}. */
    static native Map<Class<?>, HashMap<String, Integer>> memberOffsets(Class<?> loader);

    static native void setMemberOffsets(Class<?> loader, WeakHashMap<Class<?>, HashMap<String, Integer>> offsets);

    /** Adds to that table through the method that JavaCPP provides for native libraries. */
    static native void putMemberOffset(Class<?> loader, Class<?> struct, String member, int offset);

    /**
     * Before Java 24 a thread keeps the class loaders of all code that was on the stack when it was made. This makes the
     * thread that {@code Pointer} starts forget them, or the first application to use it would never be collected.
     */
    static native void clearThreadContext(Class<?> pointer);

    /** Removes the limit on the memory of the whole process, after {@code Pointer} has read it from its property. */
    static native void liftMemoryLimit(Class<?> pointer);
}
