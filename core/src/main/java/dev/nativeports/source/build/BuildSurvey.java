package dev.nativeports.source.build;

import dev.nativeports.source.build.LibrarySources.Compiled;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * How a finished build's sources saw the headers in a prefix, which is the build's own or a dependency's.
 *
 * @param sources each as if its command line had the macros that it sets for those headers
 * @param idle the macros that only sources set, and that change no layout and no number
 */
record BuildSurvey(
        BuildJob job,
        InstalledHeaders headers,
        SourceReadings readings,
        HeaderTrial trial,
        List<Compiled> sources,
        Set<String> idle) {
    static BuildSurvey of(BuildJob job, List<Compiled> compiled, Path prefix) throws IOException {
        InstalledHeaders headers = new InstalledHeaders(job, prefix);
        SourceReadings readings = new SourceReadings(job, headers);
        HeaderTrial trial = new HeaderTrial(job, headers, compiled);
        SourceMacros.Found found = new SourceMacros(job, headers).in(compiled, readings, trial);
        return new BuildSurvey(job, headers, readings, trial, found.sources(), found.idle());
    }

    /** See {@link SourceReadings#concerned}. */
    List<Compiled> concerned(List<Path> users, Function<Compiled, ?> setting) {
        return readings.concerned(sources, users, setting);
    }

    /** Whether a source would have other layouts or signatures if its macro had another definition, or none. */
    boolean changesLayout(Compiled source, String macro, Optional<String> instead) {
        return trial.of(source, macro, instead) == HeaderTrial.Effect.LAYOUT;
    }
}
