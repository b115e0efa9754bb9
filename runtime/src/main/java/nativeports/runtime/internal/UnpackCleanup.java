package nativeports.runtime.internal;

import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/**
 * Deletes half-written files, and the unpacked folders that no program has used for 30 days. A program marks each folder
 * that it uses with the time of {@link #USED}, and keeps a shared lock on that file for as long as it runs.
 */
final class UnpackCleanup {
    /** Whoever writes into a folder locks this file. */
    static final String WRITING = ".lock";

    private static final String USED = ".used";
    private static final long UNUSED_MILLIS = TimeUnit.DAYS.toMillis(30);

    /** The length of a dot and a UUID, which is the name of a file until it is whole. */
    private static final int PARTIAL_NAME_LENGTH = 37;

    private static final Set<Path> MARKED = new HashSet<>();
    private static final Set<Path> SWEPT = new HashSet<>();

    /** Never closed: closing any channel on a file drops every lock that the process has on it. */
    private static final List<FileChannel> HELD = new ArrayList<>();

    private UnpackCleanup() {}

    /** Marks a folder as in use, and cleans up beside it. A folder that is read-only is left as it is. */
    static synchronized void use(Path folder) {
        if (!MARKED.add(folder)) {
            return;
        }
        try {
            // Another program may have deleted the folder while this one waited for the lock.
            if (!mark(folder)) {
                Permissions.createPrivate(folder);
                mark(folder);
            }
        } catch (IOException e) {
            return;
        }
        Path parent = folder.resolveSibling("");
        if (SWEPT.add(parent)) {
            for (File other : children(parent.toFile())) {
                sweep(other);
            }
        }
    }

    private static boolean mark(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            return false;
        }
        FileChannel channel = open(folder.resolve(USED));
        HELD.add(channel);
        try {
            channel.lock(0, Long.MAX_VALUE, true);
        } catch (IOException | OverlappingFileLockException e) {
            // The file system has no locks, or another class loader of this JVM holds it.
        }
        return folder.resolve(USED).toFile().setLastModified(System.currentTimeMillis());
    }

    private static void sweep(File folder) {
        try {
            if (System.currentTimeMillis() - lastUse(folder) > UNUSED_MILLIS) {
                deleteUnlessInUse(folder);
            }
            for (File file : children(folder)) {
                if (isPartial(file.getName())) {
                    deleteUnlessBeingWritten(file.toPath());
                }
            }
        } catch (IOException e) {
            // It is another program's now, or cannot be locked. A later start tries again.
        }
    }

    /** Without a mark, the best evidence is when a file in it was last read. */
    private static long lastUse(File folder) throws IOException {
        long marked = new File(folder, USED).lastModified();
        if (marked != 0) {
            return marked;
        }
        long last = folder.lastModified();
        for (File file : children(folder)) {
            BasicFileAttributes times = Files.readAttributes(file.toPath(), BasicFileAttributes.class);
            last = times.isDirectory()
                    ? last
                    : Math.max(last, times.lastAccessTime().toMillis());
        }
        return last;
    }

    private static void deleteUnlessInUse(File folder) throws IOException {
        if (Files.isSymbolicLink(folder.toPath())) {
            return;
        }
        File mark = new File(folder, USED);
        FileChannel channel = open(mark.toPath());
        try {
            if (channel.tryLock() != null) {
                for (File file : children(folder)) {
                    if (!file.equals(mark)) {
                        delete(file);
                    }
                }
                Files.delete(mark.toPath());
                // This fails if a program has begun to fill it again.
                folder.delete();
            }
        } catch (OverlappingFileLockException e) {
            HELD.add(channel);
        } finally {
            if (!HELD.contains(channel)) {
                channel.close();
            }
        }
    }

    private static void deleteUnlessBeingWritten(Path partial) throws IOException {
        Path lock = partial.resolveSibling(WRITING);
        synchronized (monitor(lock)) {
            try (FileChannel channel = open(lock)) {
                if (channel.tryLock() != null) {
                    Files.deleteIfExists(partial);
                }
            }
        }
    }

    /** A file lock keeps out other processes only. An interned string is one monitor for every class loader. */
    static Object monitor(Path lock) {
        return lock.toString().intern();
    }

    static FileChannel open(Path lock) throws IOException {
        return FileChannel.open(lock, StandardOpenOption.CREATE, StandardOpenOption.READ, StandardOpenOption.WRITE);
    }

    private static boolean isPartial(String name) {
        return name.length() == PARTIAL_NAME_LENGTH && name.startsWith(".") && name.matches("[.][-0-9a-f]+");
    }

    private static void delete(File file) throws IOException {
        if (!Files.isSymbolicLink(file.toPath())) {
            for (File child : children(file)) {
                delete(child);
            }
        }
        Files.delete(file.toPath());
    }

    private static File[] children(File folder) {
        File[] children = folder.listFiles();
        return children == null ? new File[0] : children;
    }
}
