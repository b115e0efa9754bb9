package dev.nativeports.ship;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.Hint;
import dev.nativeports.api.Message;
import dev.nativeports.api.PortException;
import dev.nativeports.format.spdx.LicenceKind;
import dev.nativeports.format.spdx.PackageLicence;
import dev.nativeports.library.CarriedLibrary;
import dev.nativeports.library.InstalledPort;
import dev.nativeports.library.LibraryLicences;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Judges the libraries that go into a jar, a package or an exported prefix, each by the licence of its own package. */
public final class LicenceRule {

    private final LibraryLicences licences;
    private final List<String> bundle;

    /** {@code bundle} names the ports whose non-free libraries the user has chosen to ship. */
    public LicenceRule(LibraryLicences licences, List<String> bundle) {
        this.licences = licences;
        this.bundle = bundle;
    }

    /** The log lines and warnings for libraries that may be shipped. */
    public record Verdict(List<String> lines, List<String> warnings) {}

    /** The package and the licence of each file. {@code files} are by their names. */
    List<CarriedLibrary> identify(InstalledPort port, Map<String, Path> files) {
        return licences.of(port, files);
    }

    /** {@code files} are by their names. */
    public Verdict judge(InstalledPort port, Map<String, Path> files) {
        return judge(port, identify(port, files));
    }

    /** Fails if one of them is {@link #forbidden}. */
    public Verdict judge(InstalledPort port, List<CarriedLibrary> libraries) {
        List<CarriedLibrary> forbidden = forbidden(port, libraries);
        if (!forbidden.isEmpty()) {
            throw new PortException(
                            ErrorKind.LICENSE_NOT_ACCEPTED,
                            port.name() + " would carry what is not known to be free software")
                    .evidence(forbidden.stream().map(CarriedLibrary::described).toList())
                    .hint(remedy(port));
        }
        PackageLicence stated = LibraryLicences.stated(port);
        // A port with a proprietary licence, or with none, counts as declaring no copyleft.
        LicenceKind told = stated.kind().isCopyleft() ? stated.kind() : LicenceKind.PERMISSIVE;
        List<String> warnings = new ArrayList<>();
        String copyleft = described(
                libraries,
                one -> one.licence().kind().isCopyleft() && one.licence().kind().asksMoreThan(told));
        if (!copyleft.isEmpty()) {
            warnings.add(port.name() + " (" + stated.text() + ") carries copyleft beyond its own licence: " + copyleft);
        }
        String unknown =
                described(libraries, one -> one.licence().kind() == LicenceKind.UNKNOWN && one.owner() != null);
        if (!unknown.isEmpty() && !stated.equals(PackageLicence.UNSTATED)) {
            warnings.add(port.name() + " carries libraries whose licence could not be told: " + unknown);
        }
        return new Verdict(lines(port, libraries), warnings);
    }

    /** Those that are not free software, unless {@code bundle} names the port. A port that may not be redistributed has its own rule. */
    public List<CarriedLibrary> forbidden(InstalledPort port, List<CarriedLibrary> libraries) {
        return bundle.contains(port.name()) || !port.need().portfile().redistributable()
                ? List.of()
                : LibraryLicences.notFree(port, libraries);
    }

    static Message remedy(InstalledPort port) {
        return Message.of("if the licence allows your use, pass ", Hint.option("bundle", port.name()));
    }

    static String described(List<CarriedLibrary> libraries, Predicate<CarriedLibrary> wanted) {
        return libraries.stream().filter(wanted).map(CarriedLibrary::described).collect(Collectors.joining(", "));
    }

    /** The project's own code states no licence, and gets no line. */
    private static List<String> lines(InstalledPort port, List<CarriedLibrary> libraries) {
        if (libraries.stream().allMatch(one -> one.licence().equals(PackageLicence.UNSTATED))) {
            return List.of();
        }
        Map<String, String> byLicence = libraries.stream()
                .collect(Collectors.groupingBy(
                        one -> one.licence().text(),
                        LinkedHashMap::new,
                        Collectors.mapping(CarriedLibrary::name, Collectors.joining(", "))));
        return List.of(byLicence.entrySet().stream()
                .map(group -> group.getValue() + " (" + group.getKey() + ")")
                .collect(Collectors.joining("; ", port.name() + " carries ", "")));
    }
}
