package dev.nativeports.project;

import dev.nativeports.api.JarNatives;
import dev.nativeports.diagnostic.Io;
import dev.nativeports.format.archive.DeflatedFile;
import dev.nativeports.format.archive.JarAddition;
import dev.nativeports.process.EagerTasks;
import dev.nativeports.store.Trees;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Supplier;

/** The native files of a class folder as they are at each call, since other steps of a build may sign or add some. */
public record NativeFolder(Path classes, CompressedFiles compressed) implements JarNatives {
    /** A smaller file is compressed sooner than it is found in the cache. */
    private static final long LARGE_FILE = 64 << 10;

    /** An archiver compresses so many bytes in the time that it takes to copy a jar in a JVM that has just started. */
    private static final long LARGE_FOLDER = 8 << 20;

    @Override
    public boolean areLarge() {
        return files().stream().mapToLong(file -> file.toFile().length()).sum() >= LARGE_FOLDER;
    }

    @Override
    public boolean areNewerThan(Path jar) {
        long time = jar.toFile().lastModified();
        return files().stream().anyMatch(file -> file.toFile().lastModified() > time);
    }

    @Override
    public void addTo(Path jar) {
        Path work = jar.resolveSibling("." + jar.getFileName() + ".work");
        Io.run("add the native files to " + jar, () -> {
            try (EagerTasks tasks = new EagerTasks()) {
                Path whole = Files.createDirectories(work).resolve("whole");
                addition(tasks, work).write(jar, whole);
                Trees.rename(whole, jar);
            } finally {
                Trees.delete(work);
            }
        });
    }

    private JarAddition addition(EagerTasks tasks, Path work) {
        SortedMap<String, Path> files = new TreeMap<>();
        files().forEach(file -> files.put(Trees.relative(classes, file), file));
        Map<String, Supplier<DeflatedFile>> deflated = new HashMap<>();
        files.forEach((name, file) -> {
            if (file.toFile().length() >= LARGE_FILE) {
                deflated.put(name, tasks.begin(() -> compressed.of(file, work)));
            }
        });
        return new JarAddition(files, deflated);
    }

    private List<Path> files() {
        Path folder = classes.resolve(FOLDER);
        return Files.isDirectory(folder) ? Io.get("list " + folder, () -> Trees.files(folder)) : List.of();
    }
}
