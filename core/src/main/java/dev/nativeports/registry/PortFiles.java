package dev.nativeports.registry;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.PortException;
import dev.nativeports.store.Trees;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Copies a port's folder so that its tree hash stays the same. */
public final class PortFiles {
    private PortFiles() {}

    public static void copy(Path from, Path to) throws IOException {
        Files.createDirectories(to);
        for (Path file : list(from)) {
            Path copy = to.resolve(Trees.relative(from, file)).normalize();
            if (!copy.startsWith(to.normalize())) {
                throw new PortException(ErrorKind.BAD_ARCHIVE, "the port's file " + file + " lies outside its folder");
            }
            Files.createDirectories(Objects.requireNonNull(copy.getParent()));
            try (InputStream in = Files.newInputStream(file)) {
                Files.copy(in, copy);
            }
            if (GitTreeHash.isExecutable(file)) {
                copy.toFile().setExecutable(true, false);
            }
        }
    }

    /** Copies a port out of the zip file that git made of its tree. */
    public static void unzip(Path zip, Path to) throws IOException {
        try (FileSystem files = FileSystems.newFileSystem(zip, Map.of())) {
            copy(files.getPath("/"), to);
        }
    }

    /** A port's files, sorted. A link is refused, as a jar, a zip file and Windows would each lose it. */
    public static List<Path> list(Path folder) throws IOException {
        List<Path> files = new ArrayList<>(Trees.files(folder));
        files.removeIf(file -> ("/" + Trees.relative(folder, file) + "/").contains("/.git/"));
        for (Path file : files) {
            if (Files.isSymbolicLink(file)) {
                throw new PortException(
                                ErrorKind.INVALID_MANIFEST, file + " is a symbolic link, which a registry cannot keep")
                        .hint("put a copy in its place");
            }
        }
        return files;
    }
}
