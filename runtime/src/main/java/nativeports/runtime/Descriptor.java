package nativeports.runtime;

import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.TreeMap;

/** What a build recorded about one port on one platform. Programs ask {@code NativePorts} instead. */
public final class Descriptor {
    private static final String FORMAT_VERSION = "1";

    private final String port;
    private final Properties values;

    Descriptor(String port, Properties values) {
        this.port = port;
        this.values = values;
    }

    /** The first descriptor on the class path. A module that has the port beats one where it is disabled. */
    public static Descriptor read(String port) {
        for (String name : new String[] {"port.properties", "disabled.properties"}) {
            URL url = Descriptor.class.getResource(folder(port) + name);
            if (url == null) {
                continue;
            }
            Properties values = new Properties();
            try (InputStream in = url.openStream()) {
                values.load(in);
            } catch (IOException | IllegalArgumentException e) {
                throw new Failure(port, "its descriptor cannot be read")
                        .evidence(url + ": " + e)
                        .hint("build the jar again")
                        .error();
            }
            if (!FORMAT_VERSION.equals(values.getProperty("formatVersion"))) {
                throw new Failure(port, "its descriptor has another format than these classes read")
                        .evidence(url + " has formatVersion " + values.getProperty("formatVersion"))
                        .hint("build every module on the class path with one version of the plugin")
                        .error();
            }
            return new Descriptor(port, values);
        }
        throw new Failure(port, "the class path has no build of it for " + Platform.name())
                .evidence("there is no resource " + folder(port) + "port.properties")
                .hint("name the port in <ports>, build for this platform, and keep META-INF/nativeports in the jar")
                .error();
    }

    public Optional<String> get(String key) {
        return Optional.ofNullable(values.getProperty(key));
    }

    /** The values of {@code key.0}, {@code key.1} and so on. */
    public List<String> list(String key) {
        List<String> items = new ArrayList<>();
        while (values.containsKey(key + "." + items.size())) {
            items.add(values.getProperty(key + "." + items.size()));
        }
        return Collections.unmodifiableList(items);
    }

    /** The values of {@code key.NAME}, by name. */
    public Map<String, String> map(String key) {
        Map<String, String> items = new TreeMap<>();
        for (String name : values.stringPropertyNames()) {
            if (name.startsWith(key + ".")) {
                items.put(name.substring(key.length() + 1), values.getProperty(name));
            }
        }
        return Collections.unmodifiableMap(items);
    }

    String port() {
        return port;
    }

    /** The resource name of a file that lies beside the descriptor. */
    String resource(String file) {
        return folder(port) + file;
    }

    private static String folder(String port) {
        return "/META-INF/nativeports/" + port + "/" + Platform.name() + "/";
    }
}
