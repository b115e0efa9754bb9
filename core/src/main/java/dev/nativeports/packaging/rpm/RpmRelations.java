package dev.nativeports.packaging.rpm;

import dev.nativeports.library.InstalledPort;
import dev.nativeports.packaging.spec.PackageSpec;
import dev.nativeports.packaging.spec.PackageSubject;
import dev.nativeports.port.portfile.ProbeSpec;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.packager.rpm.RpmVersion;
import org.eclipse.packager.rpm.build.RpmBuilder;
import org.eclipse.packager.rpm.deps.RpmDependencyFlags;

/** Writes a package's Provides and Requires as rpm's own generators do, in names that hold on every distribution. */
final class RpmRelations {
    /** The releases of Java with long-term support, which distributions package under their numbers. */
    private static final List<Integer> LONG_TERM = List.of(8, 11, 17, 21, 25);

    private final RpmBuilder rpm;
    private final Function<PackageSubject, RpmVersion> versions;

    RpmRelations(RpmBuilder rpm, Function<PackageSubject, RpmVersion> versions) {
        this.rpm = rpm;
        this.versions = versions;
    }

    void add(PackageSpec spec) {
        spec.offered()
                .forEach((soname, symbols) -> words(soname, symbols).forEach(word -> rpm.addProvides(word, null)));
        spec.files().entries().keySet().stream()
                .filter(path -> path.matches("usr/[^/]+/pkgconfig/[^/]+[.]pc"))
                .forEach(path -> rpm.addProvides(
                        pkgConfig(path.replaceAll(".*/|[.]pc$", "")),
                        versions.apply(spec.subject()).getVersion(),
                        RpmDependencyFlags.EQUAL));

        PackageSpec.Needs needs = spec.needs();
        needs.packages().forEach(this::require);
        needs.libraries().forEach((soname, symbols) -> {
            if (needs.optional().contains(soname)) {
                rpm.addSuggests(soname + "()(64bit)", null);
            } else {
                words(soname, symbols).forEach(word -> rpm.addRequirement(word, null));
            }
        });
        for (InstalledPort port : needs.headers()) {
            ProbeSpec probe = port.need().portfile().probe();
            rpm.addRequirement(
                    probe.pkgConfig().size() == 1
                            ? pkgConfig(probe.pkgConfig().get(0))
                            : "/usr/include/" + probe.header(),
                    null);
        }
        if (needs.java() != null) {
            rpm.addRequirement(java(needs.java()), null);
            needsFeature("RichDependencies", "4.12.0-1");
        }
        if (versions.apply(spec.subject()).toString().contains("~")) {
            needsFeature("TildeInVersions", "4.10.0-1");
        }
    }

    /** RHEL's package of the default JDK has an epoch, and SUSE's and other makers' go by their numbers. */
    private static String java(int release) {
        List<String> numbers = Stream.concat(
                        Stream.of(release), LONG_TERM.stream().filter(later -> later > release))
                .map(each -> each == 8 ? "1.8.0" : each.toString())
                .toList();
        return Stream.concat(
                        Stream.of("java-headless >= 1:" + numbers.get(0)),
                        Stream.of("java-", "jre-")
                                .flatMap(kind -> numbers.stream().map(number -> kind + number + "-headless")))
                .collect(Collectors.joining(" or ", "(", ")"));
    }

    private void require(PackageSpec.Relation relation) {
        String name = relation.other().name();
        RpmVersion version = versions.apply(relation.other().subject());
        switch (relation.bound()) {
            case SAME -> rpm.addRequirement(name, version.toString(), RpmDependencyFlags.EQUAL);
            case AT_LEAST ->
                rpm.addRequirement(
                        name,
                        relation.other().subject().patched() == null ? version.getVersion() : version.toString(),
                        RpmDependencyFlags.GREATER,
                        RpmDependencyFlags.EQUAL);
            case ANY -> rpm.addRequirement(name, null);
        }
    }

    private void needsFeature(String name, String version) {
        rpm.addRequirement(
                "rpmlib(" + name + ")",
                version,
                RpmDependencyFlags.LESS,
                RpmDependencyFlags.EQUAL,
                RpmDependencyFlags.RPMLIB);
    }

    /** Every processor that packages are made for has 64 bits. */
    private static Stream<String> words(String soname, List<String> symbols) {
        return Stream.concat(
                        Stream.of(""),
                        symbols.stream().filter(symbol -> !symbol.equals(soname) && !symbol.equals("GLIBC_PRIVATE")))
                .distinct()
                .map(symbol -> soname + "(" + symbol + ")(64bit)");
    }

    private static String pkgConfig(String module) {
        return "pkgconfig(" + module + ")";
    }
}
