package dev.nativeports.select;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.Hint;
import dev.nativeports.api.PortException;
import dev.nativeports.diagnostic.Reason;
import dev.nativeports.library.LibraryNeed;
import dev.nativeports.platform.Distribution;
import dev.nativeports.platform.Triplet;
import dev.nativeports.port.VersionRules;
import dev.nativeports.port.portfile.SourceKind;
import dev.nativeports.probe.Mismatch;
import dev.nativeports.probe.ProbeResult;
import dev.nativeports.process.Machine;
import dev.nativeports.source.InstallObstacle;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Says why a required port has no library, and what would give it one. */
public final class MissingLibraryErrors {
    private static final Manager BREW = new Manager("brew", "brew install", List.of());
    private static final List<Manager> MANAGERS = List.of(
            new Manager("apt", "sudo apt-get install", List.of("debian", "ubuntu")),
            new Manager("dnf", "sudo dnf install", List.of("fedora", "rhel", "centos")),
            new Manager("zypper", "sudo zypper install", List.of("suse", "opensuse")),
            new Manager("pacman", "sudo pacman -S", List.of("arch")),
            new Manager("apk", "sudo apk add", List.of("alpine")));

    private final Machine machine;
    private final Triplet host;
    private final List<SourceKind> sources;
    private final VersionRules rules;

    /**
     * @param sources all that there are
     */
    public MissingLibraryErrors(Machine machine, Triplet host, List<SourceKind> sources, VersionRules rules) {
        this.machine = machine;
        this.host = host;
        this.sources = sources;
        this.rules = rules;
    }

    /** A package manager, by its key in a portfile's {@code packages}, with the distributions that use it. */
    private record Manager(String key, String install, List<String> families) {}

    /** {@code chain} is the way from the project to the port. */
    PortException of(Shortlist shortlist, List<String> chain) {
        LibraryNeed need = shortlist.need();
        ProbeResult survey = shortlist.survey();
        List<Reason> reasons = shortlist.passedOver().stream()
                .map(LibraryCopy.Rejected::reason)
                .toList();
        PortException failure = shortlist.isExplicit()
                ? new PortException(
                        ErrorKind.WRONG_LOCATION, survey.explicit() + " does not lead to a usable " + need.label())
                : new PortException(kind(reasons), "no usable " + need.label() + " for " + need.triplet());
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
        survey.hints().forEach(failure::hint);
        if (shortlist.isExplicit()) {
            return failure.hint("correct it, or remove it to let the search run");
        }
        reasons.stream().flatMap(reason -> reason.hints().stream()).distinct().forEach(failure::hint);
        return withOtherWays(failure, need);
    }

    /**
     * Damage comes first, so that a tampered download is never reported as anything milder. Then comes what the user must
     * decide, then the failure of the most preferred fallback that was tried, then the network that was not there.
     */
    static ErrorKind kind(List<Reason> reasons) {
        List<ErrorKind> failures = reasons.stream()
                .flatMap(reason -> reason instanceof InstallFailure failed
                        ? Stream.of(failed.cause().kind())
                        : Stream.empty())
                .toList();
        if (failures.contains(ErrorKind.HASH_MISMATCH)) {
            return ErrorKind.HASH_MISMATCH;
        } else if (reasons.stream().anyMatch(InstallObstacle.LicenceNotAccepted.class::isInstance)) {
            return ErrorKind.LICENSE_NOT_ACCEPTED;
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

    private PortException withOtherWays(PortException failure, LibraryNeed need) {
        if (need.sources().contains(SourceKind.SYSTEM)
                && (need.pin() == null || need.pin().fallback() == null)) {
            if (need.triplet().runsOn(host)) {
                installCommand(need.portfile().packages())
                        .ifPresent(command -> failure.hint("this distribution's package"
                                + (need.range().hasCeiling()
                                        ? ", if it is " + need.label()
                                        : need.minimum() == null ? "" : ", if it is " + need.minimum() + " or newer")
                                + ": "
                                + command));
            }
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

    /** The command that installs a port's development package on this machine. */
    private Optional<String> installCommand(Map<String, String> packages) {
        Stream<Manager> managers = host.isMac()
                ? Stream.of(BREW)
                : new Distribution(machine).families().stream().flatMap(MissingLibraryErrors::managersOf);
        return managers.findFirst()
                .filter(manager -> packages.containsKey(manager.key()))
                .map(manager -> manager.install() + " " + packages.get(manager.key()));
    }

    private static Stream<Manager> managersOf(String family) {
        return MANAGERS.stream().filter(manager -> manager.families().contains(family));
    }
}
