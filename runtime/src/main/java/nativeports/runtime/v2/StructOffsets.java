package nativeports.runtime.v2;

import java.util.HashMap;
import java.util.Map;
import java.util.WeakHashMap;
import org.bytedeco.javacpp.Loader;

/**
 * Answers {@code Loader.sizeof} and {@code Loader.offsetof} for a port's structs. They look in a map by class, and
 * initialise nothing. Filling that map would load every struct's class, so this stands in for it until one is asked for.
 */
@SuppressWarnings({"NullAway", "NonApiType", "LockOnNonEnclosingClassLiteral"})
final class StructOffsets extends WeakHashMap<Class<?>, HashMap<String, Integer>> {
    private static final String FIELD = "memberOffsets";

    private final Map<Class<?>, HashMap<String, Integer>> known;
    private final Binding binding;
    private final ClassLoader loader;
    private final String[] outers;

    /** By a struct's simple name, once one has been asked for. */
    private Map<String, HashMap<String, Integer>> structs;

    @SuppressWarnings("unchecked")
    private StructOffsets(Binding binding, ClassLoader loader, String[] outers) {
        this.known =
                (Map<Class<?>, HashMap<String, Integer>>) Linker.staticField(Loader.class, FIELD, WeakHashMap.class);
        this.binding = binding;
        this.loader = loader;
        this.outers = outers;
    }

    /** {@code outers} are the full names of the classes that declare the structs. */
    static void register(Binding binding, ClassLoader loader, String[] outers) {
        // JavaCPP writes to the map under this lock. Its initialiser must not run under it.
        Loader.getPlatform();
        synchronized (Loader.class) {
            StructOffsets offsets = new StructOffsets(binding, loader, outers);
            if (loader == PortLoader.loaderOf(Loader.class)) {
                Linker.setStaticField(Loader.class, FIELD, WeakHashMap.class, offsets);
            } else {
                // A JavaCPP that outlives the application must hold nothing of it.
                offsets.putEveryStruct();
            }
        }
    }

    @Override
    public HashMap<String, Integer> get(Object key) {
        HashMap<String, Integer> found = known.get(key);
        if (found != null || PortLoader.loaderOf((Class<?>) key) != loader) {
            return found;
        }
        String name = ((Class<?>) key).getName();
        for (String outer : outers) {
            if (name.startsWith(outer + "$")) {
                synchronized (Loader.class) {
                    found = structs().get(name.substring(outer.length() + 1));
                    if (found != null) {
                        known.put((Class<?>) key, found);
                    }
                }
            }
        }
        return found;
    }

    @Override
    public HashMap<String, Integer> put(Class<?> type, HashMap<String, Integer> offsets) {
        return known.put(type, offsets);
    }

    private void putEveryStruct() {
        for (Map.Entry<String, HashMap<String, Integer>> struct : structs().entrySet()) {
            for (String outer : outers) {
                try {
                    known.put(Class.forName(outer + "$" + struct.getKey(), false, loader), struct.getValue());
                    break;
                } catch (ClassNotFoundException | NoClassDefFoundError e) {
                    // A superclass declares it, or a shrinker has removed it as nothing uses it.
                }
            }
        }
    }

    private Map<String, HashMap<String, Integer>> structs() {
        if (structs == null) {
            structs = new HashMap<>();
            for (LayoutLine member : binding.members()) {
                String[] words = member.nameWords();
                HashMap<String, Integer> offsets = structs.computeIfAbsent(words[1], struct -> new HashMap<>());
                offsets.put(words[2], (int) member.number());
                offsets.put(words[2].replace('.', '_'), (int) member.number());
            }
        }
        return structs;
    }
}
