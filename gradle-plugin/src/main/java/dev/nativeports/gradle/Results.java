package dev.nativeports.gradle;

import dev.nativeports.api.BuildOutput;
import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.Fields;
import dev.nativeports.api.Hint;
import dev.nativeports.api.Nearest;
import dev.nativeports.api.PortException;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The file in which {@code install} and {@code bind} leave their properties. Later tasks may run in another process. */
final class Results {
    private static final String AVAILABLE = "available";

    /** Those that the running build has written. The others are an earlier build's. */
    private static final Set<File> CURRENT = ConcurrentHashMap.newKeySet();

    private Results() {}

    static void endBuild() {
        CURRENT.clear();
    }

    /** It keeps its time while its content does. */
    static void write(File file, @Nullable BuildOutput output) {
        Map<String, String> values = new HashMap<>(output == null ? Map.of() : output.properties());
        values.put(AVAILABLE, output == null ? "" : String.join(",", output.ports()));
        if (!values.equals(read(file))) {
            Properties properties = new Properties();
            properties.putAll(values);
            try (OutputStream out = Files.newOutputStream(file.toPath())) {
                properties.store(out, null);
            } catch (IOException e) {
                throw PortException.io("write " + file, e);
            }
        }
        CURRENT.add(file);
    }

    static Map<String, String> read(File file) {
        Properties properties = new Properties();
        if (file.isFile()) {
            try (InputStream in = Files.newInputStream(file.toPath())) {
                properties.load(in);
            } catch (IOException e) {
                throw GradleSyntax.failure(PortException.io("read " + file, e));
            }
        }
        return properties.stringPropertyNames().stream()
                .collect(Collectors.toMap(name -> name, properties::getProperty));
    }

    /** Null for a port that the build does not have. A name that misses one of a port's own is a mistake. */
    static @Nullable String value(File file, String name) {
        if (!CURRENT.contains(file)) {
            throw GradleSyntax.failure(new PortException(
                            ErrorKind.INVALID_REQUEST,
                            "nativeports.found was read before the libraries were looked for")
                    .hint(
                            "give the provider to the task's inputs.property, or let the task depend on ",
                            Hint.goal("bind")));
        }
        Map<String, String> values = read(file);
        String owner = name.substring(0, name.lastIndexOf('.') + 1);
        List<String> known = values.keySet().stream()
                .filter(key -> key.startsWith(owner) && key.indexOf('.', owner.length()) < 0)
                .map(key -> key.substring(Script.PREFIX.length()))
                .toList();
        String typed = name.substring(Script.PREFIX.length());
        if (!values.containsKey(name)) {
            Nearest.hint(typed, known, "\"").ifPresent(hint -> {
                throw GradleSyntax.failure(
                        new PortException(ErrorKind.INVALID_REQUEST, "nativeports.found has no \"" + typed + "\"")
                                .hint(hint));
            });
        }
        return values.get(name);
    }

    static boolean isAvailable(File file, String port) {
        return Fields.items(read(file).getOrDefault(AVAILABLE, "")).contains(port);
    }
}
