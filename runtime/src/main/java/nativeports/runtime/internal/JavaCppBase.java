package nativeports.runtime.internal;

import java.net.MalformedURLException;
import java.net.URL;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.bytedeco.javacpp.Loader;
import org.bytedeco.javacpp.Pointer;

/**
 * JavaCPP's own classes, such as {@code Pointer}, and the library behind them. JavaCPP loads that by itself, but gives up in
 * silence where it cannot see our jar or its cache allows no programs.
 */
final class JavaCppBase {
    private static final String NAME = "jnijavacpp";
    private static final String PACKAGE = "org.bytedeco.javacpp.";

    /** JavaCPP counts what a library allocates against Java's heap, and then refuses the smallest struct. */
    private static final String LIMIT = "org.bytedeco.javacpp.maxPhysicalBytes";

    private static final Object STARTING = new Object();

    private static volatile boolean prepared;

    private JavaCppBase() {}

    /** Makes sure that the pointer classes will work. They take longer to start than all else, so that waits where it can. */
    static void prepare(Descriptor descriptor) {
        if (!prepared) {
            if (!leaveToFirstUse(descriptor)) {
                start(descriptor);
            }
            prepared = true;
        }
    }

    /**
     * JNI_OnLoad initialises the classes while the JVM holds its lock on native libraries, and their initialisers want that
     * lock. So they must be finished first, or two threads can wait for each other.
     */
    @SuppressWarnings("removal")
    static void start(Descriptor descriptor) {
        initialise("Loader", descriptor);
        liftLimit();
        initialise("Pointer", descriptor);
        if (Pointer.class.getClassLoader() != JavaCppBase.class.getClassLoader()
                && System.getSecurityManager() == null) {
            JavaCppInternals.clearThreadContext(Pointer.class);
        }
        if ("0".equals(setting(LIMIT)) && Pointer.maxPhysicalBytes() != 0) {
            // The program used Pointer before any port, so the property came too late.
            JavaCppInternals.liftMemoryLimit(Pointer.class);
        }
        synchronized (STARTING) {
            // In a second class loader the name has a number behind it.
            if (Loader.getLoadedLibraries().keySet().stream().noneMatch(name -> name.matches(NAME + "[0-9]*"))) {
                // Through JavaCPP, so that the library belongs to JavaCPP's class loader.
                new ShippedFiles(descriptor)
                        .attach(file(descriptor), copy -> Loader.loadLibrary(Loader.class, urls(copy), NAME));
            }
        }
    }

    /**
     * Tells JavaCPP where its library is, so that it loads it when a pointer is first used. That cannot be done if it has
     * searched already, if it lacks the fields, or in an application server.
     */
    private static boolean leaveToFirstUse(Descriptor descriptor) {
        ClassLoader system = ClassLoader.getSystemClassLoader();
        if (initialise("Loader", descriptor).getClassLoader() != system
                || descriptor.jar().loader() != system) {
            return false;
        }
        Map<String, URL[]> found = JavaCppInternals.foundLibraries(Loader.class);
        if (found == null || found.containsKey(NAME)) {
            return false;
        }
        liftLimit();
        LazyOffsets sizes = new LazyOffsets() {
            /** The library registers the sizes of JavaCPP's own classes. It asks for each first, and holds the lock then. */
            @Override
            void supply(Class<?> type) {
                if (type.getName().startsWith(PACKAGE) && !Thread.holdsLock(Loader.class)) {
                    initialise("Pointer", descriptor);
                }
                UnloadedStructs.load(type);
            }
        };
        if (!sizes.install()) {
            return false;
        }
        JavaCppInternals.setFoundLibraries(Loader.class, new FoundLibraries(found, descriptor));
        return true;
    }

    /** Unpacks the library when JavaCPP asks for it. That may be days after the port has loaded, and files get cleaned away. */
    @SuppressWarnings("serial")
    private static final class FoundLibraries extends HashMap<String, URL[]> {
        private final Map<String, URL[]> others;
        private final Descriptor descriptor;

        FoundLibraries(Map<String, URL[]> others, Descriptor descriptor) {
            this.others = others;
            this.descriptor = descriptor;
        }

        @Override
        public boolean containsKey(Object name) {
            return NAME.equals(name) || others.containsKey(name);
        }

        @Override
        @SuppressWarnings("NullAway")
        public URL[] get(Object name) {
            return NAME.equals(name) ? urls(file(descriptor)) : others.get(name);
        }

        @Override
        public URL[] put(String name, URL[] places) {
            return others.put(name, places);
        }
    }

    /** JavaCPP derives the limit from maxBytes, so a user who has set either one keeps it. */
    private static void liftLimit() {
        if (setting(LIMIT).isEmpty() && setting(PACKAGE + "maxBytes").isEmpty()) {
            System.setProperty(LIMIT, "0");
        }
    }

    private static String setting(String name) {
        return System.getProperty(name, System.getProperty(name.toLowerCase(Locale.ROOT), ""));
    }

    private static Class<?> initialise(String name, Descriptor descriptor) {
        try {
            return Class.forName(PACKAGE + name);
        } catch (ClassNotFoundException e) {
            throw new LoadErrorBuilder(descriptor.key(), "JavaCPP is not on the class path")
                    .hint("add the jar of org.bytedeco:javacpp")
                    .error();
        }
    }

    /** Spring Boot moves the resource away from META-INF, and any jar's will do. */
    private static Path file(Descriptor descriptor) {
        String name = descriptor.get("base").orElse("");
        String resource = "org/bytedeco/javacpp/" + descriptor.platform() + "/" + name;
        List<ClassPathEntry> jars = ClassPathEntry.having(descriptor.jar().loader(), resource);
        ShippedFiles shipped = new ShippedFiles(descriptor);
        return shipped.require(name, jars.isEmpty() ? descriptor.jar() : jars.get(0), resource);
    }

    private static URL[] urls(Path file) {
        try {
            return new URL[] {file.toFile().toURI().toURL()};
        } catch (MalformedURLException e) {
            throw new IllegalStateException(e);
        }
    }
}
