package dev.nativeports.derive.install;

import dev.nativeports.derive.input.DetectedLicence;
import dev.nativeports.format.debian.DebianNames;
import dev.nativeports.format.spdx.LicenceFiles;
import dev.nativeports.format.spdx.Licences;
import dev.nativeports.format.spdx.LicenseExpression;
import dev.nativeports.library.Library;
import dev.nativeports.platform.DpkgDatabase;
import dev.nativeports.process.Machine;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Finds the system packages and the licence of an installed library. */
public final class InstallProvenance {
    private static final int NOTICE_LENGTH = 6000;

    private final Machine machine;
    private final String port;
    private final Library library;
    private final DpkgDatabase dpkg;
    private final List<DpkgDatabase.Entry> packages = new ArrayList<>();

    public InstallProvenance(Machine machine, String port, Library library) {
        this.machine = machine;
        this.port = port;
        this.library = library;
        this.dpkg = new DpkgDatabase(machine);
        List<Path> files = new ArrayList<>(List.of(library.header()));
        library.libraries().forEach(file -> files.add(file.link()));
        for (Path file : files) {
            if (packages.stream().noneMatch(known -> dpkg.files(known).contains(file))) {
                dpkg.owner(file)
                        .filter(found -> !packages().contains(found.name()))
                        .ifPresent(packages::add);
            }
        }
    }

    /** The packages that installed it, that of the header first. */
    public List<String> packages() {
        return packages.stream().map(DpkgDatabase.Entry::name).toList();
    }

    /** The first package's version, without epoch and revision. */
    public Optional<String> packageVersion() {
        return packages.stream().findFirst().flatMap(found -> DebianNames.libraryVersion(found.version()));
    }

    /** The header's own notice comes first: a project's tools often have another licence than its library. */
    public Optional<DetectedLicence> licence(Map<String, String> pkgConfig) {
        String header = machine.text(library.header());
        List<Path> files =
                new ArrayList<>(packages.stream().limit(1).map(dpkg::copyright).toList());
        if (packages.isEmpty()) {
            notices(machine, library.prefix()).forEach(files::add);
            for (String shelf : List.of("share/licenses", "share/doc", "share")) {
                machine.list(library.prefix().resolve(shelf)).stream()
                        .filter(folder ->
                                FuzzyNames.bare(folder.toFile().getName()).startsWith(FuzzyNames.bare(port)))
                        .flatMap(folder -> notices(machine, folder))
                        .forEach(files::add);
            }
        }
        return Stream.of(
                        Licences.ofText(header.substring(0, Math.min(header.length(), NOTICE_LENGTH)))
                                .map(id ->
                                        new DetectedLicence(id, library.header().toString()))
                                .stream(),
                        Stream.ofNullable(pkgConfig.get("license"))
                                .map(id -> new DetectedLicence(id, "the pkg-config file")),
                        files.stream()
                                .flatMap(file -> Licences.ofCopyright(
                                        machine.text(file),
                                        library.header().toFile().getName())
                                        .map(id -> new DetectedLicence(id, file.toString()))
                                        .stream()))
                .flatMap(Function.identity())
                .filter(found -> LicenseExpression.isValid(found.expression()))
                .findFirst();
    }

    /** The licence of the texts in an archive's top folder. */
    public static Optional<DetectedLicence> licenceIn(Machine machine, Path folder) {
        return notices(machine, folder)
                .flatMap(file -> Licences.ofText(machine.text(file))
                        .filter(LicenseExpression::isValid)
                        .map(id -> new DetectedLicence(id, "the archive's " + file.getFileName()))
                        .stream())
                .findFirst();
    }

    private static Stream<Path> notices(Machine machine, Path folder) {
        // Beside COPYING.LESSER, COPYING is only the text that it builds on.
        return machine.list(folder).stream()
                .filter(file -> LicenceFiles.TERMS.has(file.toFile().getName()))
                .sorted(Comparator.comparing(file -> !file.toString().matches("(?i).*[.](lesser|lib)")));
    }
}
