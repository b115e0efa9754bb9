package dev.nativeports.bind.api;

import dev.nativeports.store.CodeLocation;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.TreeMap;
import nativeports.runtime.internal.PortLoader;

/**
 * The runtime as users' jars get it, with its internal package named after a hash of its source. Core itself is compiled
 * against the package's name in the source tree, which must never reach a jar.
 */
public final class ShippedRuntime {
    /** The runtime's build writes these resources. */
    private static final String FOLDER = "dev/nativeports/runtime/";

    /** The last word of {@link #PACKAGE}. */
    public static final String NAME = new String(resource("name.txt"), StandardCharsets.US_ASCII);

    public static final String PACKAGE = "nativeports.runtime." + NAME;

    /** What a descriptor names as its loader. */
    public static final String LOADER = nameOf(PortLoader.class);

    private ShippedRuntime() {}

    /** The name that a class of the internal package has in users' jars. */
    public static String nameOf(Class<?> internal) {
        return internal.getName().replace(PortLoader.class.getPackageName(), PACKAGE);
    }

    /** The class files, by their paths in a jar. */
    public static Map<String, byte[]> classes() {
        CodeLocation runtime = CodeLocation.of(PortLoader.class);
        String internal = PACKAGE.replace('.', '/') + "/";
        Map<String, byte[]> classes = new TreeMap<>(runtime.files(FOLDER + "classes/"));
        runtime.files(internal).forEach((name, bytes) -> classes.put(internal + name, bytes));
        return classes;
    }

    /** The Java sources, by their paths. */
    public static Map<String, byte[]> sources() {
        return CodeLocation.of(PortLoader.class).files(FOLDER + "sources/");
    }

    public static byte[] source(Class<?> exported) {
        return resource("sources/" + exported.getName().replace('.', '/') + ".java");
    }

    /** The C source of the native methods, as one file. */
    public static byte[] linkerSource() {
        return resource("linker.c");
    }

    /** Whether a jar or a folder has this very runtime. */
    public static boolean isIn(CodeLocation location) {
        return location.hasClass(LOADER);
    }

    private static byte[] resource(String name) {
        return CodeLocation.resource(PortLoader.class, "/" + FOLDER + name);
    }
}
