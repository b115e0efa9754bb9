package dev.nativeports.net;

import dev.nativeports.platform.RuntimeNeed;
import dev.nativeports.store.ChecksummedTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * The small file that describes one build of an entry in the binary cache. It is uploaded after its archive.
 *
 * @param key the entry's portable hash
 * @param archive the archive's classifier, which no other upload has
 */
record CachedBuild(String key, String archive, String sha256, Set<RuntimeNeed> needs) {
    private static final String HEADER = "nativeports-binary\t1\n";
    private static final long MAX_BYTES = 1 << 20;
    /** A plain word of at most 200 characters, or nothing. */
    private static final Pattern WORD = Pattern.compile("(?!.{201})(\\w[\\w+-]*([.][\\w+-]+)*)?");

    /** Empty when the file is damaged. Every field is a plain word, since they end up in paths. */
    static Optional<CachedBuild> read(Path file) throws IOException {
        if (Files.size(file) > MAX_BYTES) {
            return Optional.empty();
        }
        return ChecksummedTable.parse(HEADER, Files.readAllBytes(file))
                .filter(rows -> !rows.isEmpty() && rows.stream().allMatch(CachedBuild::isRow))
                .map(CachedBuild::fromRows);
    }

    private static CachedBuild fromRows(List<List<String>> rows) {
        Set<RuntimeNeed> needs = new LinkedHashSet<>();
        rows.stream().skip(1).forEach(row -> needs.add(new RuntimeNeed(row.get(0), row.get(1), row.get(2))));
        List<String> head = rows.get(0);
        return new CachedBuild(head.get(0), head.get(1), head.get(2), needs);
    }

    private static boolean isRow(List<String> row) {
        return row.size() == 3 && row.stream().allMatch(WORD.asMatchPredicate());
    }

    Path write(Path file) throws IOException {
        List<List<String>> rows = new ArrayList<>();
        rows.add(List.of(key, archive, sha256));
        needs.forEach(need -> rows.add(List.of(need.architecture(), need.library(), need.version())));
        return Files.write(file, ChecksummedTable.format(HEADER, rows));
    }
}
