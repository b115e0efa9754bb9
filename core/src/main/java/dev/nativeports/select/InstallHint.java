package dev.nativeports.select;

import dev.nativeports.platform.Distribution;
import dev.nativeports.platform.Triplet;
import dev.nativeports.port.portfile.Portfile;
import dev.nativeports.process.Machine;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The command that installs a port's development package on this machine. */
final class InstallHint {
    private static final Map<String, String> MANAGERS = Map.of(
            "debian",
            "apt",
            "ubuntu",
            "apt",
            "fedora",
            "dnf",
            "rhel",
            "dnf",
            "centos",
            "dnf",
            "suse",
            "zypper",
            "opensuse",
            "zypper",
            "arch",
            "pacman",
            "alpine",
            "apk");
    private static final Map<String, String> COMMANDS = Map.of(
            "apt",
            "sudo apt-get install ",
            "dnf",
            "sudo dnf install ",
            "zypper",
            "sudo zypper install ",
            "pacman",
            "sudo pacman -S ",
            "apk",
            "sudo apk add ",
            "brew",
            "brew install ");

    private InstallHint() {}

    static Optional<String> command(Portfile portfile, Machine machine, Triplet host) {
        return (host.isMac() ? Optional.of("brew") : manager(machine))
                .filter(portfile.packages()::containsKey)
                .map(manager -> COMMANDS.get(manager) + portfile.packages().get(manager));
    }

    private static Optional<String> manager(Machine machine) {
        return new Distribution(machine)
                .families().stream()
                        .flatMap(id -> Stream.ofNullable(MANAGERS.get(id)))
                        .findFirst();
    }
}
