package dev.nativeports.net;

import dev.nativeports.store.Store;
import dev.nativeports.store.Trees;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.compress.archivers.zip.UnixStat;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveOutputStream;

/** Packs a cache entry. A zip, because some servers and Maven's transports unpack what is named {@code .gz}. */
final class EntryZip {
    private static final int PROGRAM = 0b111_101_101;
    private static final int PLAIN = 0b110_100_100;

    private EntryZip() {}

    /** A link that would lead nowhere on another machine, if the entry has one. */
    static Optional<String> linkOutside(Path entry) throws IOException {
        for (Path file : Trees.files(entry)) {
            if (Files.isSymbolicLink(file)) {
                Path target = Files.readSymbolicLink(file);
                if (target.isAbsolute()
                        || !file.resolveSibling(target).normalize().startsWith(entry.normalize())) {
                    return Optional.of(Trees.relative(entry, file));
                }
            }
        }
        return Optional.empty();
    }

    /** The entry's record stays behind: it names this machine's paths. */
    static void pack(Path entry, Path zip) throws IOException {
        try (Stream<Path> paths = Files.walk(entry);
                ZipArchiveOutputStream out = new ZipArchiveOutputStream(zip)) {
            for (Path path : paths.sorted().toList()) {
                String name = path.equals(entry) ? "." : Trees.relative(entry, path);
                if (name.equals(Store.RECORD_FILE)) {
                    continue;
                }
                if (Files.isSymbolicLink(path)) {
                    begin(out, name, UnixStat.LINK_FLAG | PROGRAM);
                    out.write(Files.readSymbolicLink(path).toString().getBytes(StandardCharsets.UTF_8));
                } else if (Files.isDirectory(path)) {
                    begin(out, name + "/", UnixStat.DIR_FLAG | PROGRAM);
                } else {
                    begin(out, name, UnixStat.FILE_FLAG | (Files.isExecutable(path) ? PROGRAM : PLAIN));
                    Files.copy(path, out);
                }
                out.closeArchiveEntry();
            }
        }
    }

    private static void begin(ZipArchiveOutputStream out, String name, int mode) throws IOException {
        ZipArchiveEntry item = new ZipArchiveEntry(name);
        item.setUnixMode(mode);
        out.putArchiveEntry(item);
    }
}
