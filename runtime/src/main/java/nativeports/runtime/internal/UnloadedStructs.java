package nativeports.runtime.internal;

import java.util.HashMap;
import java.util.Map;
import org.bytedeco.javacpp.Loader;
import org.bytedeco.javacpp.Pointer;

/**
 * Loads the port of a struct that {@code Loader.sizeof} or {@code Loader.offsetof} is asked about before any other use.
 * JavaCPP would answer for {@code Pointer}. Its library, as we build it, installs this when it starts.
 */
@SuppressWarnings({"NonApiType", "serial"})
public final class UnloadedStructs extends LazyOffsets {
    private static final ThreadLocal<Class<?>> ASKING = new ThreadLocal<>();

    /** JNI calls this with JavaCPP's table. */
    UnloadedStructs(Map<Class<?>, HashMap<String, Integer>> known) {
        super(known);
    }

    @Override
    void supply(Class<?> type) {
        load(type);
    }

    static void load(Class<?> type) {
        if (!isStruct(type) || type.equals(ASKING.get()) || Thread.holdsLock(Loader.class)) {
            return;
        }
        ASKING.set(type);
        try {
            Class.forName(type.getName(), true, type.getClassLoader());
            // The port has put its own table above this one, and fills that only when it is asked.
            Loader.sizeof(type.asSubclass(Pointer.class));
        } catch (ClassNotFoundException e) {
            throw new IllegalStateException(e);
        } finally {
            ASKING.remove();
        }
    }

    /** By name, since it may be of another plugin version's runtime. */
    private static boolean isStruct(Class<?> type) {
        for (Class<?> above = type.getSuperclass(); above != null; above = above.getSuperclass()) {
            if (above.getName().startsWith("nativeports.runtime.")
                    && above.getName().endsWith(".calls.Struct")) {
                return true;
            }
        }
        return false;
    }
}
