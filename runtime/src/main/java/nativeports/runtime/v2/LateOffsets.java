package nativeports.runtime.v2;

import java.util.HashMap;
import java.util.Map;
import java.util.WeakHashMap;
import org.bytedeco.javacpp.Loader;

/**
 * Stands in for the map by class in which {@code Loader.sizeof} and {@code Loader.offsetof} look. They initialise nothing, so
 * this is the one place where what has been put off can be made up for.
 */
@SuppressWarnings({"NonApiType", "LockOnNonEnclosingClassLiteral"})
abstract class LateOffsets extends WeakHashMap<Class<?>, HashMap<String, Integer>> {
    private static final String FIELD = "memberOffsets";

    private Map<Class<?>, HashMap<String, Integer>> known = current();

    /** Puts the offsets of a class that has none yet, if it knows them. */
    abstract void supply(Class<?> type);

    /** JavaCPP writes to the map under this lock. */
    final void install() {
        synchronized (Loader.class) {
            known = current();
            Linker.setStaticField(Loader.class, FIELD, WeakHashMap.class, this);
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

    @SuppressWarnings("unchecked")
    private static Map<Class<?>, HashMap<String, Integer>> current() {
        return (Map<Class<?>, HashMap<String, Integer>>) Linker.staticField(Loader.class, FIELD, WeakHashMap.class);
    }
}
