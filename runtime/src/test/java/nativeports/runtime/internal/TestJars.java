package nativeports.runtime.internal;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A class path of folders that hold ports' descriptors and layouts for this machine. */
final class TestJars {
    static final String OURS = "loader=" + PortLoader.class.getName();

    private final Path folder;
    private final List<URL> classPath = new ArrayList<>();

    TestJars(Path folder) {
        this.folder = folder;
    }

    TestJars port(String jar, String key, String... properties) throws IOException {
        return file(jar, key, Descriptor.FILE, "formatVersion=1\n" + String.join("\n", properties));
    }

    TestJars layout(String jar, String key, String... lines) throws IOException {
        return file(jar, key, Layout.FILE, Layout.HEADER + "\n" + String.join("\n", lines));
    }

    TestJars file(String jar, String key, String name, String text) throws IOException {
        Path port = Files.createDirectories(folder.resolve(jar)
                .resolve(Descriptor.folder(key, Platform.folders().get(0))));
        Files.writeString(port.resolve(name), text);
        classPath.add(folder.resolve(jar).toUri().toURL());
        return this;
    }

    ClassLoader loader() {
        return new URLClassLoader(classPath.toArray(URL[]::new), TestJars.class.getClassLoader());
    }
}
