package dev.nativeports.packaging;

import dev.nativeports.format.purl.PackageUrl;
import dev.nativeports.platform.Distribution;
import dev.nativeports.platform.DpkgDatabase;
import dev.nativeports.process.Command;
import dev.nativeports.process.Commands;
import dev.nativeports.process.Machine;
import dev.nativeports.store.Trees;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the package URL of a file on this machine in the records of the package manager that installed it. */
public final class PackageRecords {
    private final Machine machine;
    private final Commands commands;
    private final DpkgDatabase dpkg;

    public PackageRecords(Machine machine, Commands commands) {
        this.machine = machine;
        this.commands = commands;
        this.dpkg = new DpkgDatabase(machine);
    }

    /** {@code file} is a real path. */
    public Optional<String> packageUrl(Path file) {
        for (Path folder = file.getParent(); folder != null; folder = folder.getParent()) {
            Path root = folder;
            String relative = Trees.relative(root, file);
            Optional<PackageUrl> found = wheel(root, relative).or(() -> conda(root, relative));
            if (found.isPresent()) {
                return found.map(PackageUrl::canonical);
            }
        }
        return dpkg.owner(file)
                .map(owner -> distribution("deb", owner.name(), owner.version(), owner.architecture())
                        .with(
                                "upstream",
                                dpkg.fields(owner).packages("Source").stream()
                                        .findFirst()
                                        .orElse(owner.name())))
                .or(() -> rpm(file))
                .map(PackageUrl::canonical);
    }

    private Optional<PackageUrl> wheel(Path folder, String relative) {
        Pattern record = Pattern.compile("([^-]+)-([^-]+)[.]dist-info");
        for (Path child : machine.list(folder)) {
            Matcher name = record.matcher(String.valueOf(child.getFileName()));
            if (name.matches()
                    && machine.text(child.resolve("RECORD"))
                            .lines()
                            .anyMatch(line -> line.startsWith(relative + ","))) {
                return Optional.of(PackageUrl.of(
                        "pypi", "", name.group(1).toLowerCase(Locale.ROOT).replace('_', '-'), name.group(2)));
            }
        }
        return Optional.empty();
    }

    /** A record is named {@code name-version-build.json}, and lists the package's files. */
    private Optional<PackageUrl> conda(Path folder, String relative) {
        Pattern record = Pattern.compile("(.+)-([^-]+)-([^-]+)[.]json");
        for (Path child : machine.list(folder.resolve("conda-meta"))) {
            Matcher name = record.matcher(String.valueOf(child.getFileName()));
            if (name.matches() && machine.text(child).contains('"' + relative + '"')) {
                return Optional.of(
                        PackageUrl.of("conda", "", name.group(1), name.group(2)).with("build", name.group(3)));
            }
        }
        return Optional.empty();
    }

    private Optional<PackageUrl> rpm(Path file) {
        Path root = machine.systemPath("/");
        // On a system that rpm does not manage, asking it would create a database.
        if (!file.startsWith(root)
                || Stream.of("/var/lib/rpm", "/usr/lib/sysimage/rpm")
                        .map(machine::systemPath)
                        .allMatch(database -> machine.list(database).isEmpty())) {
            return Optional.empty();
        }
        return machine.which("rpm")
                .map(rpm -> commands.run(Command.of(
                        rpm.toString(),
                        "--root",
                        root.toString(),
                        "--query",
                        "--queryformat",
                        "%{NAME} %{VERSION}-%{RELEASE} %{ARCH} %{EPOCHNUM}\\n",
                        "--file",
                        "/" + Trees.relative(root, file))))
                .filter(Commands.Result::ok)
                .flatMap(result -> result.out().lines().findFirst())
                .map(line -> line.split(" ", -1))
                .filter(words -> words.length == 4)
                .map(words -> distribution("rpm", words[0], words[1], words[2])
                        .with("epoch", words[3].equals("0") ? "" : words[3]));
    }

    private PackageUrl distribution(String type, String name, String version, String architecture) {
        Distribution distribution = new Distribution(machine);
        return PackageUrl.of(type, distribution.id(), name, version)
                .with("arch", architecture)
                .with("distro", distribution.numberedName().orElse(""));
    }
}
