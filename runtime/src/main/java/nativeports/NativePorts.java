package nativeports;

import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import nativeports.runtime.internal.Descriptor;
import nativeports.runtime.internal.PortLoader;

/**
 * Tells which ports a program can use, and what they are. A port is given by its name, such as {@code "nccl"}. No method
 * throws because a port is unknown, disabled, missing or too old.
 */
public final class NativePorts {
    /** A project with a {@code packagePrefix} gets a copy of this class in that package, which answers for its ports. */
    private static final String PACKAGE = NativePorts.class.getName().replaceFirst("[.]NativePorts$", "");

    private NativePorts() {}

    /** Whether the port's bindings can be called. It loads the library to find out. */
    public static boolean isAvailable(String port) {
        return loaded(port).isPresent();
    }

    /** Why the port cannot be used, and the fix; empty when it can. It loads the library to find out. */
    public static Optional<String> whyUnavailable(String port) {
        try {
            PortLoader.load(loader(port), key(port));
            return Optional.empty();
        } catch (LinkageError e) {
            return Optional.of(e.getMessage() == null ? e.toString() : e.getMessage());
        }
    }

    /** The version of the library that is loaded; empty when the port is unavailable or the version cannot be told. */
    public static Optional<String> version(String port) {
        return loaded(port).flatMap(Map.Entry::getKey);
    }

    /** The port's shared libraries as loaded; none when it is unavailable or linked statically. */
    public static List<Path> libraries(String port) {
        return loaded(port).map(Map.Entry::getValue).orElse(Collections.emptyList());
    }

    /** The version of the library that the build used. */
    public static Optional<String> buildVersion(String port) {
        return described(port).flatMap(descriptor -> descriptor.get("version"));
    }

    /** Where the build got the library: system, conda, apt, archive, build or disabled. */
    public static Optional<String> origin(String port) {
        return described(port).flatMap(descriptor -> descriptor.get("origin"));
    }

    /** The features that the build selected. */
    public static List<String> features(String port) {
        return list(port, "feature");
    }

    /** The header folders that the build used. They are paths on the machine that built, so a portable jar has none. */
    public static List<String> includeDirs(String port) {
        return list(port, "includeDir");
    }

    /** The compile definitions, as {@code NAME} or {@code NAME=value}. */
    public static List<String> definitions(String port) {
        return list(port, "definition");
    }

    /** The outcome of the port's capability checks on the library that the build used. */
    public static Map<String, Boolean> capabilities(String port) {
        Map<String, Boolean> outcomes = new TreeMap<>();
        map(port, "capability").forEach((name, value) -> outcomes.put(name, Boolean.valueOf(value)));
        return Collections.unmodifiableMap(outcomes);
    }

    /** Whether the build found this capability. */
    public static boolean hasCapability(String port, String capability) {
        return capabilities(port).getOrDefault(capability, false);
    }

    /** Other things that the build read from the library, such as the name of an implementation. */
    public static Map<String, String> facts(String port) {
        return map(port, "fact");
    }

    private static List<String> list(String port, String key) {
        return described(port).map(descriptor -> descriptor.list(key)).orElse(Collections.emptyList());
    }

    private static Map<String, String> map(String port, String key) {
        return described(port).map(descriptor -> descriptor.map(key)).orElse(Collections.emptyMap());
    }

    private static Optional<Map.Entry<Optional<String>, List<Path>>> loaded(String port) {
        try {
            return Optional.of(PortLoader.load(loader(port), key(port)));
        } catch (LinkageError e) {
            return Optional.empty();
        }
    }

    private static Optional<Descriptor> described(String port) {
        try {
            return Optional.of(Descriptor.read(loader(port), key(port)));
        } catch (LinkageError e) {
            return Optional.empty();
        }
    }

    private static String key(String port) {
        return PACKAGE.equals("nativeports") ? port : PACKAGE + "." + port;
    }

    /** A server may have this class in a parent loader, which does not see the application's ports. */
    private static ClassLoader loader(String port) {
        ClassLoader own = PortLoader.loaderOf(NativePorts.class);
        ClassLoader application = Thread.currentThread().getContextClassLoader();
        return application == null || Descriptor.isIn(own, key(port)) || !Descriptor.isIn(application, key(port))
                ? own
                : application;
    }
}
