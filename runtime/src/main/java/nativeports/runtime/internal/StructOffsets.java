package nativeports.runtime.internal;

import java.util.HashMap;
import java.util.Map;
import org.bytedeco.javacpp.Loader;

/** Tells JavaCPP the sizes and offsets of a port's structs. Doing that at the start would load every struct's class. */
@SuppressWarnings({"NullAway", "NonApiType"})
final class StructOffsets extends LazyOffsets {
    private final Binding binding;
    private final ClassLoader loader;
    private final String[] outers;

    /** By a struct's simple name, once one has been asked for. */
    private Map<String, HashMap<String, Integer>> structs;

    private StructOffsets(Binding binding, ClassLoader loader, String[] outers) {
        this.binding = binding;
        this.loader = loader;
        this.outers = outers;
    }

    /** {@code outers} are the full names of the classes that declare the structs. */
    static void register(Binding binding, ClassLoader loader, String[] outers) {
        StructOffsets offsets = new StructOffsets(binding, loader, outers);
        // A JavaCPP in a parent class loader outlives the application, and so must hold no object of it.
        if (loader != PortLoader.loaderOf(Loader.class) || !offsets.install()) {
            offsets.putEveryStruct();
        }
    }

    @Override
    void supply(Class<?> type) {
        for (String outer : outers) {
            if (type.getName().startsWith(outer + "$") && PortLoader.loaderOf(type) == loader) {
                HashMap<String, Integer> offsets = structs().get(type.getName().substring(outer.length() + 1));
                if (offsets != null) {
                    put(type, offsets);
                }
            }
        }
    }

    private void putEveryStruct() {
        for (Map.Entry<String, HashMap<String, Integer>> struct : structs().entrySet()) {
            for (String outer : outers) {
                try {
                    Class<?> type = Class.forName(outer + "$" + struct.getKey(), false, loader);
                    for (Map.Entry<String, Integer> member : struct.getValue().entrySet()) {
                        JavaCppInternals.putMemberOffset(Loader.class, type, member.getKey(), member.getValue());
                    }
                    break;
                } catch (ClassNotFoundException | NoClassDefFoundError e) {
                    // A superclass declares it, or a shrinker has removed it as nothing uses it.
                }
            }
        }
    }

    private synchronized Map<String, HashMap<String, Integer>> structs() {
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
