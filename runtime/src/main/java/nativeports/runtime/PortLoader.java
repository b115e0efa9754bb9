package nativeports.runtime;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Loads a port: the ports it depends on, its libraries, then its JNI library. Generated bindings call it. */
public final class PortLoader {
    private static final Map<String, LoadedPort> LOADED = new ConcurrentHashMap<>();

    /** Held while loading. Its members are the ports that the holder is in the middle of. */
    private static final Set<String> LOADING = new HashSet<>();

    private static boolean linkerLoaded;

    private PortLoader() {}

    /**
     * Loads the port unless it is loaded. Any thread may call it, from a static initialiser too.
     *
     * @throws UnsatisfiedLinkError with the reason and the fix
     */
    public static void load(String port) {
        // JNI_OnLoad may initialise a generated class, which then asks for the port that is being loaded.
        if (!(Thread.holdsLock(LOADING) && LOADING.contains(port))) {
            require(port);
        }
    }

    /** Like {@link #load}, and says what was loaded. */
    public static LoadedPort require(String port) {
        LoadedPort known = LOADED.get(port);
        if (known != null) {
            return known;
        }
        Descriptor descriptor = Descriptor.read(port);
        Optional<String> disabled = descriptor.get("disabled");
        if (disabled.isPresent()) {
            throw new Failure(port, "it is optional, and the build went without it")
                    .evidence(disabled.get())
                    .hint("build again where the library can be had")
                    .error();
        }
        for (String dependency : descriptor.list("dependency")) {
            try {
                load(dependency);
            } catch (UnsatisfiedLinkError e) {
                throw new Failure(port, "it needs " + dependency)
                        .evidence(String.valueOf(e.getMessage()))
                        .error();
            }
        }
        if (descriptor.get("jni").isPresent()) {
            initialiseJavaCpp(port);
        }
        synchronized (LOADING) {
            LoadedPort loaded = LOADED.get(port);
            if (loaded == null) {
                LOADING.add(port);
                // An interrupt would close the channels that extraction uses, and a failed initialiser is for ever.
                boolean interrupted = Thread.interrupted();
                try {
                    loaded = link(descriptor);
                    LOADED.put(port, loaded);
                } finally {
                    LOADING.remove(port);
                    if (interrupted) {
                        Thread.currentThread().interrupt();
                    }
                }
            }
            return loaded;
        }
    }

    /**
     * JNI_OnLoad initialises these classes while the JVM holds its lock on native libraries, and their initialisers want
     * that lock. So they must be finished first, or two threads can wait for each other.
     */
    private static void initialiseJavaCpp(String port) {
        for (String name : new String[] {"Loader", "Pointer"}) {
            try {
                Class.forName("org.bytedeco.javacpp." + name);
            } catch (ClassNotFoundException e) {
                throw new Failure(port, "JavaCPP is not on the class path")
                        .hint("add the jar of org.bytedeco:javacpp")
                        .error();
            }
        }
    }

    private static LoadedPort link(Descriptor descriptor) {
        Optional<String> linker = descriptor.get("linker");
        if (!linker.isPresent()) {
            // No bindings use this port, so there is nothing to load.
            List<Path> files = new ArrayList<>();
            for (String name : descriptor.list("library")) {
                descriptor.get("path." + name).flatMap(Platform::path).ifPresent(files::add);
            }
            return new LoadedPort(descriptor.get("version"), files);
        }
        ShippedFiles shipped = new ShippedFiles(descriptor);
        if (!linkerLoaded) {
            attach(descriptor.port(), shipped, shipped.require(linker.get()));
            linkerLoaded = true;
        }
        descriptor.get("base").ifPresent(name -> JavaCppBase.ensure(shipped, name));
        Optional<Path> jni = descriptor.get("jni").map(shipped::require);
        LoadedPort loaded = new LibrarySearch(descriptor, shipped).load(jni);
        jni.ifPresent(file -> attach(descriptor.port(), shipped, file));
        descriptor.get("cacheEntry").flatMap(Platform::path).ifPresent(PortLoader::markUsed);
        return loaded;
    }

    /** The plugin prunes its cache by this file's time, and a library that programs still load should stay. */
    private static void markUsed(Path cacheEntry) {
        cacheEntry.resolve(".nativeports-entry").toFile().setLastModified(System.currentTimeMillis());
    }

    /** Gives a JNI library to this class loader. The JVM lends a file to one loader only, so others take copies. */
    private static void attach(String port, ShippedFiles shipped, Path file) {
        Path next = file;
        for (int copy = 1; ; copy++) {
            try {
                System.load(next.toString());
                return;
            } catch (UnsatisfiedLinkError e) {
                if (!String.valueOf(e.getMessage()).contains("another classloader")) {
                    throw shipped.unloadable(next, e);
                }
                next = shipped.copy(file, copy);
            } catch (RuntimeException e) {
                // A JDK that denies native access throws a class that Java 8 lacks.
                throw new Failure(port, "the JVM refused to load " + next)
                        .evidence(e.toString())
                        .hint("start it with --enable-native-access=ALL-UNNAMED")
                        .error();
            }
        }
    }
}
