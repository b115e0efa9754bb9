package dev.nativeports.derive;

import dev.nativeports.diagnostic.ErrorKind;
import dev.nativeports.diagnostic.Nearest;
import dev.nativeports.diagnostic.PortException;
import dev.nativeports.library.ChosenLibrary;
import dev.nativeports.library.Library;
import dev.nativeports.probe.Candidate;
import dev.nativeports.probe.Prober;
import dev.nativeports.probe.Survey;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;

/** Has the probe find the install by a draft, as every later build will. */
record DraftProbe(Prober prober, DraftPortfile draft, InstallParts parts, Clues clues) {
    private static final int MOST_MARKERS = 4;

    /** The install, marked by the first of the headers that the probe accepts. */
    Library find(List<String> headers, List<String> known) {
        List<String> own = headers.stream()
                .filter(name -> !Prerequisites.isStandard(name))
                .sorted(Comparator.comparing(this::isAmbiguous))
                .limit(MOST_MARKERS)
                .toList();
        List<String> markers = own.isEmpty() ? headers.subList(0, 1) : own;
        PortException failure = new PortException(
                ErrorKind.NOT_FOUND,
                "found no usable install of " + draft.name() + " with the header " + markers.get(0));
        for (String header : markers) {
            List<Candidate> candidates = survey(header).candidates();
            Optional<Library> found = candidates.stream()
                    .flatMap(candidate -> candidate.usable().stream())
                    .findFirst();
            if (found.isPresent()) {
                draft.probe(
                        "eitherLinkage",
                        found.get().linkage() != draft.triplet().linkage());
                return found.get();
            } else if (header.equals(markers.get(0))) {
                candidates.forEach(candidate -> failure.evidence(candidate.path() + ": "
                        + Objects.requireNonNull(candidate.rejection()).text()));
            }
        }
        Nearest.to(markers.get(0), known)
                .filter(near -> !known.contains(markers.get(0)))
                .ifPresent(near -> failure.hint("did you mean " + near + "?"));
        throw advise(failure);
    }

    PortException advise(PortException failure) {
        failure.evidence("looked in " + parts.includeDirs());
        if (clues.given().asker() == Asker.POM) {
            return failure.hint("name its headers with " + Asker.POM.setting("headers", "FIRST,SECOND"));
        }
        return failure.hint(
                        "name its parts with -Dnativeports.pkgConfig, -Dnativeports.headers and -Dnativeports.libraries")
                .hint("name its place with -Dnativeports.prefix=FOLDER, or its source with -Dnativeports.archive=FILE");
    }

    /** Whether the usual folders have another library's header of that name, which the probe would find first. */
    private boolean isAmbiguous(String header) {
        return HeaderGraph.locate(header, parts.files().includeDirs())
                .map(HeaderGraph::real)
                .filter(file -> !parts.graph().file(header).equals(Optional.of(file)))
                .isPresent();
    }

    private Survey survey(String header) {
        draft.probe("header", header);
        draft.probe("includeDirs", parts.unstatedDirs(header));
        draft.probe("eitherLinkage", true);
        Map<String, ChosenLibrary> choices = new TreeMap<>();
        clues.dependencies().forEach(port -> choices.put(port.name(), ChosenLibrary.of(port)));
        return prober.survey(draft.need(clues.delivery().root()), choices);
    }
}
