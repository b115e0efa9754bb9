package dev.nativeports.select;

import dev.nativeports.library.ChosenLibrary;
import dev.nativeports.library.LibraryNeed;
import dev.nativeports.port.portfile.SourceKind;
import dev.nativeports.probe.Mismatch;
import dev.nativeports.probe.ProbeResult;
import dev.nativeports.select.LibraryCopy.Rejected;
import dev.nativeports.source.InstallObstacle;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The copies of one port's library that were looked at, in order of preference.
 *
 * @param dependencies by name, what they had to go with
 * @param chosen where the best is, or comes from
 */
public record Shortlist(
        LibraryNeed need,
        Map<String, ChosenLibrary> dependencies,
        ProbeResult survey,
        List<LibraryCopy> copies,
        @Nullable CopyLocation chosen) {

    /** The first that is not rejected. */
    public Optional<LibraryCopy> best() {
        return copies.stream().filter(copy -> !(copy instanceof Rejected)).findFirst();
    }

    /** Those before the best. */
    public List<Rejected> passedOver() {
        return copies.stream()
                .takeWhile(Rejected.class::isInstance)
                .map(Rejected.class::cast)
                .toList();
    }

    /** The dependencies with another copy of which some rejected copy might do. */
    List<String> objectedTo() {
        return passedOver().stream()
                .flatMap(copy -> copy.reason() instanceof Mismatch.WithDependency clash
                        ? Stream.of(clash.dependency())
                        : Stream.empty())
                .distinct()
                .toList();
    }

    /** The want of a client, if nothing else speaks against a copy before the best, and no earlier one was tried in vain. */
    public Optional<InstallObstacle.NoClient> missingClient() {
        return passedOver().stream()
                .map(Rejected::reason)
                .takeWhile(reason -> !(reason instanceof InstallFailure))
                .flatMap(reason ->
                        reason instanceof InstallObstacle.NoClient client ? Stream.of(client) : Stream.empty())
                .filter(client ->
                        NotThePinnedCopy.of(need.pin(), client.source(), null).isEmpty())
                .findFirst();
    }

    /** Says that there is no best, and begins with a missing client. */
    String lack() {
        return missingClient()
                        .map(client -> client.headline() + " to download "
                                + (client.compiler() == null ? "" : client.compiler() + ", which compiles "))
                        .orElse("no usable ")
                + need.label();
    }

    /** Whether a copy suits the request and the dependencies, as far as is known, and only getting it failed. */
    boolean hasUnobtainableFit() {
        return passedOver().stream()
                .map(Rejected::reason)
                .anyMatch(reason -> reason instanceof InstallObstacle.NoClient
                        || reason instanceof InstallObstacle.Offline
                        || reason instanceof InstallObstacle.LicenceNotAccepted
                        || reason instanceof InstallObstacle.NoBuildTools
                        || reason instanceof InstallFailure);
    }

    /** Whether a root or a variable fixes the location, so that nothing may stand in for it. */
    public boolean isExplicit() {
        return survey.explicit() != null;
    }

    /** Whether the machine was searched and has no trace of the library. */
    boolean systemHasNone() {
        return survey.candidates().isEmpty() && !isExplicit() && need.sources().contains(SourceKind.SYSTEM);
    }
}
