package nativeports.runtime.internal;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.TreeMap;

/**
 * What a build recorded about one port on one platform. Programs ask {@code NativePorts} instead.
 *
 * <p>A port goes by its key: its name, behind the package prefix and a dot if the build had one.
 */
public final class Descriptor {
    /** The folder that has one below it for each key. */
    public static final String FOLDER = "META-INF/nativeports/";

    public static final String FILE = "port.properties";
    public static final String DISABLED_FILE = "disabled.properties";

    /**
     * Names the native linker. Runtimes that ignore {@link #loader} look under {@code linker}, and must find none there, since
     * they cannot call another runtime's.
     */
    public static final String LINKER = "nativeLinker";

    private static final String FORMAT_VERSION = "1";

    private final ClassPathEntry jar;
    private final String key;
    private final String platform;
    private final Properties values = new Properties();

    private Descriptor(ClassPathEntry jar, String key, String platform, String file) {
        this.jar = jar;
        this.key = key;
        this.platform = platform;
        try (InputStream in = jar.open(resource(file))) {
            values.load(in);
        } catch (IOException | IllegalArgumentException e) {
            throw new LoadErrorBuilder(key, "its descriptor cannot be read")
                    .evidence(jar + ": " + e)
                    .hint("build the jar again")
                    .error();
        }
        if (!FORMAT_VERSION.equals(values.getProperty("formatVersion"))) {
            throw new LoadErrorBuilder(key, "its descriptor has another format than these classes read")
                    .evidence(jar + " has formatVersion " + values.getProperty("formatVersion"))
                    .hint("put the jar of the newest plugin first on the class path")
                    .error();
        }
    }

    /** The descriptors of the jars that have the port for a platform, in the order of the class path. */
    public static List<Descriptor> all(ClassLoader loader, String key, String platform) {
        return all(loader, key, platform, FILE);
    }

    /** The one that counts on this machine. A jar that has the port beats one where it is disabled. */
    public static Descriptor read(ClassLoader loader, String key) {
        return running(loader, key).get(0);
    }

    /** Whether any jar has the port for this machine. */
    public static boolean isIn(ClassLoader loader, String key) {
        return Platform.folders().stream()
                .anyMatch(platform -> loader.getResource(folder(key, platform) + FILE) != null);
    }

    /** Those for this machine, of which there is at least one. */
    static List<Descriptor> running(ClassLoader loader, String key) {
        for (String file : new String[] {FILE, DISABLED_FILE}) {
            for (String platform : Platform.folders()) {
                List<Descriptor> found = all(loader, key, platform, file);
                if (!found.isEmpty()) {
                    return found;
                }
            }
        }
        String platform = Platform.folders().get(0);
        throw new LoadErrorBuilder(key, "the class path has no build of it for " + platform)
                .evidence("there is no resource /" + folder(key, platform) + FILE)
                .hint("for a library that was built with classifiers, depend on this platform's classifier too")
                .hint("on the module path, pass --add-modules ALL-MODULE-PATH for that jar")
                .hint("for a jar of your own, request the port, build for this platform, and keep META-INF/nativeports")
                .error();
    }

    private static List<Descriptor> all(ClassLoader loader, String key, String platform, String file) {
        List<Descriptor> found = new ArrayList<>();
        for (ClassPathEntry jar : ClassPathEntry.having(loader, folder(key, platform) + file)) {
            found.add(new Descriptor(jar, key, platform, file));
        }
        return found;
    }

    /** The resource folder of a port's files. */
    public static String folder(String key, String platform) {
        return FOLDER + key + "/" + platform + "/";
    }

    public Optional<String> get(String name) {
        return Optional.ofNullable(values.getProperty(name));
    }

    public boolean has(String name) {
        return values.containsKey(name);
    }

    /** The values of {@code name.0}, {@code name.1} and so on. */
    public List<String> list(String name) {
        List<String> items = new ArrayList<>();
        while (values.containsKey(name + "." + items.size())) {
            items.add(values.getProperty(name + "." + items.size()));
        }
        return Collections.unmodifiableList(items);
    }

    /** The values of {@code name.WORD}, by word. */
    public Map<String, String> map(String name) {
        Map<String, String> items = new TreeMap<>();
        for (String each : values.stringPropertyNames()) {
            if (each.startsWith(name + ".")) {
                items.put(each.substring(name.length() + 1), values.getProperty(each));
            }
        }
        return Collections.unmodifiableMap(items);
    }

    /** The jar or folder that holds this descriptor. */
    public ClassPathEntry jar() {
        return jar;
    }

    /** The resource name of a file that lies beside the descriptor. */
    public String resource(String file) {
        return folder(key, platform) + file;
    }

    /** The names of the port's libraries and of those that they need, each after what it needs. */
    List<String> everyLibrary() {
        List<String> names = new ArrayList<>(list("needed"));
        names.addAll(list("library"));
        return names;
    }

    /** Prepares for looking at each of the port's native files. */
    void surveyFiles() {
        List<String> resources = new ArrayList<>();
        for (String name : map("size").keySet()) {
            resources.add(resource(name));
        }
        jar.survey(resource(FILE), resources);
    }

    /** A value that names a file. */
    Optional<Path> path(String name) {
        return Platform.path(values.getProperty(name, ""));
    }

    /** The class that loads the port, whose package tells the plugin's version. Older descriptors name none. */
    public Optional<String> loader() {
        return get("loader");
    }

    /** Whether the jar has bindings of the port, and not only its library. */
    public boolean hasBindings() {
        return has("build") || has("jni");
    }

    /** Whether programs load the library. They do not if no bindings use it. */
    public boolean isLoadable() {
        return has(LINKER) || has("linker");
    }

    /** The resource that lists, one a line, keys of ports that have the native linker of the runtime in that package. */
    public static String linkerIndex(String runtime) {
        return "META-INF/nativeports-linkers/" + runtime;
    }

    /** Whether it was built with this very runtime. */
    boolean isOurs() {
        return loader().equals(Optional.of(PortLoader.class.getName()));
    }

    String key() {
        return key;
    }

    String platform() {
        return platform;
    }

    /** The name that a library has outside the jar, where it may have a private one. */
    String original(String library) {
        return values.getProperty("original." + library, library);
    }
}
