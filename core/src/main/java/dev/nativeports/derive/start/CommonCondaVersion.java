package dev.nativeports.derive.start;

import dev.nativeports.format.version.LibraryVersions;
import dev.nativeports.source.conda.CondaEntry;
import dev.nativeports.source.conda.CondaQuery;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Solves one conda package for several platforms, at the newest version that all of them have. */
final class CommonCondaVersion {

    private final Function<CondaQuery, Optional<CondaEntry>> solver;

    /**
     * @param solver gives nothing where nothing fits
     */
    CommonCondaVersion(Function<CondaQuery, Optional<CondaEntry>> solver) {
        this.solver = solver;
    }

    /** An entry for each platform that has the package. With no common version, only the first one's newest. */
    List<CondaEntry> solve(List<CondaQuery> queries) {
        Map<CondaQuery, CondaEntry> newest = new LinkedHashMap<>();
        queries.forEach(query -> solver.apply(query).ifPresent(entry -> newest.put(query, entry)));
        return lowered(newest)
                .map(common -> List.copyOf(common.values()))
                .orElseGet(() -> newest.values().stream().limit(1).toList());
    }

    /** Holds every platform to the oldest of their versions, again and again, until they agree or one has none left. */
    private Optional<Map<CondaQuery, CondaEntry>> lowered(Map<CondaQuery, CondaEntry> newest) {
        Map<CondaQuery, CondaEntry> entries = new LinkedHashMap<>(newest);
        Set<String> tried = new HashSet<>();
        while (entries.values().stream().map(CondaPins::version).distinct().count() > 1) {
            // Of versions with the same numbers, such as 9e and 9f, only conda knows the order, so each is tried.
            Optional<String> ceiling = entries.values().stream()
                    .map(CondaPins::version)
                    .filter(version -> !tried.contains(version))
                    .min(LibraryVersions::compare);
            if (ceiling.isEmpty()) {
                return Optional.empty();
            }
            tried.add(ceiling.get());
            for (Map.Entry<CondaQuery, CondaEntry> platform : entries.entrySet()) {
                if (!CondaPins.version(platform.getValue()).equals(ceiling.get())) {
                    Optional<CondaEntry> older = solver.apply(platform.getKey().atMost(ceiling.get()));
                    if (older.isEmpty()) {
                        return Optional.empty();
                    }
                    platform.setValue(older.get());
                }
            }
        }
        return Optional.of(entries);
    }
}
