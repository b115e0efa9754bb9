package dev.nativeports.store;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;

/** Says why an entry is not in the cache, by comparing its inputs with those of the nearest entry that is. */
final class MissExplainer {
    private static final int MOST_COMPARED = 40;
    private static final int MOST_SHOWN = 4;
    private static final int MOST_IN_A_NEAR_ONE = 10;
    private static final int LONGEST_VALUE = 160;

    private MissExplainer() {}

    /** Nothing when the bucket has no entry of this subject with an input in common and few that differ. */
    static Optional<String> explain(Path bucket, CacheKey key, Predicate<Path> usedByThisBuild) throws IOException {
        Map<Path, Long> siblings = new HashMap<>();
        for (Path entry : Trees.children(bucket)) {
            // What this build needs as well is another thing, and not an older form of this one.
            if (!usedByThisBuild.test(entry)
                    && CacheKey.subjectOf(String.valueOf(entry.getFileName())).equals(Optional.of(key.subject()))) {
                siblings.put(
                        entry, entry.resolve(EntryRecord.FILE_NAME).toFile().lastModified());
            }
        }
        Map<String, String> now = key.inputs();
        // Of equally near entries, the one used last is what the user changed.
        return siblings.entrySet().stream()
                .sorted(Map.Entry.<Path, Long>comparingByValue().reversed())
                .limit(MOST_COMPARED)
                .flatMap(sibling -> EntryRecord.read(sibling.getKey()).map(EntryRecord::inputs).stream())
                .filter(then -> !Collections.disjoint(then.entrySet(), now.entrySet()))
                .map(then -> differences(then, now))
                .filter(differences -> !differences.isEmpty() && differences.size() <= MOST_IN_A_NEAR_ONE)
                .min(Comparator.comparingInt(List::size))
                .map(all -> String.join("; ", all.subList(0, Math.min(all.size(), MOST_SHOWN)))
                        + (all.size() > MOST_SHOWN ? "; and " + (all.size() - MOST_SHOWN) + " more" : ""));
    }

    private static List<String> differences(Map<String, String> then, Map<String, String> now) {
        Set<String> names = new TreeSet<>(then.keySet());
        names.addAll(now.keySet());
        return names.stream()
                .filter(name -> !then.getOrDefault(name, "").equals(now.getOrDefault(name, "")))
                .map(name -> difference(name, then.getOrDefault(name, ""), now.getOrDefault(name, "")))
                .toList();
    }

    private static String difference(String name, String then, String now) {
        // An address may hold a password or a token.
        if (then.contains("://") || now.contains("://")) {
            return name + ": changed";
        }
        int same = Math.max(0, Arrays.mismatch(then.toCharArray(), now.toCharArray()));
        int from = same < LONGEST_VALUE - 20 ? 0 : same - 20;
        return name + ": " + shown(then, from) + " -> " + shown(now, from);
    }

    private static String shown(String value, int from) {
        if (value.isEmpty()) {
            return "(none)";
        } else if (value.matches("[0-9a-f]{32,}")) {
            return value.substring(0, 12);
        }
        int to = Math.min(value.length(), from + LONGEST_VALUE);
        return (from > 0 ? "..." : "")
                + value.substring(from, to).replace('\n', ' ')
                + (to < value.length() ? "..." : "");
    }
}
