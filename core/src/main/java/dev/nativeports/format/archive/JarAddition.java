package dev.nativeports.format.archive;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.function.Supplier;
import java.util.zip.ZipEntry;
import org.apache.commons.compress.archivers.zip.UnixStat;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveOutputStream;
import org.apache.commons.compress.archivers.zip.ZipFile;

/**
 * Files to put behind a jar's entries, which are not compressed again.
 *
 * @param files by their names in the jar
 * @param deflated for some of those names, the content as it is to be stored
 */
public record JarAddition(SortedMap<String, Path> files, Map<String, Supplier<DeflatedFile>> deflated) {
    /** The new entries get the time of the first one, so a reproducible jar stays so. */
    public void write(Path original, Path jar) throws IOException {
        try (ZipFile in = ZipFile.builder().setPath(original).get();
                ZipArchiveOutputStream out = new ZipArchiveOutputStream(jar)) {
            List<ZipArchiveEntry> entries = Collections.list(in.getEntriesInPhysicalOrder());
            Set<String> names = new HashSet<>();
            for (ZipArchiveEntry entry : entries) {
                names.add(entry.getName());
                out.addRawArchiveEntry(entry, in.getRawInputStream(entry));
            }
            long time = entries.get(0).getTime();
            for (String file : files.keySet()) {
                for (String name : FolderJar.newEntries(file, names)) {
                    add(name, time, out);
                }
            }
        }
    }

    private void add(String name, long time, ZipArchiveOutputStream out) throws IOException {
        Path file = files.get(name);
        Supplier<DeflatedFile> ready = deflated.get(name);
        ZipArchiveEntry entry = new ZipArchiveEntry(name);
        entry.setTime(time);
        entry.setMethod(file == null ? ZipEntry.STORED : ZipEntry.DEFLATED);
        entry.setUnixMode(
                file == null
                        ? UnixStat.DIR_FLAG | UnixStat.DEFAULT_DIR_PERM
                        : UnixStat.FILE_FLAG | UnixStat.DEFAULT_FILE_PERM);
        if (ready != null) {
            ready.get().addTo(out, entry);
            return;
        }
        // With no size, the header would make room for one of 64 bits.
        entry.setSize(file == null ? 0 : Files.size(file));
        out.putArchiveEntry(entry);
        if (file != null) {
            Files.copy(file, out);
        }
        out.closeArchiveEntry();
    }
}
