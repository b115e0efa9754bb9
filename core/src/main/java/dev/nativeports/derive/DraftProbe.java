package dev.nativeports.derive;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.Hint;
import dev.nativeports.api.Nearest;
import dev.nativeports.api.PortException;
import dev.nativeports.derive.draft.DraftPortfile;
import dev.nativeports.derive.input.DerivationInput;
import dev.nativeports.derive.input.Requester;
import dev.nativeports.derive.install.InstallParts;
import dev.nativeports.format.scan.HeaderFiles;
import dev.nativeports.format.scan.StandardHeaders;
import dev.nativeports.library.ChosenLibrary;
import dev.nativeports.library.Library;
import dev.nativeports.probe.Candidate;
import dev.nativeports.probe.InstallDefect;
import dev.nativeports.probe.ProbeResult;
import dev.nativeports.probe.Prober;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;

/** Probes for the library with the draft portfile, to confirm that later builds will find it. */
final class DraftProbe {
    private static final int MOST_MARKERS = 4;

    private final Prober prober;
    private final DraftPortfile draft;
    private final InstallParts parts;
    private final DerivationInput input;

    DraftProbe(Prober prober, DraftPortfile draft, InstallParts parts, DerivationInput input) {
        this.prober = prober;
        this.draft = draft;
        this.parts = parts;
        this.input = input;
    }

    /** The install, marked by the first of the headers that the probe accepts. */
    Library find(List<String> headers, List<String> known) {
        List<String> own = headers.stream()
                .filter(name -> !StandardHeaders.contains(name))
                .sorted(Comparator.comparing(this::isAmbiguous))
                .limit(MOST_MARKERS)
                .toList();
        List<String> markers = own.isEmpty() ? headers.subList(0, 1) : own;
        PortException failure = new PortException(
                ErrorKind.NOT_FOUND,
                "found no usable install of " + draft.name() + " with the header " + markers.get(0));
        boolean unloadable = false;
        for (String header : markers) {
            List<Candidate> candidates = survey(header).candidates();
            Optional<Library> found = candidates.stream()
                    .flatMap(candidate -> candidate.usable().stream())
                    .findFirst();
            if (found.isPresent()) {
                draft.setEitherLinkage(found.get().linkage() != draft.triplet().linkage());
                return found.get();
            } else if (header.equals(markers.get(0))) {
                candidates.forEach(candidate -> failure.evidence(candidate.path() + ": "
                        + Objects.requireNonNull(candidate.rejection()).text()));
                unloadable = candidates.stream()
                        .map(Candidate::rejection)
                        .anyMatch(why ->
                                why instanceof InstallDefect.UnmetSoname || why instanceof InstallDefect.UnmetSymbols);
            }
        }
        if (unloadable) {
            throw input.origin().sources() != null
                            && !input.origin().isOwnCode()
                            && input.explicit().requester() == Requester.REQUEST
                    ? failure.hint(
                            "add the package that has what it needs, or choose another version of that, with ",
                            Hint.field("packages"))
                    : failure.hint("install what it needs, or take another build of the library");
        }
        Nearest.to(markers.get(0), known)
                .filter(near -> !known.contains(markers.get(0)))
                .ifPresent(near -> failure.hint("did you mean " + near + "?"));
        throw advise(failure);
    }

    PortException advise(PortException failure) {
        failure.evidence("looked in " + parts.includeDirs());
        if (input.explicit().requester() == Requester.REQUEST) {
            return failure.hint("name its headers with ", Requester.REQUEST.setting("headers", "FIRST,SECOND"));
        }
        return failure.hint(
                        "name its parts with ",
                        Hint.option("pkgConfig"),
                        ", ",
                        Hint.option("headers"),
                        " and ",
                        Hint.option("libraries"))
                .hint(
                        "name its place with ",
                        Hint.option("prefix", "FOLDER"),
                        ", or its source with ",
                        Hint.option("archive", "FILE"));
    }

    /** Whether the usual folders have another library's header of that name, which the probe would find first. */
    private boolean isAmbiguous(String header) {
        return HeaderFiles.locate(header, parts.files().includeDirs())
                .map(HeaderFiles::real)
                .filter(file -> !parts.graph().file(header).equals(Optional.of(file)))
                .isPresent();
    }

    private ProbeResult survey(String header) {
        draft.setHeader(header);
        draft.setIncludeDirs(parts.implicitDirs(header));
        draft.setEitherLinkage(true);
        Map<String, ChosenLibrary> choices = new TreeMap<>();
        input.installed().forEach(port -> choices.put(port.name(), ChosenLibrary.of(port)));
        return prober.survey(draft.need(input.origin().root()), choices);
    }
}
