import java.io.IOException;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Names the runtime's internal package after a hash of its Java and C source, so that the runtimes of different plugin
 * versions never collide on a class path. Maven runs it once the classes are compiled.
 *
 * <p>It writes the published jars' content to {@code target/published}. In {@code target/classes} it adds what the plugin
 * copies into projects: the renamed package, where a compiler can find it, and the rest below {@link #FOR_PLUGIN}.
 */
public final class NameRuntime {
    private static final String PARENT = "nativeports/runtime/";
    private static final String SOURCE_NAME = "internal";
    private static final String FOR_PLUGIN = "dev/nativeports/runtime/";

    /** They are compiled as one file, in this order. */
    private static final List<String> C_FILES = List.of(
            "prelude.c",
            "signals.c",
            "process.c",
            "linker.c",
            "errors.c",
            "javacpp.c",
            "relocations.c",
            "faults.c",
            "authorities.c",
            "plugins.c",
            "names.c",
            "jumps.c",
            "watch.c",
            "children.c",
            "memory.c");

    private final String name;

    private NameRuntime(String name) {
        this.name = name;
    }

    /** The argument is the module's folder. */
    public static void main(String[] arguments) throws IOException, NoSuchAlgorithmException {
        Path module = Path.of(arguments[0]);
        Path compiled = module.resolve("target/classes");
        Map<String, String> sources = read(module.resolve("src/main/java"));
        sources.keySet().removeIf(file -> file.endsWith("package-info.java"));
        sources.replaceAll((file, text) -> text.replace("\r", ""));
        Map<String, String> classes = read(compiled);
        classes.keySet().removeIf(file -> !sources.containsKey(file.replaceFirst("([$].*)?[.]class$", ".java")));
        String linker = C_FILES.stream()
                .map(read(module.resolve("src/main/c"))::get)
                .map(text -> text.replace("\r", ""))
                .collect(Collectors.joining("\n"));

        new NameRuntime(hash(sources + linker)).write(module, sources, classes, linker);
    }

    private void write(Path module, Map<String, String> sources, Map<String, String> classes, String linker)
            throws IOException {
        Map<String, String> published = new TreeMap<>();
        Map<String, String> forPlugin = new TreeMap<>();
        Map<String, String> renamedPackage = new TreeMap<>();
        rename(sources).forEach((file, text) -> {
            published.put("sources/" + file, text);
            forPlugin.put("sources/" + file, text);
        });
        rename(classes).forEach((file, bytes) -> {
            published.put("classes/" + file, bytes);
            if (file.startsWith(PARENT + name + "/")) {
                renamedPackage.put(file.substring((PARENT + name + "/").length()), bytes);
            } else {
                forPlugin.put("classes/" + file, bytes);
            }
        });
        published.put(
                "classes/META-INF/LICENSE",
                Files.readString(module.resolve("../LICENSE"), StandardCharsets.ISO_8859_1));
        forPlugin.keySet().removeIf(file -> file.contains("module-info"));
        forPlugin.put("linker.c", rename(linker));
        forPlugin.put("name.txt", name);

        Path compiled = module.resolve("target/classes");
        try (Stream<Path> packages = Files.list(compiled.resolve(PARENT))) {
            for (Path folder : packages.filter(Files::isDirectory).toList()) {
                if (!folder.endsWith(SOURCE_NAME) && !folder.endsWith(name)) {
                    sync(folder, Map.of());
                }
            }
        }
        sync(compiled.resolve(PARENT + name), renamedPackage);
        sync(compiled.resolve(FOR_PLUGIN), forPlugin);
        sync(module.resolve("target/published"), published);
    }

    /** It is as long as the source's name, so that it can replace that in a class file. JNI needs no escape for it. */
    private static String hash(String content) throws NoSuchAlgorithmException {
        byte[] digest = MessageDigest.getInstance("SHA-256").digest(content.getBytes(StandardCharsets.ISO_8859_1));
        String digits = new BigInteger(1, digest).toString(Character.MAX_RADIX);
        return "r" + digits.substring(digits.length() - SOURCE_NAME.length() + 1);
    }

    private Map<String, String> rename(Map<String, String> files) {
        return files.entrySet().stream()
                .collect(Collectors.toMap(file -> rename(file.getKey()), file -> rename(file.getValue())));
    }

    private String rename(String text) {
        return text.replaceAll("(nativeports[./_]runtime[./_])" + SOURCE_NAME, "$1" + name);
    }

    /** The files below a folder, with one character for each byte. */
    private static Map<String, String> read(Path folder) throws IOException {
        Map<String, String> files = new TreeMap<>();
        try (Stream<Path> paths = Files.walk(folder)) {
            for (Path file : paths.filter(Files::isRegularFile).toList()) {
                files.put(
                        folder.relativize(file).toString().replace('\\', '/'),
                        Files.readString(file, StandardCharsets.ISO_8859_1));
            }
        }
        return files;
    }

    /** Makes a folder hold exactly these files. One that is unchanged keeps its time, or Maven would recompile core. */
    private static void sync(Path folder, Map<String, String> files) throws IOException {
        for (Map.Entry<String, String> entry : files.entrySet()) {
            Path file = folder.resolve(entry.getKey());
            byte[] bytes = entry.getValue().getBytes(StandardCharsets.ISO_8859_1);
            if (!Files.exists(file) || !Arrays.equals(Files.readAllBytes(file), bytes)) {
                Files.createDirectories(file.getParent());
                Files.write(file, bytes);
            }
        }
        try (Stream<Path> paths = Files.walk(folder)) {
            for (Path path : paths.sorted((a, b) -> b.compareTo(a)).toList()) {
                if (!files.containsKey(folder.relativize(path).toString().replace('\\', '/'))) {
                    // A folder that still has files stays.
                    path.toFile().delete();
                }
            }
        }
    }
}
