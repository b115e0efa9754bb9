package dev.nativeports.select;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.Hint;
import dev.nativeports.api.PortException;
import dev.nativeports.diagnostic.Reason;
import dev.nativeports.library.LibraryNeed;
import dev.nativeports.platform.Triplet;
import dev.nativeports.port.VersionRules;
import dev.nativeports.port.portfile.SourceKind;
import dev.nativeports.probe.Mismatch;
import dev.nativeports.probe.ProbeResult;
import dev.nativeports.process.Machine;
import dev.nativeports.source.InstallObstacle;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Says why a required port has no library, and what would give it one. */
public final class MissingLibraryErrors {
    private final DistributionPackage distribution;
    private final List<SourceKind> sources;
    private final VersionRules rules;

    /**
     * @param sources all that there are
     */
    public MissingLibraryErrors(Machine machine, Triplet host, List<SourceKind> sources, VersionRules rules) {
        this.distribution = new DistributionPackage(machine, host);
        this.sources = sources;
        this.rules = rules;
    }

    /** {@code chain} is the way from the project to the port. */
    PortException of(Shortlist shortlist, List<String> chain) {
        LibraryNeed need = shortlist.need();
        ProbeResult survey = shortlist.survey();
        List<Reason> reasons = shortlist.passedOver().stream()
                .map(LibraryCopy.Rejected::reason)
                .toList();
        Optional<InstallObstacle.NoClient> client = shortlist.missingClient();
        ErrorKind kind = kind(reasons, client.isPresent());
        PortException failure = shortlist.isExplicit()
                ? new PortException(
                        ErrorKind.WRONG_LOCATION, survey.explicit() + " does not lead to a usable " + need.label())
                : new PortException(
                        kind,
                        (kind == ErrorKind.HASH_MISMATCH ? "no usable " + need.label() : shortlist.lack()) + " for "
                                + need.triplet());
        if (chain.size() > 2) {
            failure.evidence("needed by " + String.join(" → ", chain));
        }
        rules.explain(need.name(), failure);
        if (shortlist.systemHasNone()) {
            failure.evidence("system: not found");
        }
        shortlist.passedOver().forEach(copy -> failure.evidence(copy.text()));
        if (!survey.places().isEmpty()) {
            failure.evidence("places tried: "
                    + survey.places().stream().map(Path::toString).collect(Collectors.joining(", ")));
        }
        if (!survey.variables().isEmpty()) {
            failure.evidence("variables read: "
                    + survey.variables().stream()
                            .map(ProbeResult.Variable::toString)
                            .collect(Collectors.joining(", ")));
        }
        client.ifPresent(missing -> missing.hints().forEach(failure::hint));
        survey.hints().forEach(failure::hint);
        if (shortlist.isExplicit()) {
            return failure.hint("correct it, or remove it to let the search run");
        }
        reasons.stream()
                .flatMap(reason -> reason.hints().stream())
                .distinct()
                .filter(hint -> !failure.hints().contains(hint))
                .forEach(failure::hint);
        return withOtherWays(failure, shortlist);
    }

    /**
     * Damage comes first, so that a tampered download is never reported as anything milder. Then comes what the user must
     * decide, then a missing client, then the failure of the most preferred fallback that was tried, then the network that was not there.
     */
    static ErrorKind kind(List<Reason> reasons, boolean lacksClient) {
        List<ErrorKind> failures = reasons.stream()
                .flatMap(reason -> reason instanceof InstallFailure failed
                        ? Stream.of(failed.cause().kind())
                        : Stream.empty())
                .toList();
        if (failures.contains(ErrorKind.HASH_MISMATCH)) {
            return ErrorKind.HASH_MISMATCH;
        } else if (reasons.stream().anyMatch(InstallObstacle.LicenceNotAccepted.class::isInstance)) {
            return ErrorKind.LICENSE_NOT_ACCEPTED;
        } else if (lacksClient) {
            return ErrorKind.TOOL_MISSING;
        } else if (!failures.isEmpty()) {
            return failures.get(0);
        } else if (reasons.stream()
                        .anyMatch(why -> why instanceof Mismatch.NotLocked || why instanceof NotThePinnedCopy)
                && reasons.stream().noneMatch(InstallObstacle.Offline.class::isInstance)) {
            return ErrorKind.LOCK_DRIFT;
        }
        return reasons.stream().anyMatch(InstallObstacle.Offline.class::isInstance)
                ? ErrorKind.OFFLINE
                : ErrorKind.NOT_FOUND;
    }

    private PortException withOtherWays(PortException failure, Shortlist shortlist) {
        LibraryNeed need = shortlist.need();
        if (need.sources().contains(SourceKind.SYSTEM)
                && (need.pin() == null || need.pin().fallback() == null)) {
            distribution.hint(shortlist).ifPresent(failure::hint);
            failure.hint("name the prefix of a copy that you have: ", Hint.option("searchPaths", "PREFIX"));
        }
        if (!need.portfile().allowedSources().isEmpty()) {
            failure.evidence("the port's \"allowedSources\" has only "
                    + String.join(", ", need.portfile().allowedSources()));
        }
        return need.sources().size()
                        < sources.stream().filter(need.portfile()::allows).count()
                ? failure.hint("allow more sources than " + SourceKind.join(need.sources()))
                : failure;
    }
}
