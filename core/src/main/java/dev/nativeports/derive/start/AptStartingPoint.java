package dev.nativeports.derive.start;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.Hint;
import dev.nativeports.api.PortException;
import dev.nativeports.derive.input.DerivationInput;
import dev.nativeports.derive.input.DetectedLicence;
import dev.nativeports.derive.input.LibraryOrigin;
import dev.nativeports.derive.input.Requester;
import dev.nativeports.derive.input.SourceEntries;
import dev.nativeports.format.debian.DebianNames;
import dev.nativeports.format.debian.Paragraph;
import dev.nativeports.format.scan.HeaderFiles;
import dev.nativeports.format.spdx.Licences;
import dev.nativeports.format.spdx.LicenseExpression;
import dev.nativeports.platform.DpkgDatabase;
import dev.nativeports.platform.Triplet;
import dev.nativeports.port.DerivedFrom;
import dev.nativeports.port.portfile.SourceKind;
import dev.nativeports.process.Machine;
import dev.nativeports.source.apt.AptEntry;
import dev.nativeports.source.apt.AptSource;
import dev.nativeports.source.apt.RootImage;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Derives from a Debian package. An installed package is used in place, and any other is unpacked into the cache.
 * So is one that comes with further packages, which the input names as its apt source. */
public final class AptStartingPoint implements StartingPoint {
    private static final Pattern LINKED = Pattern.compile(".*/lib[^/]*[.](so|a)");

    private final Machine machine;
    private final Triplet host;
    private final TrialInstaller installer;

    public AptStartingPoint(Machine machine, Triplet host, TrialInstaller installer) {
        this.machine = machine;
        this.host = host;
        this.installer = installer;
    }

    /** A package, and the records that know it. */
    private record Member(DpkgDatabase records, DpkgDatabase.Entry entry) {
        Paragraph fields() {
            return records.fields(entry);
        }

        String source() {
            return fields().packages("Source").stream().findFirst().orElse(entry.name());
        }

        /** Those that may have its headers or libraries. What is built from the same source comes first, whatever its name. */
        Stream<Member> dependencies(Function<String, Optional<Member>> known) {
            List<String> development = records.developmentDependencies(entry);
            return fields().packages("Depends").stream()
                    .flatMap(name -> known
                            .apply(name)
                            .filter(other -> development.contains(name)
                                    || (other.source().equals(source()) && other.hasHeaders()))
                            .stream())
                    .sorted(Comparator.comparing(other -> !other.source().equals(source())));
        }

        boolean hasHeaders() {
            return records.files(entry).stream()
                    .anyMatch(file ->
                            HeaderFiles.isHeader(file) && file.toString().contains("/include/"));
        }

        boolean hasLibraries() {
            return records.files(entry).stream()
                    .anyMatch(file -> LINKED.matcher(file.toString()).matches());
        }
    }

    @Override
    public String kind() {
        return DerivedFrom.Kind.APT.id();
    }

    @Override
    public Optional<SourceKind> downloadsFrom(String name, DerivationInput asked) {
        return asked.origin().aptPackages().isEmpty()
                        && lookup(null, asked.triplet()).apply(name).isPresent()
                ? Optional.empty()
                : Optional.of(AptSource.KIND);
    }

    @Override
    public DerivationInput prepare(String name, DerivationInput asked) {
        Triplet target = asked.triplet();
        if (!target.isLinux() || target.isMusl()) {
            throw new PortException(ErrorKind.UNSUPPORTED, "Debian's packages do not serve " + target);
        }
        Function<String, Optional<Member>> installed = lookup(null, target);
        List<String> requested = withFurther(List.of(name), asked);
        Path prefix = downloadsFrom(name, asked).isEmpty() ? null : unpack(requested, asked);
        List<String> names =
                contributors(requested, lookup(prefix, target), asked.explicit().requester());
        List<String> all = withFurther(names, asked);
        if (asked.origin().aptPackages().isEmpty()
                && names.stream().allMatch(each -> installed.apply(each).isPresent())) {
            prefix = null;
        } else if (prefix == null || !all.equals(requested)) {
            prefix = unpack(all, asked);
        }
        Function<String, Optional<Member>> known = lookup(prefix, target);
        List<Member> members =
                names.stream().flatMap(each -> known.apply(each).stream()).toList();
        Member first = members.get(0);
        Path copyright = first.records().copyright(first.entry());
        return asked.with(new LibraryOrigin(
                prefix,
                members.stream()
                        .flatMap(member -> member.records().files(member.entry()).stream())
                        .toList(),
                sources(all),
                DebianNames.libraryVersion(first.entry().version()).orElse(null),
                Licences.ofCopyright(machine.text(copyright), "")
                        .filter(LicenseExpression::isValid)
                        .map(expression -> new DetectedLicence(expression, copyright.toString()))
                        .orElse(null),
                first.fields().get("Description").lines().findFirst().orElse(null)));
    }

    @Override
    public DerivationInput preview(String name, DerivationInput asked) {
        return asked.with(LibraryOrigin.by(sources(withFurther(List.of(name), asked))));
    }

    private static List<String> withFurther(List<String> names, DerivationInput asked) {
        return Stream.concat(names.stream(), asked.origin().aptPackages().stream())
                .distinct()
                .toList();
    }

    @Override
    public PortException explain(String name, PortException failure, DerivationInput input) {
        return failure.position().isPresent() && input.explicit().requester() == Requester.REQUEST
                ? failure.hint(
                        "if the missing header is in another package, which apt-file can find: ",
                        Hint.field("packages", "PACKAGE"))
                : failure;
    }

    private static SourceEntries sources(List<String> names) {
        return SourceEntries.of(AptSource.KIND, AptEntry.of(names, false));
    }

    private Path unpack(List<String> names, DerivationInput asked) {
        return installer
                .install(asked, AptSource.KIND, AptEntry.of(names, false))
                .prefix();
    }

    /** Finds a package among those unpacked into a prefix, or else the machine's. */
    private Function<String, Optional<Member>> lookup(@Nullable Path prefix, Triplet target) {
        List<DpkgDatabase> all = new ArrayList<>(
                Stream.ofNullable(prefix).map(RootImage::records).toList());
        if (target.runsOn(host)) {
            all.add(new DpkgDatabase(machine));
        }
        String architecture = DebianNames.architecture(target.architecture());
        return name -> all.stream()
                .flatMap(records ->
                        records.providing(name, architecture).map(entry -> new Member(records, entry)).stream())
                .findFirst();
    }

    /** The first package and all below it, the nearest first, and then likewise each further one. */
    private static List<Member> withDependencies(List<String> requested, Function<String, Optional<Member>> known) {
        List<Member> queue = new ArrayList<>();
        Set<DpkgDatabase.Entry> seen = new HashSet<>();
        for (String name : requested) {
            int next = queue.size();
            known.apply(name).filter(member -> seen.add(member.entry())).ifPresent(queue::add);
            for (; next < queue.size(); next++) {
                queue.get(next)
                        .dependencies(known)
                        .filter(member -> seen.add(member.entry()))
                        .forEach(queue::add);
            }
        }
        return queue;
    }

    /** The packages with the headers and the libraries. One that is a former name, or half of a pair, leaves them to others. */
    private static List<String> contributors(
            List<String> requested, Function<String, Optional<Member>> known, Requester requester) {
        String name = requested.get(0);
        List<Member> queue = withDependencies(requested, known);
        List<Member> found = new ArrayList<>();
        boolean headers = false;
        boolean libraries = false;
        for (int i = 0; i < queue.size() && !(headers && libraries); i++) {
            Member next = queue.get(i);
            // Headers that stand alone may well use another project's library.
            boolean related = !headers || next.source().equals(found.get(0).source());
            if ((!headers && next.hasHeaders()) || (!libraries && related && next.hasLibraries())) {
                found.add(next);
                headers |= next.hasHeaders();
                libraries |= next.hasLibraries();
            }
        }
        if (!headers) {
            throw noHeaders(name, queue, requester);
        }
        return found.stream().map(member -> member.entry().name()).toList();
    }

    private static PortException noHeaders(String name, List<Member> searched, Requester requester) {
        PortException failure = new PortException(ErrorKind.NOT_FOUND, "the package " + name + " has no headers")
                .evidence("looked in "
                        + searched.stream().map(member -> member.entry().name()).collect(Collectors.joining(", ")));
        if (!name.endsWith("-dev")) {
            return failure.hint("name the library's development package, which may be "
                    + DebianNames.likelyDevelopmentPackage(name));
        }
        return requester == Requester.REQUEST
                ? failure.hint(
                        "add the package that has them, which apt-file can find: ", Hint.field("packages", "PACKAGE"))
                : failure.hint("name the package that has them, which apt-file can find");
    }
}
