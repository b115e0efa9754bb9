package dev.nativeports.format.archive;

import dev.nativeports.store.FileSink;
import dev.nativeports.store.Trees;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermission;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The folder that an archive is unpacked into, which nothing may leave. Every link is written with its {@code ..} parts
 * first and no more of them than its real depth, so no chain of links can lead outside either.
 */
final class UnpackFolder {
    private static final int MAX_LINK_BYTES = 4096;

    private final Path root;
    private final @Nullable EmulatedSymlinks standIns;
    private final long maxBytes;
    private final int maxEntries;
    private final byte[] buffer = new byte[1 << 16];
    private final List<String> written = new ArrayList<>();
    private long bytes;
    private int entries;

    UnpackFolder(Path folder, long maxBytes, int maxEntries) throws IOException {
        this.root = Files.createDirectories(folder).toRealPath();
        this.standIns = File.separatorChar == '\\' ? new EmulatedSymlinks(root) : null;
        this.maxBytes = maxBytes;
        this.maxEntries = maxEntries;
    }

    void folder(String name) throws IOException {
        count();
        enter(name, parts(name));
    }

    /** @param size what the archive declares, which is checked first but not trusted */
    void file(String name, InputStream content, long size, int mode, FileTime time) throws IOException {
        checkSize(bytes + Math.min(size, maxBytes + 1));
        Path file = vacate(name);
        try (FileSink out = new FileSink(file)) {
            for (int read = content.read(buffer); read >= 0; read = content.read(buffer)) {
                bytes += read;
                checkSize(bytes);
                out.write(buffer, read);
            }
        }
        // Build systems compare times to decide what to regenerate.
        Files.setLastModifiedTime(file, time);
        PosixFileAttributeView posix = Files.getFileAttributeView(file, PosixFileAttributeView.class);
        if (posix != null) {
            posix.setPermissions(permissions(mode));
        }
    }

    void symbolicLink(String name, InputStream target) throws IOException {
        symbolicLink(name, new String(target.readNBytes(MAX_LINK_BYTES), StandardCharsets.UTF_8), false);
    }

    /** @param rooted whether the archive is a file system's image, so that an absolute target means a place in it */
    void symbolicLink(String name, String target, boolean rooted) throws IOException {
        Path link = vacate(name);
        Path folder = Objects.requireNonNull(link.getParent());
        boolean fromRoot = rooted && target.startsWith("/");
        Path resolved = (fromRoot ? root.resolve(target.replaceFirst("^/+", "")) : folder.resolve(target)).normalize();
        if (target.isEmpty()
                || !resolved.startsWith(root)
                || (!rooted && Path.of(target).isAbsolute())) {
            throw new IOException("the link " + name + " points outside the folder, to " + target);
        }
        Path relative = resolved.equals(folder) ? Path.of(".") : folder.relativize(resolved);
        if (standIns != null) {
            standIns.add(link, resolved);
        } else {
            Files.createSymbolicLink(link, relative);
        }
    }

    void hardLink(String name, String target) throws IOException {
        Path original = root.resolve(String.join("/", parts(target)));
        if (!Files.isRegularFile(original) || !original.toRealPath().startsWith(root)) {
            throw new IOException("the hard link " + name + " names " + target + ", which is no file of the archive");
        }
        Path real = original.toRealPath();
        if (real.equals(root.resolve(String.join("/", parts(name))))) {
            return;
        }
        // A copy, since files are patched in place later.
        try (InputStream content = Files.newInputStream(real)) {
            int mode = Files.isExecutable(real) ? 0b111_101_101 : 0b110_100_100;
            file(name, content, Files.size(real), mode, Files.getLastModifiedTime(real));
        }
    }

    void finish() throws IOException {
        if (standIns != null) {
            standIns.make(this::count);
        }
    }

    /** The files and links so far, by their real paths from the folder. */
    List<String> written() {
        return List.copyOf(written);
    }

    boolean isEmpty() {
        return entries == 0;
    }

    /** The real place of an entry, with its folders made and whatever file or link was there removed. */
    private Path vacate(String name) throws IOException {
        count();
        List<String> parts = parts(name);
        if (parts.isEmpty()) {
            throw new IOException("an entry has no name");
        }
        Path path = child(enter(name, parts.subList(0, parts.size() - 1)), parts.get(parts.size() - 1));
        if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
            throw new IOException(name + " is both a folder and a file");
        }
        Files.deleteIfExists(path);
        written.add(Trees.relative(root, path));
        return path;
    }

    private Path enter(String name, List<String> parts) throws IOException {
        Path folder = root;
        for (String part : parts) {
            folder = child(folder, part);
            if (!Files.exists(folder, LinkOption.NOFOLLOW_LINKS)) {
                Files.createDirectory(folder);
            } else if (!Files.isDirectory(folder)) {
                throw new IOException(name + " lies below something that is not a folder");
            } else if (Files.isSymbolicLink(folder)) {
                folder = folder.toRealPath();
                if (!folder.startsWith(root)) {
                    throw new IOException(name + " lies behind a link that leaves the folder");
                }
            }
        }
        return folder;
    }

    /** On Windows a part may hold a drive or a backslash. */
    private static Path child(Path folder, String part) throws IOException {
        Path child = folder.resolve(part);
        if (!folder.equals(child.normalize().getParent())) {
            throw new IOException(part + " is not a file name");
        }
        return child;
    }

    private static List<String> parts(String name) throws IOException {
        List<String> parts = Arrays.stream(name.split("/", -1))
                .filter(part -> !part.isEmpty() && !part.equals("."))
                .toList();
        if (name.startsWith("/") || parts.contains("..")) {
            throw new IOException(name + " lies outside the folder");
        }
        return parts;
    }

    /** The owner can always read and write, and nobody else can write. Set-id bits are dropped. */
    private static Set<PosixFilePermission> permissions(int mode) {
        int kept = (mode | 0b110_000_000) & 0b111_101_101;
        PosixFilePermission[] highestBitFirst = PosixFilePermission.values();
        return IntStream.range(0, highestBitFirst.length)
                .filter(i -> (kept & (0b100_000_000 >> i)) != 0)
                .mapToObj(i -> highestBitFirst[i])
                .collect(Collectors.toSet());
    }

    private void count() throws IOException {
        if (++entries > maxEntries) {
            throw new IOException("it has more entries than the limit of " + maxEntries);
        }
    }

    private void checkSize(long total) throws IOException {
        if (total > maxBytes) {
            throw new IOException("it unpacks to more than the limit of " + maxBytes + " bytes");
        }
    }
}
