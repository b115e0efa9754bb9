package dev.nativeports.platform;

import dev.nativeports.format.debian.Paragraph;
import dev.nativeports.format.json.Json;
import dev.nativeports.format.json.JsonPaths;
import dev.nativeports.format.json.JsonValue;
import dev.nativeports.format.purl.PackageUrl;
import dev.nativeports.format.spdx.CopyrightFile;
import dev.nativeports.format.spdx.LicenceKind;
import dev.nativeports.format.spdx.Licences;
import dev.nativeports.format.spdx.PackageLicence;
import dev.nativeports.process.Command;
import dev.nativeports.process.Commands;
import dev.nativeports.process.Machine;
import dev.nativeports.store.Trees;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Finds the package of a file in the records of pip, conda, dpkg or rpm. A fallback in the cache has such records too.
 * No look is watched: the records change only with the file, and the folders above it change all the time.
 */
public final class PackageRecords {
    private static final Pattern WHEEL = Pattern.compile("([^-]+)-([^-]+)[.]dist-info");
    private static final Pattern CONDA = Pattern.compile("(.+)-([^-]+)-([^-]+)[.]json");

    private final Machine machine;
    private final Commands commands;

    /** The package that brought a file. */
    public record Owner(String name, String version, PackageUrl url, PackageLicence licence) {}

    public PackageRecords(Machine machine, Commands commands) {
        this.machine = new Machine(machine.environment(), machine.systemPath("/"));
        this.commands = commands;
    }

    /** {@code file} is a real path. */
    public Optional<String> packageUrl(Path file) {
        return Optional.ofNullable(owners(List.of(file)).get(file))
                .map(owner -> owner.url().canonical());
    }

    /** By real path, the packages of those files that have one. */
    public Map<Path, Owner> owners(Collection<Path> files) {
        Map<Path, List<Path>> below = new HashMap<>();
        for (Path file : files) {
            for (Path folder = file.getParent(); folder != null; folder = folder.getParent()) {
                below.computeIfAbsent(folder, any -> new ArrayList<>()).add(file);
            }
        }
        Map<Path, Owner> owners = new HashMap<>();
        below.entrySet().stream()
                .sorted(Comparator.comparing(folder -> -folder.getKey().getNameCount()))
                .forEach(folder -> {
                    Map<String, Path> wanted = new HashMap<>();
                    folder.getValue().stream()
                            .filter(file -> !owners.containsKey(file))
                            .forEach(file -> wanted.put(Trees.relative(folder.getKey(), file), file));
                    if (!wanted.isEmpty()) {
                        addWheels(folder.getKey(), wanted, owners);
                        addConda(folder.getKey(), wanted, owners);
                        addDebian(folder.getKey(), wanted.values(), owners);
                    }
                });
        files.stream()
                .filter(file -> !owners.containsKey(file))
                .forEach(file -> rpm(file).ifPresent(owner -> owners.put(file, owner)));
        return owners;
    }

    /** A library's name without {@code lib} and its endings. */
    public static String stem(Path file) {
        return String.valueOf(file.getFileName()).replaceFirst("^(?:lib)?([^.]+).*", "$1");
    }

    private void addWheels(Path folder, Map<String, Path> wanted, Map<Path, Owner> owners) {
        for (Path child : machine.list(folder)) {
            Matcher name = WHEEL.matcher(String.valueOf(child.getFileName()));
            if (name.matches()) {
                String project = name.group(1).toLowerCase(Locale.ROOT).replace('_', '-');
                machine.text(child.resolve("RECORD"))
                        .lines()
                        .flatMap(line -> Stream.ofNullable(wanted.get(line.replaceFirst(",.*", ""))))
                        .forEach(file -> owners.putIfAbsent(
                                file,
                                new Owner(
                                        project,
                                        name.group(2),
                                        PackageUrl.of("pypi", "", project, name.group(2)),
                                        ofWheel(machine.text(child.resolve("METADATA"))))));
            }
        }
    }

    /** The field {@code License} may hold a whole text, so it comes last. */
    private static PackageLicence ofWheel(String metadata) {
        return Stream.of("License-Expression:", "Classifier: License ::(?:.*::)?", "License:")
                .map(field -> Pattern.compile("(?m)^" + field + " *(.+)")
                        .matcher(metadata)
                        .results()
                        .map(found -> found.group(1))
                        .collect(Collectors.joining(" AND ")))
                .filter(stated -> !stated.isBlank())
                .findFirst()
                .map(stated -> PackageLicence.of(
                        stated, name -> Licences.kindOfText(metadata).orElse(LicenceKind.NOT_FREE)))
                .orElse(PackageLicence.UNSTATED);
    }

    /** A record is named {@code name-version-build.json}, and lists the package's files. */
    private void addConda(Path folder, Map<String, Path> wanted, Map<Path, Owner> owners) {
        for (Path child : machine.list(folder.resolve("conda-meta"))) {
            Matcher name = CONDA.matcher(String.valueOf(child.getFileName()));
            String text = name.matches() ? machine.text(child) : "";
            if (wanted.keySet().stream().anyMatch(file -> text.contains('"' + file + '"'))) {
                JsonValue record = Json.tree(child);
                Path texts = folder.resolve("share/licenses")
                        .resolve(name.group(1) + "-" + name.group(2) + "-" + name.group(3));
                Owner owner = new Owner(
                        name.group(1),
                        name.group(2),
                        PackageUrl.of("conda", "", name.group(1), name.group(2)).with("build", name.group(3)),
                        PackageLicence.of(
                                JsonPaths.texts(record, "license").stream()
                                        .findFirst()
                                        .orElse(null),
                                unknown -> Licences.kindOfTexts(machine, texts)));
                JsonPaths.texts(record, "files.*").stream()
                        .flatMap(file -> Stream.ofNullable(wanted.get(file)))
                        .forEach(file -> owners.putIfAbsent(file, owner));
            }
        }
    }

    private void addDebian(Path root, Collection<Path> files, Map<Path, Owner> owners) {
        if (!Files.isDirectory(machine.watch(root.resolve("var/lib/dpkg")))) {
            return;
        }
        DpkgDatabase dpkg = new DpkgDatabase(new Machine(Map.of(), root));
        dpkg.owners(files).forEach((file, entry) -> {
            Paragraph fields = dpkg.fields(entry);
            PackageLicence licence = CopyrightFile.licenceOf(machine.text(dpkg.copyright(entry)), stem(file));
            if (fields.get("Section").matches("(non-free[^/]*|restricted|multiverse)(/.*)?")) {
                licence = licence.kind() == LicenceKind.NOT_FREE
                        ? licence
                        : new PackageLicence("in the section " + fields.get("Section"), false, LicenceKind.NOT_FREE);
            }
            PackageUrl url = distribution("deb", entry.name(), entry.version(), entry.architecture())
                    .with(
                            "upstream",
                            fields.packages("Source").stream().findFirst().orElse(entry.name()));
            owners.putIfAbsent(file, new Owner(entry.name(), entry.version(), url, licence));
        });
    }

    /** The versions, with their epochs, of the installed RPMs that have or provide these names. */
    public List<String> rpmVersions(List<String> names) {
        return askRpm("%{EPOCHNUM}:%{VERSION}-%{RELEASE}\\n", "--whatprovides", names).stream()
                .flatMap(result -> result.out().lines())
                .filter(line -> line.matches("[0-9]+:\\S+"))
                .toList();
    }

    private Optional<Commands.Result> askRpm(String format, String selector, List<String> arguments) {
        // On a system that rpm does not manage, asking it would create a database.
        if (Stream.of("/var/lib/rpm", "/usr/lib/sysimage/rpm")
                .map(machine::systemPath)
                .allMatch(database -> machine.list(database).isEmpty())) {
            return Optional.empty();
        }
        String root = machine.systemPath("/").toString();
        return machine.which("rpm")
                .map(rpm -> commands.run(
                        Command.of(rpm.toString(), "--root", root, "--query", "--queryformat", format, selector)
                                .and(arguments)));
    }

    private Optional<Owner> rpm(Path file) {
        Path root = machine.systemPath("/");
        if (!file.startsWith(root)) {
            return Optional.empty();
        }
        return askRpm(
                        "%{NAME} %{VERSION}-%{RELEASE} %{ARCH} %{EPOCHNUM} %{LICENSE}\\n",
                        "--file", List.of("/" + Trees.relative(root, file)))
                .filter(Commands.Result::ok)
                .flatMap(result -> result.out().lines().findFirst())
                .map(line -> line.split(" ", 5))
                .filter(words -> words.length == 5)
                .map(words -> new Owner(
                        words[0],
                        words[1],
                        distribution("rpm", words[0], words[1], words[2])
                                .with("epoch", words[3].equals("0") ? "" : words[3]),
                        PackageLicence.of(words[4], unknown -> LicenceKind.UNKNOWN)));
    }

    private PackageUrl distribution(String type, String name, String version, String architecture) {
        Distribution distribution = new Distribution(machine);
        return PackageUrl.of(type, distribution.id(), name, version)
                .with("arch", architecture)
                .with("distro", distribution.numberedName().orElse(""));
    }
}
