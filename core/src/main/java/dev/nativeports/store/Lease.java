package dev.nativeports.store;

import dev.nativeports.api.BuildSession;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Pattern;

/**
 * A running build's claim on its scratch folders and on the entries that it uses. It lasts as long as the build, since tests
 * load libraries from the cache long after our goal has ended.
 */
final class Lease {
    private static final String LOCK = ".lock";
    private static final String USES = ".uses";
    private static final int ID_LENGTH = 24;
    private static final Pattern OWNED = Pattern.compile("[0-9a-f]{" + ID_LENGTH + "}[-.].*");

    /** The same in every class loader. A process must never open its own locked files: closing one drops the lock. */
    private static final String JVM = jvmId();

    private final Path folder;
    private final String id;
    private final FileChannel channel;
    private final Set<String> uses = new HashSet<>();

    private Lease(Path folder, String id, FileChannel channel) {
        this.folder = folder;
        this.id = id;
        this.channel = channel;
    }

    /** A build's leases, one for each cache that it uses. */
    private static final class Held implements BuildSession.Resource {
        private final Map<Path, Lease> byRoot = new HashMap<>();

        @Override
        public synchronized void close() {
            for (Lease lease : byRoot.values()) {
                lease.release();
            }
        }
    }

    /** A build's lease on a cache. Taking it clears away what dead builds left. */
    static Lease on(Path root, BuildSession session) throws IOException {
        Held all = session.resource(Held.class, Held::new);
        synchronized (all) {
            Lease held = all.byRoot.get(root);
            if (held != null && Files.exists(held.folder.resolve(held.id + LOCK))) {
                return held;
            } else if (held != null) {
                held.release();
            }
            // First, since on a full disk this may be what makes room.
            sweep(root);
            Lease taken = take(Files.createDirectories(leases(root)));
            all.byRoot.put(root, taken);
            return taken;
        }
    }

    private void release() {
        try (channel) {
            Files.deleteIfExists(folder.resolve(id + USES));
            Files.deleteIfExists(folder.resolve(id + LOCK));
        } catch (IOException e) {
            // With the lock gone, another process's next sweep deletes them.
        }
    }

    private static Lease take(Path folder) throws IOException {
        while (true) {
            String id =
                    JVM + HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextInt());
            Path file = folder.resolve(id + LOCK);
            FileChannel channel = FileChannel.open(file, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
            boolean locked = false;
            try {
                // Until it is locked, a sweeper takes the file for a dead build's.
                locked = channel.tryLock() != null && Files.exists(file);
            } finally {
                if (!locked) {
                    channel.close();
                    Files.deleteIfExists(file);
                }
            }
            if (locked) {

                return new Lease(folder, id, channel);
            }
        }
    }

    /** The start of the names of this lease's scratch folders. */
    String id() {
        return id;
    }

    synchronized void claim(String item) throws IOException {
        if (!uses.contains(item)) {
            try (OutputStream out =
                    new FileOutputStream(folder.resolve(id + USES).toFile(), true)) {
                out.write((item + "\n").getBytes(StandardCharsets.UTF_8));
            }
            uses.add(item);
        }
    }

    /** What running builds use, each as {@code bucket/name}. */
    static Set<String> claimed(Path root) throws IOException {
        Set<String> items = new HashSet<>();
        for (Path file : owned(leases(root))) {
            if (file.toString().endsWith(USES) && isAlive(root, file)) {
                try {
                    items.addAll(new String(Files.readAllBytes(file), StandardCharsets.UTF_8)
                            .lines()
                            .toList());
                } catch (NoSuchFileException e) {
                    // That build has just ended.
                }
            }
        }
        return items;
    }

    /** Deletes the leases and scratch folders of builds that were killed. */
    static void sweep(Path root) throws IOException {
        for (Path folder : List.of(root.resolve("tmp"), leases(root))) {
            for (Path leftover : owned(folder)) {
                try {
                    if (!isAlive(root, leftover)) {
                        Trees.delete(leftover);
                    }
                } catch (IOException e) {
                    // It is another user's, or another sweeper has it. A later build tries again.
                }
            }
        }
    }

    private static boolean isAlive(Path root, Path owned) throws IOException {
        String id = String.valueOf(owned.getFileName()).substring(0, ID_LENGTH);
        Path file = leases(root).resolve(id + LOCK);
        if (id.startsWith(JVM)) {
            return Files.exists(file);
        }
        synchronized (Locks.monitor(Path.of(id))) {
            try (FileChannel probe = FileChannel.open(file, StandardOpenOption.READ)) {
                if (probe.tryLock(0, Long.MAX_VALUE, true) == null) {
                    return true;
                }
                // While locked, so that a build that is just taking this lease notices and takes another.
                file.toFile().delete();
                return false;
            } catch (NoSuchFileException e) {
                return false;
            }
        }
    }

    private static List<Path> owned(Path folder) throws IOException {
        List<Path> owned = new ArrayList<>();
        for (Path child : Trees.children(folder)) {
            if (OWNED.matcher(String.valueOf(child.getFileName())).matches()) {
                owned.add(child);
            }
        }
        return owned;
    }

    private static Path leases(Path root) {
        return root.resolve("leases");
    }

    /** A process id alone repeats across containers and restarts. */
    private static String jvmId() {
        ProcessHandle self = ProcessHandle.current();
        long started = self.info().startInstant().orElse(Instant.EPOCH).toEpochMilli();
        return HexFormat.of().toHexDigits((int) self.pid()) + HexFormat.of().toHexDigits((int) started);
    }
}
