package dev.nativeports.source;

import dev.nativeports.format.binary.Binaries;
import dev.nativeports.format.binary.Binary;
import dev.nativeports.format.binary.Relinking;
import dev.nativeports.store.Trees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/**
 * Frees a Mach-O library from the folder that it was built for. Make, libtool and Meson name it by its whole path, which
 * whatever links to it records and the loader then opens.
 */
final class InstallNames {
    private static final String RPATH = "@rpath/";
    private static final String OWN_FOLDER = "@loader_path";

    private InstallNames() {}

    /** Names the library, and those of the prefix that it needs, by {@code @rpath}. One that does so already is left alone. */
    static void mend(Path file, Binary library, Path prefix) throws IOException {
        Path folder = file.resolveSibling("");
        Map<String, String> names = new TreeMap<>();
        List<String> runPaths = new ArrayList<>(List.of("."));
        for (String needed : library.needed()) {
            if (needed.startsWith(prefix + "/")) {
                runPaths.add(relative(folder, Path.of(needed).resolveSibling("")));
                names.put(fileName(needed), fileName(needed));
            } else if (!needed.contains("/") && Files.exists(folder.resolve(needed))) {
                names.put(needed, needed);
            }
        }
        String name = library.soname();
        if (names.isEmpty() && (name == null || name.startsWith(RPATH))) {
            return;
        }
        for (String path : library.runPaths()) {
            if (path.startsWith(OWN_FOLDER + "/")) {
                runPaths.add(path.substring(OWN_FOLDER.length() + 1));
            } else if (path.startsWith(prefix + "/")) {
                runPaths.add(relative(folder, Path.of(path)));
            }
        }
        String own = fileName(Objects.requireNonNullElse(name, file.toString()));
        Path copy = file.resolveSibling(file.getFileName() + ".renamed");
        Binaries.relink(file, copy, new Relinking(own, names, runPaths, null));
        Files.write(file, Files.readAllBytes(copy));
        Files.delete(copy);
    }

    private static String relative(Path folder, Path other) {
        String path = Trees.relative(folder, other);
        return path.isEmpty() ? "." : path;
    }

    private static String fileName(String path) {
        return String.valueOf(Path.of(path).getFileName());
    }
}
