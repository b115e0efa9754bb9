package dev.nativeports.format.archive;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveOutputStream;
import org.apache.commons.io.input.BoundedInputStream;

/**
 * A gzip file with the plainest header, which has the same compressed bytes and checksum as a zip file's entry.
 *
 * @param size that of the content, of which gzip keeps only 32 bits
 */
public record DeflatedFile(Path gzip, long size) {
    private static final int HEADER = 10;
    private static final int TRAILER = 8;

    public static DeflatedFile write(Path file, Path gzip) throws IOException {
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(gzip), 1 << 16)) {
            return new DeflatedFile(gzip, Files.copy(file, out));
        }
    }

    /** Writes the entry with this content. */
    void addTo(ZipArchiveOutputStream zip, ZipArchiveEntry entry) throws IOException {
        long end = Files.size(gzip) - TRAILER;
        try (RandomAccessFile file = new RandomAccessFile(gzip.toFile(), "r")) {
            file.seek(end);
            entry.setCrc(Integer.toUnsignedLong(Integer.reverseBytes(file.readInt())));
        }
        entry.setSize(size);
        entry.setCompressedSize(end - HEADER);
        try (InputStream in =
                BoundedInputStream.builder().setPath(gzip).setMaxCount(end).get()) {
            in.skipNBytes(HEADER);
            zip.addRawArchiveEntry(entry, in);
        }
    }
}
