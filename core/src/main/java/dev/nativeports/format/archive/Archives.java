package dev.nativeports.format.archive;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.PortException;
import dev.nativeports.store.Trees;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.archivers.ar.ArArchiveEntry;
import org.apache.commons.compress.archivers.ar.ArArchiveInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.zstandard.ZstdCompressorInputStream;
import org.apache.commons.io.input.CloseShieldInputStream;
import org.tukaani.xz.XZInputStream;

/** Unpacks tar (plain, gzip, xz, bzip2, zstd), zip, deb and conda files as streams. The content tells the format. */
public final class Archives {
    /** The most that one archive may be, or unpack to. */
    public static final long MAX_BYTES = 32L << 30;

    public static final int MAX_ENTRIES = 1_000_000;

    /** Twice what {@code xz -9} needs. */
    private static final int XZ_MEMORY_KIB = 136 << 10;

    private static final int PLAIN_MODE = 0b110_100_100;
    private static final String ZIP = "504b";
    private static final String AR = "213c61726368";

    private Archives() {}

    /**
     * Unpacks into a folder, which is made if need be and may already hold files. Modes, times and symbolic links are
     * kept. An entry or link that would lead outside the folder is a {@code BAD_ARCHIVE} error.
     *
     * @return the files and links that it held, by their paths from the folder
     */
    public static List<String> unpack(Path archive, Path folder) {
        return unpack(archive, folder, MAX_BYTES, MAX_ENTRIES);
    }

    /** Unpacks what a deb file says of itself: its {@code control} file and its scripts. */
    public static void unpackControl(Path deb, Path folder) {
        unpack(deb, folder, MAX_BYTES, MAX_ENTRIES, "control.tar");
    }

    static List<String> unpack(Path archive, Path folder, long maxBytes, int maxEntries) {
        return unpack(archive, folder, maxBytes, maxEntries, "data.tar");
    }

    private static List<String> unpack(Path archive, Path folder, long maxBytes, int maxEntries, String debPart) {
        return read(archive, folder, in -> {
            UnpackFolder destination = new UnpackFolder(folder, maxBytes, maxEntries);
            String magic = magic(in);
            if (magic.startsWith(ZIP)) {
                unzip(archive, destination);
            } else if (magic.startsWith(AR)) {
                unpackDeb(in, debPart, destination);
            } else {
                untar(in, destination, false);
            }
            destination.finish();
            if (destination.isEmpty()) {
                throw new IOException("it is empty, or is not a tar, zip, deb or conda file");
            }
            return destination.written();
        });
    }

    /** Writes what one compressed file holds into a folder, under a name. A file that is not compressed is copied. */
    public static Path decompress(Path file, Path folder, String name) {
        return read(file, folder, in -> {
            try (InputStream content = decompressed(in)) {
                new UnpackFolder(folder, MAX_BYTES, 1).file(name, content, 0, PLAIN_MODE, FileTime.from(Instant.now()));
            }
            return folder.resolve(name);
        });
    }

    private interface Reader<T> {
        T read(InputStream in) throws IOException;
    }

    private static <T> T read(Path archive, Path folder, Reader<T> reader) {
        try (InputStream in = new BufferedInputStream(Files.newInputStream(archive), 1 << 16)) {
            return reader.read(in);
        } catch (FileSystemException e) {
            throw PortException.io("unpack " + archive + " into " + folder, e);
        } catch (PortException e) {
            throw e;
        } catch (InvalidPathException e) {
            throw bad(archive, e).hint("names with accents need a UTF-8 locale, such as LC_ALL=C.UTF-8");
        } catch (IOException | RuntimeException e) {
            // The decoders report some kinds of damage with unchecked exceptions.
            throw bad(archive, e);
        } catch (UnsatisfiedLinkError | ExceptionInInitializerError e) {
            throw new PortException(ErrorKind.TOOL_FAILED, "could not load the zstd decoder for " + archive, e)
                    .evidence(String.valueOf(e.getMessage()))
                    .hint("name a folder that programs may run from, with -DZstdTempFolder=<folder>");
        }
    }

    /** The folder itself, or its only child when that is a folder: archives usually wrap their files in one. */
    public static Path content(Path folder) throws IOException {
        List<Path> children = Trees.children(folder).stream()
                .filter(child -> !child.endsWith(EmulatedSymlinks.WAITING))
                .toList();
        boolean wrapped = children.size() == 1 && Files.isDirectory(children.get(0), LinkOption.NOFOLLOW_LINKS);
        return wrapped ? children.get(0) : folder;
    }

    private static PortException bad(Path archive, Exception cause) {
        return new PortException(ErrorKind.BAD_ARCHIVE, "could not unpack " + archive, cause)
                .evidence(Objects.requireNonNullElse(cause.getMessage(), "it is damaged or cut short"));
    }

    private static void untar(InputStream packed, UnpackFolder destination, boolean rooted) throws IOException {
        try (TarHeaderLimit in = new TarHeaderLimit(decompressed(packed));
                TarArchiveInputStream tar = new TarArchiveInputStream(in, StandardCharsets.UTF_8.name())) {
            for (TarArchiveEntry entry = in.nextEntry(tar); entry != null; entry = in.nextEntry(tar)) {
                String name = entry.getName();
                if (entry.isDirectory()) {
                    destination.folder(name);
                } else if (entry.isSymbolicLink()) {
                    destination.symbolicLink(name, entry.getLinkName(), rooted);
                } else if (entry.isLink()) {
                    destination.hardLink(name, entry.getLinkName());
                } else if (entry.isCharacterDevice() || entry.isBlockDevice() || entry.isFIFO()) {
                    throw new IOException(name + " is a device or a pipe");
                } else {
                    destination.file(name, tar, entry.getRealSize(), entry.getMode(), entry.getLastModifiedTime());
                }
            }
        }
    }

    private static void unpackDeb(InputStream in, String part, UnpackFolder destination) throws IOException {
        try (ArArchiveInputStream ar = new ArArchiveInputStream(in)) {
            for (ArArchiveEntry entry = ar.getNextEntry(); entry != null; entry = ar.getNextEntry()) {
                if (entry.getName().startsWith(part)) {
                    untar(CloseShieldInputStream.wrap(ar), destination, true);
                }
            }
        }
    }

    private static void unzip(Path archive, UnpackFolder destination) throws IOException {
        try (ZipFile zip = ZipFile.builder().setPath(archive).get()) {
            List<ZipArchiveEntry> entries = Collections.list(zip.getEntries());
            // A conda package is a zip of two tars and a note of its format.
            boolean conda = entries.size() == 3
                    && entries.stream()
                            .allMatch(entry -> entry.getName().matches("metadata[.]json|(pkg|info)-.*[.]tar[.]zst"));
            for (ZipArchiveEntry entry : entries) {
                try (InputStream content = zip.getInputStream(entry)) {
                    if (conda) {
                        if (entry.getName().endsWith(".zst")) {
                            untar(content, destination, false);
                        }
                    } else if (entry.isDirectory()) {
                        destination.folder(entry.getName());
                    } else if (entry.isUnixSymlink()) {
                        destination.symbolicLink(entry.getName(), content);
                    } else {
                        int mode = entry.getUnixMode() == 0 ? PLAIN_MODE : entry.getUnixMode();
                        destination.file(
                                entry.getName(), content, entry.getSize(), mode, FileTime.fromMillis(entry.getTime()));
                    }
                }
            }
        }
    }

    private static InputStream decompressed(InputStream packed) throws IOException {
        InputStream in = new BufferedInputStream(packed, 1 << 16);
        String magic = magic(in);
        if (magic.startsWith("1f8b")) {
            return new GZIPInputStream(in, 1 << 16);
        } else if (magic.startsWith("fd377a585a00")) {
            return new XZInputStream(in, XZ_MEMORY_KIB);
        } else if (magic.startsWith("425a68")) {
            return new BZip2CompressorInputStream(in, true);
        } else if (magic.startsWith("28b52ffd")) {
            return new ZstdCompressorInputStream(in);
        }
        return in;
    }

    private static String magic(InputStream in) throws IOException {
        in.mark(6);
        byte[] start = in.readNBytes(6);
        in.reset();
        return HexFormat.of().formatHex(start);
    }
}
