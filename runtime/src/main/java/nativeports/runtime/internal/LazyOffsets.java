package nativeports.runtime.internal;

import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.WeakHashMap;
import org.bytedeco.javacpp.Loader;

/**
 * Replaces the table behind {@code Loader.sizeof} and {@code Loader.offsetof} with one that fills itself on a miss. Those
 * methods initialise no class, so there is no other place to do the work lazily.
 */
@SuppressWarnings({"NonApiType", "LockOnNonEnclosingClassLiteral"})
abstract class LazyOffsets extends WeakHashMap<Class<?>, HashMap<String, Integer>> {
    private Map<Class<?>, HashMap<String, Integer>> known;

    LazyOffsets() {
        this(Collections.emptyMap());
    }

    /** For one that JNI installs. */
    LazyOffsets(Map<Class<?>, HashMap<String, Integer>> known) {
        this.known = known;
    }

    /** Puts the offsets of a class that has none yet, if it knows them. */
    abstract void supply(Class<?> type);

    /** Tells whether this version of JavaCPP has the table. JavaCPP writes to it under the same lock. */
    final boolean install() {
        synchronized (Loader.class) {
            known = JavaCppInternals.memberOffsets(Loader.class);
            if (known != null) {
                JavaCppInternals.setMemberOffsets(Loader.class, this);
            }
            return known != null;
        }
    }

    @Override
    @SuppressWarnings("NullAway")
    public final HashMap<String, Integer> get(Object type) {
        HashMap<String, Integer> found = known.get(type);
        if (found != null) {
            return found;
        }
        supply((Class<?>) type);
        return known.get(type);
    }

    @Override
    public final HashMap<String, Integer> put(Class<?> type, HashMap<String, Integer> offsets) {
        synchronized (Loader.class) {
            return known.put(type, offsets);
        }
    }
}
