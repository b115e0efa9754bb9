package dev.nativeports.packaging.deb;

import dev.nativeports.api.Log;
import dev.nativeports.format.debian.DebianNames;
import dev.nativeports.format.debian.Paragraph;
import dev.nativeports.format.version.LibraryVersions;
import dev.nativeports.packaging.spec.PackageSpec;
import dev.nativeports.platform.DpkgDatabase;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Translates a package's dependencies into the package names of this machine's distribution. */
public final class DebianRelations {
    private final DpkgDatabase dpkg;
    private final Supplier<List<String>> aptNames;
    private final UnaryOperator<List<String>> aptVersions;
    private final Log log;
    private @Nullable Set<String> available;

    public DebianRelations(
            DpkgDatabase dpkg, Supplier<List<String>> aptNames, UnaryOperator<List<String>> aptVersions, Log log) {
        this.aptVersions = aptVersions;
        this.dpkg = dpkg;
        this.aptNames = aptNames;
        this.log = log;
    }

    /** The name that policy gives a library's package, as renamed where time_t grew to 64 bits. */
    String libraryPackage(String soname) {
        String usual = DebianNames.libraryPackage(soname);
        return has(usual + "t64") ? usual + "t64" : usual;
    }

    /** The distribution's package that has a package's name or one of its libraries. */
    Optional<String> rival(PackageSpec spec, DebianArchitecture architecture) {
        return Optional.of(spec.name())
                .filter(this::has)
                .or(() -> spec.offered().keySet().stream()
                        .flatMap(soname -> packageWith(soname, architecture).stream())
                        .findFirst());
    }

    /** The installed package that has a library. */
    Optional<String> packageWith(String soname, DebianArchitecture architecture) {
        return dpkg.dependencyFor(soname, architecture.name())
                .map(dependency -> dependency.split("[ ,]", 2)[0]);
    }

    /** The versions of these packages that are installed, or that apt could install. */
    List<String> versionsOf(List<String> names) {
        List<String> known = names.stream().filter(this::has).toList();
        return Stream.concat(
                        dpkg.installed().stream()
                                .filter(entry -> known.contains(entry.name()))
                                .map(DpkgDatabase.Entry::version),
                        known.isEmpty() ? Stream.empty() : aptVersions.apply(known).stream())
                .toList();
    }

    private boolean has(String name) {
        if (available == null) {
            available = new HashSet<>(aptNames.get());
            dpkg.installed().forEach(entry -> available.add(entry.name()));
        }
        return available.contains(name);
    }

    /** The Depends and Suggests fields. {@code further} are dependencies that are named already. */
    Paragraph of(PackageSpec spec, DebianArchitecture architecture, List<String> further) {
        String packageName = spec.name();
        Set<String> depends =
                spec.role() == PackageSpec.Role.DEVELOPMENT ? new LinkedHashSet<>(further) : new TreeSet<>(further);
        spec.needs()
                .headers()
                .forEach(port -> dpkg.owner(port.library().header()).ifPresent(owner -> depends.add(owner.name())));
        Map<String, String> toolchain = new TreeMap<>();
        Set<String> suggests = new TreeSet<>();
        spec.needs().libraries().forEach((soname, versions) -> {
            Optional<ToolchainPackages.Minimum> minimum = ToolchainPackages.of(soname, versions);
            if (minimum.isPresent()) {
                toolchain.merge(
                        minimum.get().name(),
                        minimum.get().version(),
                        (a, b) -> LibraryVersions.compare(a, b) < 0 ? b : a);
                return;
            }
            dpkg.dependencyFor(soname, architecture.name()).ifPresentOrElse(depends::add, () -> {
                String guess = libraryPackage(soname);
                boolean optional = spec.needs().optional().contains(soname)
                        || spec.needs().found().contains(soname);
                (optional ? suggests : depends).add(guess);
                log.warn(packageName + " needs " + soname + ", which no package on this machine has, so it "
                        + (optional ? "only suggests " : "depends on ") + guess
                        + "; a control template can name another");
            });
        });
        toolchain.forEach((name, version) -> {
            depends.add(version.equals("0") ? name : name + " (>= " + version + ")");
            dpkg.find(name)
                    .filter(have -> LibraryVersions.compare(have.version(), version) < 0)
                    .ifPresent(have -> log.warn(packageName + " needs " + name + " " + version
                            + ", and so cannot be installed on a system like this one, which has " + have.version()));
        });
        return Paragraph.EMPTY
                .with("Depends", String.join(", ", depends))
                .with("Suggests", String.join(", ", suggests));
    }
}
