package nativeports.runtime.internal;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/** Copies open streams to new files, on several threads. Those only copy, since the caller may be initialising a class. */
final class FileCopies implements Runnable {
    /** The length of a copy that failed. */
    static final long FAILED = -1;

    private static final int MOST_THREADS = 4;

    private final List<InputStream> streams;
    private final List<Path> files;
    private final long[] lengths;
    private final AtomicInteger next = new AtomicInteger();

    private FileCopies(List<InputStream> streams, List<Path> files) {
        this.streams = streams;
        this.files = files;
        this.lengths = new long[files.size()];
        Arrays.fill(lengths, FAILED);
    }

    /** The length of each copy. They are begun in their order, and all have ended when this returns. */
    static long[] all(List<InputStream> streams, List<Path> files) {
        FileCopies copies = new FileCopies(streams, files);
        List<Thread> helpers = new ArrayList<>();
        ClassLoader loader = FileCopies.class.getClassLoader();
        // Another thread would wait for that lock as soon as it needed a class.
        int threads = loader != null && Thread.holdsLock(loader)
                ? 1
                : Math.min(
                        Math.min(MOST_THREADS, files.size()),
                        Runtime.getRuntime().availableProcessors());
        try {
            while (helpers.size() + 1 < threads) {
                Thread helper = new Thread(copies, "nativeports-unpack");
                helper.setDaemon(true);
                helper.start();
                helpers.add(helper);
            }
        } catch (SecurityException | OutOfMemoryError e) {
            // The process may have no more threads, and this one does the rest.
        }
        try {
            copies.run();
        } finally {
            join(helpers);
        }
        return copies.lengths;
    }

    private static void join(List<Thread> helpers) {
        boolean interrupted = false;
        for (Thread helper : helpers) {
            while (helper.isAlive()) {
                try {
                    helper.join();
                } catch (InterruptedException e) {
                    interrupted = true;
                }
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public void run() {
        for (int index = next.getAndIncrement(); index < lengths.length; index = next.getAndIncrement()) {
            try {
                lengths[index] = copy(streams.get(index), files.get(index));
            } catch (IOException | RuntimeException e) {
                // The caller tries that file again by itself, which reports this.
            }
        }
    }

    /** Returns the length. The JDK's own copy has a buffer so small that a JVM which has just started spends much time in calls. */
    static long copy(InputStream in, Path file) throws IOException {
        byte[] buffer = new byte[1 << 16];
        long length = 0;
        try (OutputStream out = Files.newOutputStream(file, StandardOpenOption.CREATE_NEW)) {
            for (int count = fill(in, buffer); count > 0; count = fill(in, buffer)) {
                out.write(buffer, 0, count);
                length += count;
            }
        }
        return length;
    }

    /** Reads until the buffer is full or the stream ends, and returns how much that was. */
    static int fill(InputStream in, byte[] buffer) throws IOException {
        int filled = 0;
        for (int count = 0; count >= 0 && filled < buffer.length; filled += Math.max(0, count)) {
            count = in.read(buffer, filled, buffer.length - filled);
        }
        return filled;
    }
}
