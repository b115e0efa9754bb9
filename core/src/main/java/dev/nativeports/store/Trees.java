package dev.nativeports.store;

import dev.nativeports.diagnostic.Io;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/** Operations on whole folders. None follows a symbolic link. */
public final class Trees {
    private static final long LONGEST_PAUSE_MILLIS = 2000;

    private Trees() {}

    /** The files and links below a folder, sorted; none when the folder is missing. */
    public static List<Path> files(Path folder) throws IOException {
        if (!Files.exists(folder, LinkOption.NOFOLLOW_LINKS)) {
            return List.of();
        }
        try (Stream<Path> found = Files.find(folder, Integer.MAX_VALUE, (path, kind) -> !kind.isDirectory())) {
            return found.sorted().toList();
        } catch (UncheckedIOException e) {
            throw new IOException(e.getMessage(), e);
        }
    }

    /** A folder's children, sorted; none when it is missing. */
    public static List<Path> children(Path folder) throws IOException {
        List<Path> children = new ArrayList<>();
        try (DirectoryStream<Path> found = Files.newDirectoryStream(folder)) {
            for (Path child : found) {
                children.add(child);
            }
        } catch (NoSuchFileException | NotDirectoryException e) {
            return List.of();
        } catch (DirectoryIteratorException e) {
            throw new IOException(e.getMessage(), e);
        }
        Collections.sort(children);
        return children;
    }

    /** A path below a folder, with forward slashes. */
    public static String relative(Path folder, Path file) {
        return folder.relativize(file).toString().replace(File.separatorChar, '/');
    }

    public static void delete(Path path) throws IOException {
        if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
            // Archives may hold read-only folders, whose children cannot be removed.
            if (!Files.isWritable(path)) {
                path.toFile().setWritable(true);
            }
            for (Path child : children(path)) {
                delete(child);
            }
        }
        try {
            Files.deleteIfExists(path);
        } catch (AccessDeniedException e) {
            // Windows keeps a read-only file, and git makes all its objects so.
            if (File.separatorChar == '/' || !path.toFile().setWritable(true)) {
                throw e;
            }
            Files.deleteIfExists(path);
        }
    }

    /**
     * Moves a file or a folder in one step. Windows refuses while anyone reads it or the file that it replaces, as
     * another build or a virus scanner does for a moment, so there it tries for some seconds.
     */
    public static Path rename(Path from, Path to) throws IOException {
        for (long pause = 10; ; pause *= 2) {
            try {
                return Files.move(from, to, StandardCopyOption.ATOMIC_MOVE);
            } catch (FileSystemException e) {
                if (File.separatorChar == '/' || e instanceof NoSuchFileException || pause > LONGEST_PAUSE_MILLIS) {
                    throw e;
                }
                LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(pause));
            }
        }
    }

    /** Writes a file unless it already has this content, so that its time says when it last changed. */
    public static void write(Path file, byte[] content) throws IOException {
        if (Files.isRegularFile(file)
                && Files.size(file) == content.length
                && Arrays.equals(Files.readAllBytes(file), content)) {
            return;
        }
        Files.createDirectories(Objects.requireNonNull(file.toAbsolutePath().getParent()));
        Path partial = file.resolveSibling("." + file.getFileName() + "." + Long.toHexString(System.nanoTime()));
        try {
            Files.write(partial, content);
            rename(partial, file);
        } finally {
            Files.deleteIfExists(partial);
        }
    }

    public static void write(Path file, String text) throws IOException {
        write(file, text.getBytes(StandardCharsets.UTF_8));
    }

    /** Writes a file for the user, or fails with an error that names it. */
    public static void save(Path file, String text) {
        Io.run("write " + file, () -> write(file, text));
    }

    /** Deletes a file below a folder, and the folders between that are then empty. A path that leads out is ignored. */
    public static void deleteWithEmptyFolders(Path folder, String relative) throws IOException {
        Path file = folder.resolve(relative).normalize();
        if (!file.startsWith(folder)) {
            return;
        }
        Files.deleteIfExists(file);
        // File.delete leaves a folder that still has something in it.
        Path parent = file.getParent();
        while (parent != null && !parent.equals(folder) && parent.toFile().delete()) {
            parent = parent.getParent();
        }
    }

    /** Whether a file begins by naming its interpreter. */
    public static boolean isScript(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            return in.read() == '#' && in.read() == '!';
        }
    }

    /** Makes a file executable if it is a script. */
    public static void permitRunning(Path file) throws IOException {
        if (isScript(file)) {
            file.toFile().setExecutable(true, false);
        }
    }
}
