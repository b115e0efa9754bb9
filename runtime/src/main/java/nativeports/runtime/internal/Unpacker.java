package nativeports.runtime.internal;

import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.zip.CRC32;

/** Copies streams to files that can be loaded. Any number of threads and JVMs may do so at once. */
final class Unpacker {
    /** For a file that another jar on the class path may supply. */
    static final long ANY_SIZE = -1;

    interface Source {
        /** The content for a file below this folder. */
        InputStream open(Path folder) throws IOException;

        /** Text that changes with the content, and is quick to get. A jar may be signed after a run. */
        String fingerprint() throws IOException;
    }

    /** Something to unpack into a folder, which may refuse it. */
    interface Job {
        Path run(Path folder) throws IOException;
    }

    /** A file to unpack, with the size that the build gave it. The largest is the first in order. */
    static final class Wanted implements Comparable<Wanted> {
        private final String name;
        private final long size;
        private final Source source;

        Wanted(String name, long size, Source source) {
            this.name = name;
            this.size = size;
            this.source = source;
        }

        @Override
        public int compareTo(Wanted other) {
            return Long.compare(other.size, size);
        }
    }

    private final String port;
    private final String folderName;
    private final int room;

    /** Where the last file went. */
    private Optional<Path> chosen = Optional.empty();

    private boolean hasWritten;

    /** {@code room} is the most bytes that the folder's path may have if files hold it, and otherwise 0. */
    Unpacker(String port, String folderName, int room) {
        this.port = port;
        this.folderName = folderName;
        this.room = room;
    }

    /** The file, in the first root that has it or takes it, allows programs, and is safe from other users. */
    Path extract(String name, long size, Source source) {
        return place(name, new Job() {
            @Override
            public Path run(Path folder) throws IOException {
                return unpack(folder, name, size, source);
            }
        });
    }

    /** Whether a file was missing or wrong, as all are at the first start. */
    boolean hasWritten() {
        return hasWritten;
    }

    /** Writes those files that the folder of the last one lacks, several at once. {@link #extract} then finds them, or reports why not. */
    void extractAhead(List<Wanted> files) {
        if (!chosen.isPresent() || Thread.currentThread().isInterrupted()) {
            return;
        }
        Path lock = chosen.get().resolve(UnpackCleanup.WRITING);
        synchronized (UnpackCleanup.monitor(lock)) {
            try (FileChannel channel = UnpackCleanup.open(lock)) {
                lockIfPossible(channel);
                writeMissing(chosen.get(), files);
            } catch (IOException | InvalidPathException e) {
                // Each file that is still missing is tried again.
            }
        }
    }

    private void writeMissing(Path folder, List<Wanted> files) throws IOException {
        List<Wanted> missing = new ArrayList<>();
        for (Wanted file : files) {
            secureFolders(folder, file.name);
            if (!Files.exists(resolve(folder, file.name), LinkOption.NOFOLLOW_LINKS)) {
                missing.add(file);
            }
        }
        Collections.sort(missing);
        List<InputStream> streams = new ArrayList<>();
        List<Path> partials = new ArrayList<>();
        try {
            for (Wanted file : missing) {
                streams.add(file.source.open(folder));
                partials.add(partial(folder));
            }
            long[] lengths = FileCopies.all(streams, partials);
            for (int i = 0; i < lengths.length; i++) {
                Wanted file = missing.get(i);
                if (lengths[i] != FileCopies.FAILED) {
                    accept(partials.get(i), lengths[i], folder, file.name, file.size);
                    Path written = resolve(folder, file.name);
                    writeStamp(stamp(written), state(written, fingerprint(folder, file.source)));
                }
            }
        } finally {
            for (int i = 0; i < streams.size(); i++) {
                streams.get(i).close();
                Files.deleteIfExists(partials.get(i));
            }
        }
    }

    /** Does a job in the first root that lets it. {@code name} is for messages. */
    Path place(String name, Job job) {
        // An interrupt would close the channels, and a class whose initialiser failed is lost for good.
        boolean interrupted = Thread.interrupted();
        try {
            return search(name, job);
        } catch (InvalidPathException e) {
            throw new LoadErrorBuilder(port, "this JVM cannot make a file named " + name)
                    .evidence(String.valueOf(e.getMessage()))
                    .hint("start it in a UTF-8 locale, as with LC_ALL=C.UTF-8")
                    .error();
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private Path search(String name, Job job) {
        Set<String> refusals = new LinkedHashSet<>();
        if (chosen.isPresent()) {
            try {
                return job.run(chosen.get());
            } catch (IOException e) {
                // The search comes to that folder again and reports this, unless files that hold its path tie all to
                // it.
                if (room > 0) {
                    refusals.add(chosen.get() + ": " + e);
                    throw nowhere(name, refusals);
                }
            }
        }
        for (boolean exposed : new boolean[] {false, true}) {
            for (UnpackRoot root : UnpackRoot.all()) {
                try {
                    if (root.isExposed() == exposed) {
                        Path folder = folderIn(root);
                        UnpackCleanup.use(folder);
                        Path file = job.run(folder);
                        chosen = Optional.of(folder);
                        return file;
                    }
                } catch (IOException e) {
                    refusals.add(root + ": " + (e.getClass() == IOException.class ? e.getMessage() : e));
                }
            }
        }
        throw nowhere(name, refusals);
    }

    /** Machines may share a folder under several paths, or differ in their trust stores, and each then gets its own. */
    private Path folderIn(UnpackRoot root) throws IOException {
        if (room == 0) {
            return root.folder(folderName);
        }
        // With musl, the libraries of other ports find these by the folder's plain name.
        String place = root.top() + " " + TrustStore.file().orElse("");
        Path folder =
                root.folder(Platform.isMusl() ? folderName : folderName + "-" + Integer.toHexString(place.hashCode()));
        if (SmallPrefix.bytesOf(folder).length > room) {
            throw new IOException(folder + " is longer than the " + room + " bytes that the library has room for");
        }
        return folder;
    }

    private UnsatisfiedLinkError nowhere(String name, Set<String> refusals) {
        return new LoadErrorBuilder(port, "there is no folder to unpack " + name + " into")
                .evidence(new ArrayList<>(refusals))
                .hint("name a writable folder that allows programs with -D" + UnpackRoot.CACHE_DIR + "=FOLDER")
                .hint("or unpack the files beforehand, and name their folder with -D" + ShippedFiles.LIBRARY_PATH
                        + "=FOLDER")
                .error();
    }

    private Path unpack(Path folder, String name, long size, Source source) throws IOException {
        secureFolders(folder, name);
        Path file = resolve(folder, name);
        String fingerprint = fingerprint(folder, source);
        if (!isIntact(file, fingerprint)) {
            restore(folder, name, size, source);
            writeStamp(stamp(file), state(file, fingerprint));
        }
        if (!Platform.isWindows() && !Files.isExecutable(file)) {
            throw new IOException("programs may not run from there (noexec)");
        }
        return file;
    }

    private String fingerprint(Path folder, Source source) throws IOException {
        return source.fingerprint() + (room > 0 ? " " + folder : "");
    }

    /** A library spells its files' names in UTF-8 whatever the JVM's locale is, and a URI gives a path such bytes. */
    private static Path resolve(Path folder, String name) {
        byte[] bytes = name.getBytes(StandardCharsets.UTF_8);
        if (bytes.length == name.length() || Platform.isWindows()) {
            return folder.resolve(name);
        }
        StringBuilder uri = new StringBuilder(folder.toUri().toString().replaceFirst("/?$", "/"));
        for (byte each : bytes) {
            uri.append(each == '/' ? "/" : String.format("%%%02X", each));
        }
        return Paths.get(URI.create(uri.toString()));
    }

    /** Makes the folders that lead to a file. */
    static void secureFolders(Path folder, String name) throws IOException {
        for (int end = name.indexOf('/'); end >= 0; end = name.indexOf('/', end + 1)) {
            Path next = resolve(folder, name.substring(0, end));
            try {
                UnpackRoot.secure(next);
            } catch (FileAlreadyExistsException e) {
                // A file has taken the place of one of our own folders.
                Files.deleteIfExists(next);
                UnpackRoot.secure(next);
            }
        }
    }

    /** Writes a file unless it is right already. A folder that was copied, or is read-only, is compared at each start. */
    void restore(Path folder, String name, long size, Source source) throws IOException {
        if (!equal(folder, name, source)) {
            write(folder, name, size, source);
        }
    }

    /** Makes a symbolic link, or a copy of its target where there are no links. */
    void link(Path folder, String name, String target) throws IOException {
        Path link = resolve(folder, name);
        Path beside = link.resolveSibling(".").normalize();
        Path text = target.startsWith("/")
                ? Paths.get(target)
                : beside.relativize(resolve(beside, target).normalize());
        if (Files.isSymbolicLink(link) && Files.readSymbolicLink(link).equals(text)) {
            return;
        }
        Path partial = folder.resolve(".link-" + unique());
        try {
            Files.move(Files.createSymbolicLink(partial, text), link, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException | UnsupportedOperationException e) {
            Files.deleteIfExists(partial);
            restore(folder, name, ANY_SIZE, source(link.resolveSibling(text)));
        }
    }

    static void writeStamp(Path stamp, String state) {
        try {
            Files.write(stamp, state.getBytes(StandardCharsets.UTF_8));
        } catch (IOException e) {
            // The files are whole all the same.
        }
    }

    static Source source(Path file) {
        return new Source() {
            @Override
            public InputStream open(Path folder) throws IOException {
                return Files.newInputStream(file);
            }

            @Override
            public String fingerprint() throws IOException {
                return Files.size(file) + " " + Files.getLastModifiedTime(file).toMillis();
            }
        };
    }

    /** Whether nothing has touched the file, or the jar's, since they were last found equal. */
    private static boolean isIntact(Path file, String fingerprint) throws IOException {
        return isSafeFile(file)
                && state(file, fingerprint).equals(Platform.text(stamp(file).toString()));
    }

    private static boolean isSafeFile(Path file) throws IOException {
        return Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS) && Permissions.isSafe(file);
    }

    private static Path stamp(Path file) {
        return file.resolveSibling("." + file.getFileName() + ".stamp");
    }

    /** No program can set the time of a file's last change back, where the system keeps one. */
    private static String state(Path file, String fingerprint) throws IOException {
        FileTime changed = (FileTime) Files.getAttribute(file, Permissions.APPLY ? "unix:ctime" : "lastModifiedTime");
        return Files.size(file) + " " + changed.to(TimeUnit.NANOSECONDS) + " " + fingerprint;
    }

    private static boolean equal(Path folder, String name, Source source) throws IOException {
        Path file = resolve(folder, name);
        if (!isSafeFile(file)) {
            return false;
        }
        try (InputStream unpacked = Files.newInputStream(file);
                InputStream original = source.open(folder)) {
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

    private void write(Path folder, String name, long size, Source source) throws IOException {
        Permissions.createPrivate(folder);
        Path lock = folder.resolve(UnpackCleanup.WRITING);
        synchronized (UnpackCleanup.monitor(lock)) {
            try (FileChannel channel = UnpackCleanup.open(lock)) {
                lockIfPossible(channel);
                if (equal(folder, name, source)) {
                    return;
                }
                Path partial = partial(folder);
                try (InputStream in = source.open(folder)) {
                    accept(partial, FileCopies.copy(in, partial), folder, name, size);
                } finally {
                    Files.deleteIfExists(partial);
                }
            }
        }
    }

    /** Gives a whole copy its name. */
    private void accept(Path partial, long copied, Path folder, String name, long size) throws IOException {
        if (size != ANY_SIZE && copied != size && !NativeFileCheck.isLoadable(partial)) {
            throw new LoadErrorBuilder(port, name + " is damaged in the jar")
                    .evidence("it has " + copied + " bytes, but the build wrote " + size)
                    .hint("build the jar again, and keep META-INF/nativeports out of resource filtering")
                    .error();
        }
        Permissions.makePrivate(partial);
        Files.move(partial, resolve(folder, name), StandardCopyOption.ATOMIC_MOVE);
        hasWritten = true;
    }

    private static Path partial(Path folder) {
        return folder.resolve("." + unique());
    }

    /** No other user can write to the folder, so a name need not be secret, and a secure generator is slow to start. */
    private static UUID unique() {
        ThreadLocalRandom random = ThreadLocalRandom.current();
        return new UUID(random.nextLong(), random.nextLong() ^ System.nanoTime());
    }

    private static void lockIfPossible(FileChannel channel) {
        try {
            channel.lock();
        } catch (IOException e) {
            // Some cluster file systems have no locks. The rename alone keeps a half-written file out of sight.
        }
    }
}
