package dev.nativeports.probe;

import dev.nativeports.api.PortException;
import dev.nativeports.format.binary.Binaries;
import dev.nativeports.format.scan.HeaderMacros;
import dev.nativeports.process.Machine;
import dev.nativeports.store.Bucket;
import dev.nativeports.store.CacheKey;
import dev.nativeports.store.Store;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** Scans that read much of a file. For a large binary the result is cached until the file changes. */
final class FileScans {
    private static final Bucket BUCKET = new Bucket("scans", 1);
    private static final String ANSWER = "answer.txt";
    private static final long LARGE = 8 << 20;

    private final WatchedFiles disk;
    private final Store store;
    private final Map<String, List<String>> answers = new HashMap<>();
    private final Map<Path, Set<String>> symbols = new HashMap<>();
    private final Map<Path, HeaderMacros> headers = new HashMap<>();

    FileScans(WatchedFiles disk, Store store) {
        this.disk = disk;
        this.store = store;
    }

    List<String> strings(Path file, String marker) {
        return answer(file, "strings " + marker, () -> Binaries.strings(file, marker));
    }

    Optional<String> whyNotPositionIndependent(Path archive) {
        Supplier<List<String>> scan =
                () -> Binaries.whyNotPositionIndependent(archive).stream().toList();
        return answer(archive, "far relocations", scan).stream().findFirst();
    }

    HeaderMacros macros(Path header) {
        return headers.computeIfAbsent(
                WatchedFiles.real(disk.watch(header)), file -> new HeaderMacros(disk.text(header)));
    }

    boolean exports(Path file, String symbol) {
        return symbols.computeIfAbsent(file, Binaries::exportedSymbols).contains(symbol);
    }

    private List<String> answer(Path file, String question, Supplier<List<String>> scan) {
        Path real = WatchedFiles.real(disk.watch(file));
        return answers.computeIfAbsent(real + "\n" + question, asked -> {
            if (real.toFile().length() < LARGE) {
                return scan.get();
            }
            // One input, so that no other file's scan passes for an older form of this one and is explained to the
            // user.
            CacheKey key = CacheKey.of("scan").with("question", question + " " + real + " " + Machine.state(real));
            try {
                Path entry = store.obtain(BUCKET, key, stage -> Files.write(stage.resolve(ANSWER), scan.get()));
                return Files.readAllLines(entry.resolve(ANSWER));
            } catch (IOException | PortException e) {
                // A cache that is full or read-only costs time, not the answer.
                return scan.get();
            }
        });
    }
}
