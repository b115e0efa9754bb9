package nativeports.runtime.internal;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Scanner;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/**
 * Loads a port: the ports that it depends on, its libraries, then its JNI library.
 *
 * <p>Each plugin version has this class in a package of its own, and any version's {@code NativePorts} may come first on a
 * class path. So a port's descriptor names its loader, and loaders pass each other's ports on through {@link #load}.
 *
 * <p>The path to the first call has no lambda and no stream, and a test checks that. In a JVM that has just started, each
 * costs as much as opening a library.
 */
public final class PortLoader {
    /** By jar and key. Libraries stay loaded for good, and nothing here holds on to a class loader. */
    private static final Map<String, LoadedPort> LOADED = new ConcurrentHashMap<>();

    private static final Object LOADING = new Object();

    private static boolean linkerLoaded;

    private PortLoader() {}

    /**
     * Loads a port's libraries, whichever plugin version built it. Other versions call this by reflection, so its
     * signature must never change.
     *
     * @return the version, which may be empty, and the files
     * @throws UnsatisfiedLinkError with the reason and the fix
     */
    public static Map.Entry<Optional<String>, List<Path>> load(ClassLoader loader, String key) {
        Descriptor descriptor = choose(loader, key);
        if (descriptor.loader().isPresent() && !descriptor.isOurs()) {
            return loadWithItsOwnLoader(descriptor);
        }
        LoadedPort port = require(descriptor);
        return new AbstractMap.SimpleImmutableEntry<>(port.version(), port.libraries());
    }

    public static ClassLoader loaderOf(Class<?> type) {
        ClassLoader loader = type.getClassLoader();
        return loader == null ? ClassLoader.getSystemClassLoader() : loader;
    }

    /** The descriptor of the first jar that binds the port, or else of the first that has it. */
    static Descriptor choose(ClassLoader loader, String key) {
        List<Descriptor> all = Descriptor.running(loader, key);
        for (Descriptor descriptor : all) {
            if (descriptor.hasBindings()) {
                BindingsBuild.check(descriptor, all);
                return descriptor;
            }
        }
        return all.get(0);
    }

    static LoadedPort require(Descriptor descriptor) {
        String key = descriptor.key();
        String identity = descriptor.jar().identity() + " " + key + " "
                + descriptor.get("contentHash").orElse("");
        if (descriptor.has("disabled")) {
            throw new LoadErrorBuilder(key, "it is optional, and the build went without it")
                    .evidence(descriptor.get("disabled").orElse(""))
                    .hint("build again where the library can be had")
                    .error();
        }

        LoadedPort known = LOADED.get(identity);
        if (known != null) {
            return known;
        }
        List<Path> below = new ArrayList<>();
        for (String dependency : descriptor.list("dependency")) {
            try {
                below.addAll(load(descriptor.jar().loader(), dependency).getValue());
            } catch (UnsatisfiedLinkError e) {
                throw new LoadErrorBuilder(key, "it needs " + dependency)
                        .evidence(String.valueOf(e.getMessage()))
                        .error();
            }
            BindingsBuild.checkDependency(descriptor, choose(descriptor.jar().loader(), dependency));
        }
        if (descriptor.isLoadable()) {
            descriptor.surveyFiles();
            loadLinker(descriptor);
        }
        if (descriptor.has("base")) {
            JavaCppBase.prepare(descriptor);
        }
        synchronized (LOADING) {
            if (!LOADED.containsKey(identity)) {
                LOADED.put(identity, link(descriptor, below));
            }
            return LOADED.get(identity);
        }
    }

    /** Gives the port's JNI library to the class loader of its bindings. */
    static void attach(Descriptor descriptor, LoadedPort port, Consumer<String> systemLoad) {
        new ShippedFiles(descriptor).attach(descriptor.get("natives").orElse(""), new Consumer<Path>() {
            @Override
            public void accept(Path file) {
                port.prepare(file);
                systemLoad.accept(file.toString());
            }
        });
    }

    private static void loadLinker(Descriptor descriptor) {
        synchronized (LOADING) {
            if (!linkerLoaded) {
                Descriptor own = descriptor.isOurs() ? descriptor : anyPortWithOurLinker(descriptor);
                new ShippedFiles(own).attach(own.get(Descriptor.LINKER).orElse(""), new Consumer<Path>() {
                    @Override
                    public void accept(Path file) {
                        loadNatives(file);
                    }
                });
                Linker.useCNumbers();
                linkerLoaded = true;
            }
        }
    }

    /** A port that names no loader is loaded by whichever runtime is asked, which needs its own native linker for that. */
    private static Descriptor anyPortWithOurLinker(Descriptor asked) {
        ClassLoader loader = asked.jar().loader();
        String index = Descriptor.linkerIndex(PortLoader.class.getPackage().getName());
        try (InputStream in = loader.getResourceAsStream(index);
                Scanner keys = in == null ? new Scanner("") : new Scanner(in, "UTF-8")) {
            while (keys.hasNext()) {
                for (Descriptor port : Descriptor.all(loader, keys.next(), asked.platform())) {
                    if (port.isOurs() && port.isLoadable()) {
                        return port;
                    }
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        // NativePorts would take a LinkageError to mean that the port is unavailable, which is not known.
        throw new IllegalStateException("cannot tell whether " + asked.key() + " is available: build " + asked.jar()
                + " again with the plugin version that built " + ClassPathEntry.placeOf(PortLoader.class));
    }

    /** A JDK that warns of this call names the class that made it. */
    private static void loadNatives(Path file) {
        System.load(file.toString());
    }

    private static LoadedPort link(Descriptor descriptor, List<Path> below) {
        if (!descriptor.isLoadable()) {
            // No bindings use this port, so there is nothing to load.
            List<Path> files = new ArrayList<>();
            for (String name : descriptor.list("library")) {
                descriptor.path("path." + name).ifPresent(files::add);
            }
            return new LoadedPort(descriptor.get("version"), files, new OpenLibraries());
        }
        LoadedPort loaded = new LibrarySearch(descriptor, new ShippedFiles(descriptor)).load(below);
        Optional<Path> cacheEntry = descriptor.path("cacheEntry");
        if (cacheEntry.isPresent()) {
            markUsed(cacheEntry.get());
        }
        return loaded;
    }

    /** The plugin prunes its cache by this file's time, and a library that programs still load should stay. */
    private static void markUsed(Path cacheEntry) {
        cacheEntry.resolve(".nativeports-entry").toFile().setLastModified(System.currentTimeMillis());
    }

    @SuppressWarnings("unchecked")
    private static Map.Entry<Optional<String>, List<Path>> loadWithItsOwnLoader(Descriptor descriptor) {
        ClassLoader loader = descriptor.jar().loader();
        try {
            return (Map.Entry<Optional<String>, List<Path>>)
                    Class.forName(descriptor.loader().orElse(""), true, loader)
                            .getMethod("load", ClassLoader.class, String.class)
                            .invoke(null, loader, descriptor.key());
        } catch (ReflectiveOperationException e) {
            if (e.getCause() instanceof LinkageError) {
                throw (LinkageError) e.getCause();
            }
            throw new LoadErrorBuilder(
                            descriptor.key(), "the runtime that " + descriptor.jar() + " needs cannot be used")
                    .evidence(e.toString())
                    .hint("build that jar again with the plugin version of your nativeports-runtime")
                    .error();
        }
    }
}
