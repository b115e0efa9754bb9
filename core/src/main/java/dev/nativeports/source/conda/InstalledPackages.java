package dev.nativeports.source.conda;

import dev.nativeports.format.json.Json;
import dev.nativeports.format.json.JsonPaths;
import dev.nativeports.source.PrivateSonames;
import dev.nativeports.store.Trees;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Writes which package brought each file of a prefix, and under what licence, as conda does in {@code conda-meta}. */
public final class InstalledPackages {
    private final Map<String, Installed> packages = new LinkedHashMap<>();
    private final Map<String, List<String>> unpacked = new LinkedHashMap<>();
    private final Map<String, Installed> owners = new HashMap<>();

    record Installed(@Nullable String license, List<String> files) {}

    /** By package, the files of a prefix. */
    public static Map<String, List<String>> read(Path top) throws IOException {
        Map<String, List<String>> files = new TreeMap<>();
        for (Path record : Trees.children(top.resolve("conda-meta"))) {
            if (record.toString().endsWith(".json") && !record.endsWith(CondaRecord.FILE)) {
                files.put(String.valueOf(record.getFileName()), JsonPaths.texts(Json.tree(record), "files.*"));
            }
        }
        return files;
    }

    /** Call it while the package's {@code info} folder is there. A later package replaces an earlier one's file. */
    void add(String name, List<String> files, Path stage) {
        Installed installed = new Installed(CondaRecord.licence(stage), new ArrayList<>());
        packages.put(name, installed);
        unpacked.put(name, files);
        for (String file : files) {
            owners.put(file, installed);
        }
    }

    /** By package, the files that its archive has. */
    Map<String, List<String>> unpacked() {
        return unpacked;
    }

    /** Notes that a package has these files, whichever was unpacked last. */
    void give(String name, List<String> files) {
        files.forEach(file -> owners.put(file, packages.get(name)));
    }

    /** {@code sonames} are those that were given a private name since. */
    void write(Path stage, List<String> sonames) throws IOException {
        for (Path path : Trees.files(stage)) {
            String file = Trees.relative(stage, path);
            String name = String.valueOf(path.getFileName());
            Installed owner = sonames.stream()
                    .filter(soname -> !owners.containsKey(file) && PrivateSonames.isRenamed(soname, name))
                    .findFirst()
                    .map(soname -> owners.get(Trees.relative(stage, path.resolveSibling(soname))))
                    .orElse(owners.get(file));
            if (owner != null) {
                owner.files().add(file);
            }
        }
        for (Map.Entry<String, Installed> each : packages.entrySet()) {
            Trees.write(stage.resolve("conda-meta").resolve(each.getKey() + ".json"), Json.text(each.getValue()));
        }
    }
}
