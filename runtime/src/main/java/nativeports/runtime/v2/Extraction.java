package nativeports.runtime.v2;

import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.UserPrincipal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.zip.CRC32;

/** Copies streams to files that can be loaded. Any number of threads and JVMs may do so at once. */
final class Extraction {
    static final String CACHE_DIR = "org.bytedeco.javacpp.cachedir";

    /** For a file that another jar on the class path may supply. */
    static final long ANY_SIZE = -1;

    interface Source {
        InputStream open() throws IOException;
    }

    private final String port;

    Extraction(String port) {
        this.port = port;
    }

    /** The file, in the first cache folder that has it or takes it and allows programs. */
    Path extract(String folder, String name, long size, Source source) {
        List<String> refusals = new ArrayList<>();
        for (Map.Entry<Path, Boolean> root : roots().entrySet()) {
            try {
                if (root.getValue()) {
                    requireOwn(root.getKey());
                }
                Path file =
                        root.getKey().resolve("nativeports-v1").resolve(folder).resolve(name);
                if (!isIntact(file)) {
                    // An interrupt would close the channels, and a class whose initialiser failed is lost for good.
                    boolean interrupted = Thread.interrupted();
                    try {
                        mend(file, size, source);
                    } finally {
                        if (interrupted) {
                            Thread.currentThread().interrupt();
                        }
                    }
                }
                if (Platform.isWindows() || Files.isExecutable(file)) {
                    return file;
                }
                refusals.add(root.getKey() + ": programs may not run from there (noexec)");
            } catch (IOException e) {
                refusals.add(root.getKey() + ": " + e);
            } catch (InvalidPathException e) {
                throw new Failure(port, "this JVM cannot make a file named " + name)
                        .evidence(String.valueOf(e.getMessage()))
                        .hint("start it in a UTF-8 locale, as with LC_ALL=C.UTF-8")
                        .error();
            }
        }
        throw new Failure(port, "there is no folder to unpack " + name + " into")
                .evidence(refusals)
                .hint("name a writable folder that allows programs with -D" + CACHE_DIR + "=FOLDER")
                .hint("or unpack the files beforehand, and name their folder with -D" + ShippedFiles.LIBRARY_PATH
                        + "=FOLDER")
                .error();
    }

    /** JavaCPP's own choices in its order, each with whether other users could have made it. */
    private static Map<Path, Boolean> roots() {
        Map<Path, Boolean> roots = new LinkedHashMap<>();
        addRoot(roots, CACHE_DIR, "", false);
        addRoot(roots, "org.bytedeco.javacpp.cacheDir", "", false);
        // A user with no account has the home "?".
        if (!System.getProperty("user.home", "").endsWith("?")) {
            addRoot(roots, "user.home", ".javacpp/cache", false);
        }
        StringBuilder own = new StringBuilder(".nativeports-");
        for (char c : System.getProperty("user.name", "").toCharArray()) {
            own.append(c == '.' || c == '-' || (c < 128 && Character.isLetterOrDigit(c)) ? c : '_');
        }
        addRoot(roots, "java.io.tmpdir", own.toString(), true);
        return roots;
    }

    private static void addRoot(Map<Path, Boolean> roots, String property, String below, boolean shared) {
        Optional<Path> folder = Platform.path(System.getProperty(property, ""));
        if (folder.isPresent()) {
            roots.put(folder.get().resolve(below), shared);
        }
    }

    /** Code is loaded from this folder, so nobody else may have put it there. */
    private static void requireOwn(Path folder) throws IOException {
        Files.createDirectories(folder);
        Path mine = Files.createTempFile(folder, "owner", "");
        UserPrincipal me = Files.getOwner(mine);
        Files.delete(mine);
        if (!Files.getOwner(folder, LinkOption.NOFOLLOW_LINKS).equals(me)) {
            throw new IOException("it belongs to another user");
        }
    }

    /** Whether nothing has touched the file since it was last found whole. */
    private static boolean isIntact(Path file) throws IOException {
        return Files.isRegularFile(file)
                && state(file).equals(Platform.text(stamp(file).toString()));
    }

    private static Path stamp(Path file) {
        return file.resolveSibling("." + file.getFileName() + ".stamp");
    }

    /** No program can set the time of a file's last change back, where the system keeps one. */
    private static String state(Path file) throws IOException {
        boolean unix = file.getFileSystem().supportedFileAttributeViews().contains("unix");
        FileTime changed = (FileTime) Files.getAttribute(file, unix ? "unix:ctime" : "lastModifiedTime");
        return Files.size(file) + " " + changed.to(TimeUnit.NANOSECONDS);
    }

    /** A folder that was copied, or is read-only, has its files compared at each start. */
    private static void mend(Path file, long size, Source source) throws IOException {
        if (!equal(file, source)) {
            write(file, size, source);
        }
        try {
            Files.write(stamp(file), state(file).getBytes(StandardCharsets.UTF_8));
        } catch (IOException e) {
            // The file is whole all the same.
        }
    }

    private static boolean equal(Path file, Source source) throws IOException {
        if (!Files.isRegularFile(file)) {
            return false;
        }
        try (InputStream unpacked = Files.newInputStream(file);
                InputStream original = source.open()) {
            return checksum(unpacked) == checksum(original);
        }
    }

    private static long checksum(InputStream in) throws IOException {
        CRC32 sum = new CRC32();
        byte[] buffer = new byte[1 << 16];
        for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
            sum.update(buffer, 0, count);
        }
        return sum.getValue();
    }

    private static void write(Path file, long size, Source source) throws IOException {
        Files.createDirectories(file.resolveSibling(""));
        Path lock = file.resolveSibling(".lock");
        // A file lock keeps out other processes only. An interned string is one monitor for every class loader.
        synchronized (lock.toString().intern()) {
            try (FileChannel channel = FileChannel.open(lock, StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
                lockIfPossible(channel);
                if (equal(file, source)) {
                    return;
                }
                Path partial = file.resolveSibling("." + UUID.randomUUID());
                try (InputStream in = source.open()) {
                    long copied = Files.copy(in, partial);
                    if (size != ANY_SIZE && copied != size) {
                        throw new IOException("the jar's file has " + copied + " bytes, but the build wrote " + size);
                    }
                    partial.toFile().setExecutable(true, false);
                    Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
                } finally {
                    Files.deleteIfExists(partial);
                }
            }
        }
    }

    private static void lockIfPossible(FileChannel channel) {
        try {
            channel.lock();
        } catch (IOException e) {
            // Some cluster file systems have no locks. The rename alone keeps a half-written file out of sight.
        }
    }
}
