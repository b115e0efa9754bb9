package nativeports.runtime.internal;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.net.JarURLConnection;
import java.net.URL;
import java.net.URLConnection;
import java.net.URLDecoder;
import java.security.CodeSource;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.jar.JarFile;
import java.util.zip.ZipEntry;

/** One jar or folder of a class path. Its files are found only in itself, whatever the jars before it have. */
public final class ClassPathEntry {
    private final ClassLoader loader;
    private final String root;

    /** By resource, the fingerprints that {@link #survey} has read. */
    private final Map<String, String> surveyed = new ConcurrentHashMap<>();

    /** The resources that have been found. To look for one, the JDK goes through all of its own modules. */
    private final Map<String, URL> located = new ConcurrentHashMap<>();

    private ClassPathEntry(ClassLoader loader, String root) {
        this.loader = loader;
        this.root = root;
    }

    /** Those that have a resource, in the order of the class path. The name must need no escapes in a URL. */
    static List<ClassPathEntry> having(ClassLoader loader, String name) {
        Map<String, ClassPathEntry> found = new LinkedHashMap<>();
        for (URL url : urls(loader, name)) {
            String text = url.toString();
            String root = text.substring(0, Math.max(0, text.lastIndexOf(name)));
            ClassPathEntry entry = new ClassPathEntry(loader, root);
            entry.located.put(name, url);
            found.put(root, entry);
        }
        return new ArrayList<>(found.values());
    }

    /** Where a class came from, as a user knows it. */
    public static String placeOf(Class<?> type) {
        CodeSource source = type.getProtectionDomain().getCodeSource();
        return source == null || source.getLocation() == null
                ? String.valueOf(type.getClassLoader())
                : place(source.getLocation().toString());
    }

    /** Text that tells it from every other. */
    String identity() {
        return root;
    }

    ClassLoader loader() {
        return loader;
    }

    boolean has(String name) {
        return surveyed.containsKey(name) || find(name).isPresent();
    }

    /**
     * Reads the fingerprints of many files at once, if this is a jar. Asking the class loader for each takes a millisecond.
     *
     * @param known a resource that it has
     */
    void survey(String known, List<String> names) {
        try {
            URLConnection connection = connect(known);
            InputStream in = connection.getInputStream();
            try {
                if (connection instanceof JarURLConnection) {
                    survey((JarURLConnection) connection, known, names);
                }
            } finally {
                in.close();
            }
        } catch (IOException e) {
            // Each file is then asked for by itself, which reports this.
        }
    }

    private void survey(JarURLConnection connection, String known, List<String> names) throws IOException {
        String path = connection.getEntryName();
        if (path == null || !path.endsWith(known)) {
            return;
        }
        String folder = path.substring(0, path.length() - known.length());
        JarFile jar = connection.getJarFile();
        for (String name : names) {
            ZipEntry entry = jar.getEntry(folder + name);
            if (entry != null) {
                surveyed.put(name, entry.getSize() + " " + entry.getCrc());
            }
        }
    }

    /** Streams work for every kind of URL, those of nested jars too. */
    public InputStream open(String name) throws IOException {
        return connect(name).getInputStream();
    }

    /** A file's size, and its checksum in a jar or else its time. The file is not read. */
    String fingerprint(String name) throws IOException {
        String known = surveyed.get(name);
        if (known != null) {
            return known;
        }
        URLConnection connection = connect(name);
        // Only closing its stream releases what a connection has opened.
        InputStream in = connection.getInputStream();
        try {
            return connection.getContentLengthLong() + " "
                    + (connection instanceof JarURLConnection
                            ? ((JarURLConnection) connection).getJarEntry().getCrc()
                            : connection.getLastModified());
        } finally {
            in.close();
        }
    }

    private URLConnection connect(String name) throws IOException {
        Optional<URL> url = find(name);
        if (!url.isPresent()) {
            throw new FileNotFoundException("there is no " + name);
        }
        URLConnection connection = url.get().openConnection();
        // A cached jar stays open for ever, and would hide the one that a redeployment puts in its place.
        connection.setUseCaches(false);
        return connection;
    }

    private Optional<URL> find(String name) {
        URL known = located.get(name);
        if (known != null) {
            return Optional.of(known);
        }
        String top = root + name.substring(0, name.indexOf('/'));
        for (URL url : urls(loader, name)) {
            if (root.isEmpty() || url.toString().startsWith(top)) {
                located.put(name, url);
                return Optional.of(url);
            }
        }
        return Optional.empty();
    }

    private static List<URL> urls(ClassLoader loader, String name) {
        try {
            return Collections.list(loader.getResources(name));
        } catch (IOException e) {
            throw new UnsatisfiedLinkError("could not look for " + name + " on the class path: " + e);
        }
    }

    private static String place(String url) {
        String plain = url.replaceFirst("^(jar:)?file:(//)?", "").replaceFirst("!?/$", "");
        try {
            return URLDecoder.decode(plain.replace("+", "%2B"), "UTF-8");
        } catch (IOException | IllegalArgumentException e) {
            return plain;
        }
    }

    @Override
    public String toString() {
        return place(root);
    }
}
