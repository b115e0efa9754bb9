package dev.nativeports.ship;

import dev.nativeports.api.Message;
import dev.nativeports.format.binary.NamedFiles;
import dev.nativeports.store.Trees;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What a fallback's libraries open by themselves as they run. Paths are from its prefix, and files are real paths.
 *
 * @param home the folder of its libraries
 * @param plugins shared libraries that are opened by path or by name
 * @param libraries by soname, those that only plugins link to, dependencies first
 * @param needs by such a soname or a plugin's path, the libraries that it links to
 * @param links by their paths, the symbolic links to folders that have any of these
 * @param authorities the paths of lists of certificate authorities; those that the install has are among the data too
 * @param variables by name, those that the packages set to a path
 * @param mentions by library or plugin, its strings that hold the prefix
 * @param samples one file of each package that has any of these, by which its licence is judged
 * @param leftOut by its path, what a plugin that is not carried would need
 */
public record Companions(
        String home,
        Map<String, Path> plugins,
        Map<String, Path> libraries,
        Map<String, List<String>> needs,
        Map<String, Path> data,
        Map<String, String> links,
        Set<String> authorities,
        Map<String, String> variables,
        Map<Path, List<NamedFiles.Mention>> mentions,
        Map<String, Path> samples,
        Map<String, String> leftOut,
        List<Message> warnings) {
    private static final Pattern CONTINUATION = Pattern.compile("$|[/.]|-[0-9]");

    /** One to add to. */
    static Companions none(String home) {
        return new Companions(
                home,
                new TreeMap<>(),
                new LinkedHashMap<>(),
                new HashMap<>(),
                new TreeMap<>(),
                new TreeMap<>(),
                new TreeSet<>(),
                new TreeMap<>(),
                new HashMap<>(),
                new TreeMap<>(),
                new TreeMap<>(),
                new ArrayList<>());
    }

    public boolean isEmpty() {
        return paths().findAny().isEmpty();
    }

    /** Whether a library that is given this path would come to one of the files. */
    public boolean leadsFrom(String path) {
        return paths().anyMatch(file -> covers(path, file));
    }

    boolean hasBelow(String folder) {
        return paths().anyMatch(file -> file.startsWith(folder + "/"));
    }

    /** Whether a library may mean a file by a path: the file's own, that of a folder above it, or one with no ending or version. */
    static boolean covers(String path, String file) {
        return path.isEmpty()
                || (file.startsWith(path)
                        && CONTINUATION
                                .matcher(file)
                                .region(path.length(), file.length())
                                .lookingAt());
    }

    /** A path as it is from the libraries' folder. */
    public String fromHome(String path) {
        return Trees.relative(Path.of("/", home), Path.of("/", path));
    }

    /** Those of {@link #libraries} that neither the machine nor a port below supplies. Only they were searched. */
    public Map<String, Path> librariesOfTheInstall() {
        Map<String, Path> own = new LinkedHashMap<>(libraries);
        own.values().retainAll(mentions.keySet());
        return own;
    }

    /** The plugins and their libraries, by the names that people know them by. */
    public Map<String, Path> binaries() {
        Map<String, Path> all = new TreeMap<>(libraries);
        Set<Path> seen = new TreeSet<>(libraries.values());
        plugins.forEach((path, file) -> {
            if (seen.add(file)) {
                all.put(path, file);
            }
        });
        return all;
    }

    private Stream<String> paths() {
        return Stream.of(plugins.keySet(), data.keySet(), authorities).flatMap(Set::stream);
    }
}
