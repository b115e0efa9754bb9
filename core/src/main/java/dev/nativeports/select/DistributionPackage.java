package dev.nativeports.select;

import dev.nativeports.diagnostic.Reason;
import dev.nativeports.library.LibraryNeed;
import dev.nativeports.platform.Distribution;
import dev.nativeports.platform.DpkgDatabase;
import dev.nativeports.platform.Triplet;
import dev.nativeports.probe.InstallDefect;
import dev.nativeports.probe.Mismatch;
import dev.nativeports.process.Machine;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Suggests the distribution's package of a missing library, unless that is a copy which was just rejected. */
final class DistributionPackage {
    private static final List<String> USR = List.of("/usr");
    private static final Manager BREW =
            new Manager("brew", "brew install", List.of(), List.of("/opt/homebrew", "/usr/local"));
    private static final List<Manager> MANAGERS = List.of(
            new Manager("apt", "sudo apt-get install", List.of("debian", "ubuntu"), USR),
            new Manager("dnf", "sudo dnf install", List.of("fedora", "rhel", "centos"), USR),
            new Manager("zypper", "sudo zypper install", List.of("suse", "opensuse"), USR),
            new Manager("pacman", "sudo pacman -S", List.of("arch"), USR),
            new Manager("apk", "sudo apk add", List.of("alpine"), USR));

    private final Machine machine;
    private final Triplet host;

    DistributionPackage(Machine machine, Triplet host) {
        this.machine = machine;
        this.host = host;
    }

    /**
     * A package manager.
     *
     * @param key in a portfile's {@code packages}, and the name of the source that downloads through it, if one does
     * @param families the distributions that use it
     * @param prefixes where it installs
     */
    private record Manager(String key, String install, List<String> families, List<String> prefixes) {}

    Optional<String> hint(Shortlist shortlist) {
        LibraryNeed need = shortlist.need();
        String condition = need.range().hasCeiling()
                ? ", if it is " + need.label()
                : need.minimum() == null ? "" : ", if it is " + need.minimum() + " or newer";
        return manager()
                .filter(manager -> need.triplet().runsOn(host))
                .flatMap(manager -> Optional.ofNullable(
                                need.portfile().packages().get(manager.key()))
                        .filter(packages -> !wasRejected(manager, packages, shortlist))
                        .map(packages ->
                                "this distribution's package" + condition + ": " + manager.install() + " " + packages));
    }

    private Optional<Manager> manager() {
        return host.isMac()
                ? Optional.of(BREW)
                : new Distribution(machine)
                        .families().stream()
                                .flatMap(family -> MANAGERS.stream()
                                        .filter(manager -> manager.families().contains(family)))
                                .findFirst();
    }

    private boolean wasRejected(Manager manager, String packages, Shortlist shortlist) {
        return shortlist.passedOver().stream().anyMatch(copy -> {
            if (copy.place() instanceof CopyLocation.Fallback fallback) {
                return fallback.offer().source().id().equals(manager.key()) && copy.reason() instanceof Mismatch;
            }
            return copy.place() instanceof CopyLocation.OnMachine found
                    && manager.prefixes().stream().map(machine::systemPath).anyMatch(found.path()::equals)
                    && isUnfit(copy.reason(), packages, shortlist.need());
        });
    }

    /** A library with no headers shows the version that the package would have. */
    private boolean isUnfit(Reason reason, String packages, LibraryNeed need) {
        if (reason instanceof InstallDefect.NoHeader runtime) {
            return runtime.version() != null
                    && Mismatch.ofVersion(need, runtime.version()).isPresent();
        }
        return reason instanceof Mismatch && mayBeInstalled(packages);
    }

    /** Where there are records, they tell whether the copy came from another package, such as an older series'. */
    private boolean mayBeInstalled(String packages) {
        DpkgDatabase dpkg = new DpkgDatabase(machine);
        return !dpkg.exists()
                || dpkg.installed().stream()
                        .map(DpkgDatabase.Entry::name)
                        .toList()
                        .containsAll(Stream.of(packages.split(" ", -1)).toList());
    }
}
