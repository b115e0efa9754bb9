package dev.nativeports.source.conda;

import dev.nativeports.format.spdx.LicenceKind;
import dev.nativeports.format.spdx.PackageLicence;
import dev.nativeports.format.version.LibraryVersions;
import dev.nativeports.platform.RuntimeLibraries;
import dev.nativeports.platform.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * The packages that a query asked for, in its order, and then all that they need, the nearest first.
 *
 * @param platform as an entry states it
 */
public record CondaClosure(String platform, List<SolvedPackage> packages) {
    static final String CXX_RUNTIME = "libstdc++.so.6";

    public SolvedPackage library() {
        return packages.get(0);
    }

    public Optional<SolvedPackage> find(String name) {
        return packages.stream().filter(one -> one.name().equals(name)).findFirst();
    }

    /** The named packages and what they need, except those that are {@code leftOut} and what only they need. */
    public CondaClosure from(List<String> names, Predicate<SolvedPackage> leftOut) {
        List<SolvedPackage> reached = new ArrayList<>();
        names.stream().distinct().flatMap(name -> find(name).stream()).forEach(reached::add);
        for (int next = 0; next < reached.size(); next++) {
            for (String name : reached.get(next).dependencies()) {
                find(name)
                        .filter(one -> !reached.contains(one) && !leftOut.test(one))
                        .ifPresent(reached::add);
            }
        }
        return new CondaClosure(platform, List.copyOf(reached));
    }

    List<SolvedPackage> notFree() {
        return packages.stream()
                .filter(one -> PackageLicence.of(one.license()).kind() == LicenceKind.NOT_FREE)
                .toList();
    }

    /** Whether it has fewer packages that are not free, and no new one, and asks no more of the machine. */
    boolean isFreerThan(CondaClosure other) {
        List<SolvedPackage> ours = notFree();
        return ours.size() < other.notFree().size()
                && ours.stream().allMatch(one -> other.find(one.name()).isPresent())
                && (other.isForGpu() || !isForGpu())
                && (other.needsNewerMacOs() || !needsNewerMacOs());
    }

    boolean hasOlderPackageThan(CondaClosure other) {
        return packages.stream()
                .anyMatch(one -> other.find(one.name())
                        .filter(theirs -> !LibraryVersions.atLeast(one.version(), theirs.version()))
                        .isPresent());
    }

    boolean isForGpu() {
        return packages.stream().anyMatch(SolvedPackage::isForGpu);
    }

    boolean usesGpuToolkit() {
        return packages.stream().anyMatch(SolvedPackage::isOfGpuToolkit);
    }

    boolean needsNewerMacOs() {
        return packages.stream().anyMatch(one -> one.needsMacOsAbove(Target.MACOS));
    }

    /** The oldest glibc that all of them load with, if any says. */
    public Optional<String> glibc() {
        return packages.stream().flatMap(one -> one.glibc().stream()).max(LibraryVersions::compare);
    }

    /** The sonames among them of which a JVM may have loaded an older copy. */
    public List<String> privateLibraries() {
        boolean brought = packages.stream().map(SolvedPackage::name).anyMatch(RuntimeLibraries.CONDA_CXX::has);
        return brought ? List.of(CXX_RUNTIME) : List.of();
    }

    public CondaEntry entry() {
        List<CondaPackage> pins = packages.stream().map(SolvedPackage::pinned).toList();
        return new CondaEntry(
                platform,
                null,
                List.of(),
                null,
                null,
                glibc().orElse(null),
                Map.of(),
                List.of(),
                pins,
                Map.of(),
                privateLibraries());
    }
}
