package dev.nativeports.derive.start;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.FilePosition;
import dev.nativeports.api.Hint;
import dev.nativeports.api.Message;
import dev.nativeports.api.PortException;
import dev.nativeports.derive.input.DerivationInput;
import dev.nativeports.derive.input.DetectedLicence;
import dev.nativeports.derive.input.LibraryOrigin;
import dev.nativeports.derive.input.Requester;
import dev.nativeports.derive.input.SourceEntries;
import dev.nativeports.format.json.JsonValue;
import dev.nativeports.format.scan.HeaderFiles;
import dev.nativeports.format.scan.Include;
import dev.nativeports.format.spdx.Licences;
import dev.nativeports.format.spdx.LicenseExpression;
import dev.nativeports.format.spdx.PackageLicence;
import dev.nativeports.format.version.VersionRange;
import dev.nativeports.library.Installation;
import dev.nativeports.lock.LockPlatform;
import dev.nativeports.platform.Triplet;
import dev.nativeports.port.DerivedFrom;
import dev.nativeports.port.portfile.SourceKind;
import dev.nativeports.process.Machine;
import dev.nativeports.source.conda.CondaEntry;
import dev.nativeports.source.conda.CondaPackage;
import dev.nativeports.source.conda.CondaQuery;
import dev.nativeports.source.conda.CondaRecord;
import dev.nativeports.source.conda.CondaSource;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Derives from a conda-forge package, which it installs into the cache with its dependencies. */
public final class CondaStartingPoint implements StartingPoint {

    private static final Pattern LIBRARY = Pattern.compile(".+[.](so|dylib|a|lib)");

    private final CondaPins pins;
    private final TrialInstaller installer;
    private final Machine machine;

    public CondaStartingPoint(CondaPins pins, TrialInstaller installer, Machine machine) {
        this.pins = pins;
        this.installer = installer;
        this.machine = machine;
    }

    @Override
    public String kind() {
        return DerivedFrom.Kind.CONDA.id();
    }

    @Override
    public Optional<SourceKind> downloadsFrom(String subject, DerivationInput asked) {
        return Optional.of(CondaSource.KIND);
    }

    /** Unless the input has pins, the port is to be written down, and gets an entry for each usual platform. */
    @Override
    public DerivationInput prepare(String name, DerivationInput asked) {
        SourceEntries pinned = asked.origin().sources();
        SourceEntries sources = pinned == null ? everywhere(name, asked.triplet()) : pinned;
        CondaEntry entry = CondaPins.entryFor(asked.triplet(), sources.ofType(CondaEntry.class))
                .orElseThrow();
        Installation installed = installer.install(asked, CondaSource.KIND, entry);
        CondaRecord first = CondaRecord.ofFirstPackage(installed.prefix(), asked.triplet());
        Path texts = CondaRecord.top(installed.prefix(), asked.triplet())
                .resolve("share/licenses")
                .resolve(entry.packages().get(0).spec().replace('=', '-'));
        DetectedLicence licence = Optional.ofNullable(first.license())
                .filter(LicenseExpression::isValid)
                .map(expression -> new DetectedLicence(
                        expression,
                        "the conda package",
                        PackageLicence.of(expression, own -> Licences.kindOfTexts(machine, texts))
                                .kind()))
                .orElse(null);
        return asked.with(new LibraryOrigin(
                installed.prefix(),
                ownFiles(name, entry, installed.prefix(), asked.triplet()),
                sources,
                CondaPackage.versionIn(entry.packages().get(0).spec()).orElseThrow(),
                licence,
                first.summary()));
    }

    /**
     * conda-forge splits one release into packages of one version. If the one that was named lacks headers or a library,
     * those of its dependencies that have its version count as its own.
     */
    private static List<Path> ownFiles(String name, CondaEntry entry, Path prefix, Triplet target) {
        List<Path> own = new ArrayList<>(CondaRecord.filesOf(entry.packages().get(0), prefix, target));
        if (own.stream().noneMatch(HeaderFiles::isHeader)
                || own.stream()
                        .noneMatch(
                                file -> LIBRARY.matcher(file.toFile().getName()).matches())) {
            entry.packages().stream()
                    .skip(1)
                    .filter(other -> CondaPackage.versionIn(other.spec()).equals(Optional.of(CondaPins.version(entry))))
                    .forEach(other -> own.addAll(CondaRecord.filesOf(other, prefix, target)));
        }
        if (own.isEmpty()) {
            throw new PortException(ErrorKind.NOT_FOUND, "the package " + name + " has no headers")
                    .evidence("it has no files, and only depends on other packages")
                    .hint("name the package that has the library's headers");
        }
        return own;
    }

    @Override
    public boolean learnsFrom(String name, List<FilePosition> failedIncludes, DerivationInput input) {
        return failedIncludes.stream()
                .flatMap(position -> missingPackage(position, input).stream())
                .anyMatch(found -> pins.alsoInstall(name, found));
    }

    @Override
    public PortException explain(String name, PortException failure, DerivationInput input) {
        if (failure.kind() == ErrorKind.NOT_FOUND
                && input.origin().ownFiles().stream().noneMatch(HeaderFiles::isHeader)) {
            PortException refusal = reworded(failure, "the package " + name + " has no headers");
            return packages(input).stream()
                    .findFirst()
                    .flatMap(library -> developmentPackage(library, input.triplet()))
                    .map(found -> refusal.hint("ask for ", DerivedFrom.Kind.CONDA.request(found)))
                    .orElseGet(() -> refusal.hint("name the package that has them"));
        }
        return failure.position()
                .flatMap(position -> missingPackage(position, input))
                .map(found -> input.explicit().requester() == Requester.REQUEST
                        ? reworded(failure, failure.summary())
                                .hint(
                                        "the missing header is probably in the package " + found + ": add ",
                                        Hint.field("packages", found),
                                        " to the request's long form")
                        : failure.hint("the missing header is probably in the package " + found))
                .orElseGet(() -> failure.position().isPresent()
                                && input.explicit().requester() == Requester.REQUEST
                        ? reworded(failure, failure.summary())
                                .hint("add the package that has the missing header with ", Hint.field("packages"))
                        : failure);
    }

    /**
     * Where an include failed: the development package of the dependency that the header is named after, or else of the one
     * that includes it.
     */
    private Optional<String> missingPackage(FilePosition position, DerivationInput input) {
        Path prefix = input.origin().root();
        if (prefix == null) {
            return Optional.empty();
        }
        Path includer = Path.of(position.file()).normalize();
        List<CondaPackage> installed = packages(input);
        return machine.text(includer)
                .lines()
                .skip(Math.max(0, position.line() - 1))
                .limit(1)
                .flatMap(Include::in)
                .flatMap(missing -> Stream.concat(
                        installed.stream().filter(one -> stem(one.spec()).equals(stem(missing.name()))),
                        installed.stream()
                                .filter(one -> CondaRecord.filesOf(one, prefix, input.triplet())
                                        .contains(includer))))
                .flatMap(library -> developmentPackage(library, input.triplet()).stream())
                .filter(found -> installed.stream()
                        .noneMatch(one -> CondaQuery.nameIn(one.spec()).equals(found)))
                .findFirst();
    }

    /** What {@code libxml2=2.15} and {@code libxml/tree.h} have in common. */
    private static String stem(String name) {
        return name.toLowerCase(Locale.ROOT).replaceFirst("^lib", "").replaceFirst("[0-9]*[=/.].*", "");
    }

    private static List<CondaPackage> packages(DerivationInput input) {
        return CondaPins.entryFor(input.triplet(), input.origin().entries(CondaEntry.class))
                .map(CondaEntry::packages)
                .orElse(List.of());
    }

    private static PortException reworded(PortException failure, Object what) {
        return new PortException(failure.kind(), Message.of(what), failure).evidence(failure.details());
    }

    /** conda-forge calls it {@code libNAME-devel} or {@code NAME}, and gives it the library's version. */
    private Optional<String> developmentPackage(CondaPackage library, Triplet target) {
        String name = CondaQuery.nameIn(library.spec());
        String version = CondaPackage.versionIn(library.spec()).orElseThrow();
        return Stream.of(name + "-devel", name.replaceFirst("^lib", ""), name + "-dev")
                .filter(other -> !other.equals(name) && pins.exists(other, version, target))
                .findFirst();
    }

    @Override
    public DerivationInput preview(String name, DerivationInput asked) {
        String version = CondaPins.entryFor(asked.triplet(), asked.origin().entries(CondaEntry.class))
                .map(CondaPins::version)
                .orElseThrow();
        return asked.with(new LibraryOrigin(null, List.of(), asked.origin().sources(), version, null, null));
    }

    private SourceEntries everywhere(String name, Triplet target) {
        JsonValue own = pins.forBuild(CondaRequest.of(name, VersionRange.ANY), null, target)
                .json("the pins of " + name);
        List<Triplet> usual = LockPlatform.USUAL.stream().map(Triplet::parse).toList();
        return pins.forBuild(
                CondaRequest.of(name, VersionRange.ANY),
                pins.forLock(CondaRequest.of(name, VersionRange.ANY), own, usual)
                        .sources(),
                target);
    }
}
