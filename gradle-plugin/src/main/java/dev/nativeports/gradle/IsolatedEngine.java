package dev.nativeports.gradle;

import dev.nativeports.api.Engine;
import dev.nativeports.api.PortException;
import dev.nativeports.api.Release;
import dev.nativeports.api.RepositoryAccess;
import java.io.IOException;
import java.net.JarURLConnection;
import java.net.URL;
import java.net.URLClassLoader;
import java.net.URLConnection;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Objects;
import java.util.ServiceLoader;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import org.jspecify.annotations.Nullable;

/**
 * The engine, in a class loader that shares only its API with the build. On the build's class path its libraries would
 * clash with those of other plugins, and Gradle would instrument the runtime's classes, which go into users' jars.
 * It stays loaded, and so warm, for as long as the daemon keeps the plugin.
 */
final class IsolatedEngine extends URLClassLoader {
    private static final String API = Engine.class.getPackageName() + ".";
    private static @Nullable IsolatedEngine loaded;

    static {
        registerAsParallelCapable();
    }

    private final Path jar;

    private IsolatedEngine(Path jar) throws IOException {
        super("nativeports", new URL[] {jar.toUri().toURL()}, getPlatformClassLoader());
        this.jar = jar;
    }

    /** {@code folder} keeps the engine's jar between builds. */
    static synchronized IsolatedEngine in(Path folder) {
        try {
            if (loaded == null || !Files.exists(loaded.jar)) {
                loaded = new IsolatedEngine(unpack(folder));
            }
            return loaded;
        } catch (IOException e) {
            throw PortException.io("unpack the engine into " + folder, e);
        }
    }

    private static Path unpack(Path folder) throws IOException {
        URLConnection connection = Objects.requireNonNull(
                        IsolatedEngine.class.getResource("nativeports-standalone.jar"))
                .openConnection();
        connection.setUseCaches(false);
        JarURLConnection packed = (JarURLConnection) connection;
        try (JarFile plugin = packed.getJarFile()) {
            JarEntry entry = packed.getJarEntry();
            Path jar = Files.createDirectories(folder)
                    .resolve("engine-" + Release.version() + "-" + Long.toHexString(entry.getCrc()) + ".jar");
            if (jar.toFile().length() != entry.getSize()) {
                Path partial = Files.createTempFile(folder, "engine", ".part");
                try {
                    Files.copy(plugin.getInputStream(entry), partial, StandardCopyOption.REPLACE_EXISTING);
                    // Another daemon may have been faster, and have the file open.
                    if (jar.toFile().length() != entry.getSize()) {
                        Files.move(partial, jar, StandardCopyOption.ATOMIC_MOVE);
                    }
                } finally {
                    Files.deleteIfExists(partial);
                }
            }
            return jar;
        }
    }

    Engine.Provider provider() {
        return Engine.provider(this);
    }

    RepositoryAccess.Client client() {
        return ServiceLoader.load(RepositoryAccess.Client.class, this)
                .findFirst()
                .orElseThrow();
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        return name.startsWith(API) ? Engine.class.getClassLoader().loadClass(name) : super.loadClass(name, resolve);
    }
}
