package dev.nativeports.store;

import dev.nativeports.api.Log;
import dev.nativeports.diagnostic.Io;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** Locks that hold across threads, class loaders and processes. The system frees those of a process that dies. */
final class Locks {
    /** Windows forbids reading locked bytes, so the lock lies beyond the holder's name. */
    private static final long LOCKED_BYTE = 1 << 20;

    private static final long POLL_MILLIS = 50;
    private static final long REMINDER_POLLS = 1200;

    private final Path root;
    private final Log log;

    Locks(Path root, Log log) {
        this.root = root;
        this.log = log;
    }

    Path folder() {
        return root.resolve("locks");
    }

    /** The lock of a bucket's child, given as {@code bucket/name}. */
    static String nameFor(String item) {
        return item.replace('/', '+');
    }

    /**
     * The JVM's one monitor for a file. Closing any channel on a file drops the process's lock, so only one thread may
     * open it. An interned string is the same object in every class loader, which a static field is not.
     */
    static Object monitor(Path realPath) {
        return ("nativeports lock " + realPath).intern();
    }

    /** {@code purpose} completes "waiting for another build to …". */
    <T> T holding(String name, String purpose, Io.Query<T> work) throws IOException {
        Path file = Files.createDirectories(folder()).toRealPath().resolve(name);
        Object monitor = monitor(file);
        if (Thread.holdsLock(monitor)) {
            return work.get();
        }
        // A thread that waits for a monitor cannot speak for itself.
        Thread herald = new Thread(() -> announce(purpose), "nativeports-waiting");
        herald.setDaemon(true);
        herald.start();
        synchronized (monitor) {
            herald.interrupt();
            try (FileChannel channel = FileChannel.open(
                    file, StandardOpenOption.CREATE, StandardOpenOption.READ, StandardOpenOption.WRITE)) {
                acquire(channel, purpose, file);
                return work.get();
            }
        }
    }

    private void announce(String purpose) {
        try {
            Thread.sleep(2 * POLL_MILLIS);
            log.info("waiting for another thread to " + purpose);
        } catch (InterruptedException e) {
            // The lock came in time.
        }
    }

    /** Polls, because a blocking lock reports false deadlocks between processes that have several threads. */
    private void acquire(FileChannel channel, String purpose, Path file) throws IOException {
        for (long polls = 0; channel.tryLock(LOCKED_BYTE, 1, false) == null; polls++) {
            if (polls % REMINDER_POLLS == 1) {
                ByteBuffer holder = ByteBuffer.allocate(40);
                channel.read(holder, 0);
                String process = new String(holder.array(), StandardCharsets.UTF_8).trim();
                log.info("waiting for another build" + (process.isEmpty() ? "" : " (" + process + ")") + " to "
                        + purpose);
                log.debug("the lock is " + file);
            }
            try {
                Thread.sleep(POLL_MILLIS);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new InterruptedIOException("interrupted while waiting for " + file);
            }
        }
        try {
            String holder = "process " + ProcessHandle.current().pid();
            channel.truncate(0).write(StandardCharsets.UTF_8.encode(holder), 0);
        } catch (IOException e) {
            // Pruning must work on a full disk.
            log.debug("could not sign " + file + ": " + e);
        }
    }
}
