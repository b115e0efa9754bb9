package dev.nativeports.source.build;

import dev.nativeports.format.scan.Preprocessed;
import dev.nativeports.source.build.LibrarySources.Compiled;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Asks the preprocessor what a build's sources have read. */
final class SourceReadings {
    private final BuildJob job;
    private final InstalledHeaders headers;
    private final Map<List<Path>, Set<Path>> fileNames = new ConcurrentHashMap<>();

    SourceReadings(BuildJob job, InstalledHeaders headers) {
        this.job = job;
        this.headers = headers;
    }

    /** The text of the build's own files and of the headers. Several threads may ask at once. */
    Preprocessed of(Compiled source) {
        Preprocessed read = job.preprocess(
                source.run(),
                source.source(),
                file -> file.startsWith(job.work()) || headers.all().contains(file));
        fileNames.put(key(source), names(read.files()));
        return read;
    }

    /** The sources that include one of the headers, or the file that it was copied from. */
    List<Compiled> including(List<Compiled> sources, List<Path> some) {
        Set<Path> wanted = names(some);
        return sources.stream()
                .filter(source -> !Collections.disjoint(names(headers.reachedBy(source)), wanted))
                .toList()
                .parallelStream()
                .filter(source -> {
                    Set<Path> read = Optional.ofNullable(fileNames.get(key(source)))
                            .orElseGet(() -> names(of(source).files()));
                    // A source that only another compiler can read is judged by its text.
                    return read.isEmpty() || !Collections.disjoint(read, wanted);
                })
                .toList();
    }

    /** All the sources if they agree on something. If they do not, only those count that include one of the headers. */
    List<Compiled> concerned(List<Compiled> sources, List<Path> some, Function<Compiled, ?> setting) {
        if (sources.stream().map(setting).distinct().count() <= 1) {
            return sources;
        }
        List<Compiled> including = including(sources, some);
        return including.isEmpty() ? sources : including;
    }

    private static List<Path> key(Compiled source) {
        return List.of(source.source(), source.output());
    }

    private static Set<Path> names(Collection<Path> files) {
        return files.stream().map(Path::getFileName).collect(Collectors.toSet());
    }
}
