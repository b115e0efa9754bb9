package dev.nativeports.probe;

import dev.nativeports.diagnostic.PortException;
import dev.nativeports.format.debian.DebianNames;
import dev.nativeports.library.LibraryFile;
import dev.nativeports.platform.DpkgDatabase;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Explains an install that has a library and no header, and says which package would complete it. */
final class RuntimeOnly {
    private RuntimeOnly() {}

    static Optional<SiteVerdict> verdict(ProbeQuery inquiry, FileScans scans, InstallSite site) {
        LibraryFiles files = new LibraryFiles(inquiry, site);
        return inquiry.spec().libraries().stream()
                .limit(1)
                .findFirst()
                .flatMap(name -> files.runtimeFiles(name).stream()
                        .findFirst()
                        .map(file -> explain(inquiry, scans, site, name, file)));
    }

    private static SiteVerdict explain(ProbeQuery inquiry, FileScans scans, InstallSite site, String name, Path file) {
        Path real = WatchedFiles.real(file);
        Optional<String> described = Optional.empty();
        String hint = null;
        try {
            LibraryFile library = new LibraryFiles(inquiry, site).check(name, file);
            InstallFacts statements = new InstallFacts(inquiry, scans, site, library);
            Optional<String> version = statements.version();
            List<String> builtFor = statements.facts().entrySet().stream()
                    .filter(fact -> inquiry.dependencies().containsKey(fact.getKey()))
                    .map(fact -> fact.getKey() + fact.getValue())
                    .toList();
            described = version.map(
                    found -> found + builtFor.stream().map(fact -> "+" + fact).collect(Collectors.joining()));

            hint = hint(inquiry, site, library, described);
        } catch (Unusable | PortException e) {
            // A library that cannot be read is still named, with no version.
        }
        Defect reason =
                new Defect.NoHeader(real, described.orElse(null), inquiry.spec().header());
        return new SiteVerdict(new Candidate(site.prefix(), site.via(), null, reason), null, real, hint);
    }

    /** A package manager left alone picks the newest development package, which may conflict with the library here. */
    private static @Nullable String hint(
            ProbeQuery inquiry, InstallSite site, LibraryFile library, Optional<String> version) {
        String development = inquiry.need().portfile().packages().get("apt");
        DpkgDatabase dpkg = new DpkgDatabase(inquiry.machine());
        if (development != null && dpkg.exists()) {
            boolean packaged = site.prefix().equals(inquiry.machine().systemPath("/usr"));
            Optional<String> exact = packaged ? installed(dpkg, String.valueOf(library.soname())) : Optional.empty();
            // The package's revision is unknown without its record, and apt takes a wildcard for it.
            Optional<String> pinned = exact.or(
                    () -> version.map(found -> found.contains("+") ? found.replaceFirst("[+]", "-*+") : found + "*"));
            if (pinned.isPresent()) {
                String argument = development + "=" + pinned.get();
                return "add the headers of the same version: sudo apt-get install "
                        + (exact.isPresent() ? argument : "'" + argument + "'");
            }
        }
        return version.map(found -> "add the development package of the same version, " + found)
                .orElse(null);
    }

    private static Optional<String> installed(DpkgDatabase dpkg, String soname) {
        String name = DebianNames.libraryPackage(soname);
        return dpkg.installed().stream()
                .filter(entry -> List.of(name, name + "t64").contains(entry.name()))
                .map(DpkgDatabase.Entry::version)
                .findFirst();
    }
}
