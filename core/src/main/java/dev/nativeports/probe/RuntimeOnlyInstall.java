package dev.nativeports.probe;

import dev.nativeports.api.PortException;
import dev.nativeports.format.debian.DebianNames;
import dev.nativeports.library.LibraryFile;
import dev.nativeports.platform.DpkgDatabase;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Explains an install that has a library and no header, and says which package would complete it. */
final class RuntimeOnlyInstall {

    private final ProbeQuery query;
    private final InstallSite site;

    RuntimeOnlyInstall(ProbeQuery query, InstallSite site) {
        this.query = query;
        this.site = site;
    }

    Optional<SiteVerdict> verdict() {
        List<String> names = query.spec().libraries();
        List<Path> files = names.isEmpty() ? List.of() : new LibraryFiles(query, site).runtimeFiles(names.get(0));
        return files.stream().findFirst().map(file -> explain(names.get(0), file));
    }

    private SiteVerdict explain(String name, Path file) {
        Path real = WatchedFiles.real(file);
        Optional<String> described = Optional.empty();
        String hint = null;
        try {
            LibraryFile library = new LibraryFiles(query, site).check(name, file);
            InstallFacts stated = new InstallFacts(query, site, library);
            Optional<String> version = stated.version();
            String builtFor = stated.facts().entrySet().stream()
                    .filter(fact -> query.dependencies().containsKey(fact.getKey()))
                    .map(fact -> "+" + fact.getKey() + fact.getValue())
                    .collect(Collectors.joining());
            described = version.map(found -> found + builtFor);

            hint = isRuledOut(version) ? null : hint(library, described);
        } catch (UnusableInstallException | PortException e) {
            // A library that cannot be read is still named, with no version.
        }
        InstallDefect reason = new InstallDefect.NoHeader(
                real, described.orElse(null), query.spec().header());
        return new SiteVerdict(new Candidate(site.prefix(), site.via(), null, reason), null, real, hint);
    }

    /** A package manager left alone picks the newest development package, which may conflict with the library here. */
    private @Nullable String hint(LibraryFile library, Optional<String> version) {
        String development = query.need().portfile().packages().get("apt");
        DpkgDatabase dpkg = new DpkgDatabase(query.machine());
        if (development != null && dpkg.exists()) {
            boolean packaged = site.prefix().equals(query.machine().systemPath("/usr"));
            Optional<String> exact = packaged ? installed(dpkg, String.valueOf(library.soname())) : Optional.empty();
            if (version.isEmpty() && isRuledOut(exact.flatMap(DebianNames::libraryVersion))) {
                return null;
            }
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

    /** Whether the request would reject this version with its headers too. */
    private boolean isRuledOut(Optional<String> version) {
        return version.flatMap(found -> Mismatch.ofVersion(query.need(), found)).isPresent();
    }

    private static Optional<String> installed(DpkgDatabase dpkg, String soname) {
        String name = DebianNames.libraryPackage(soname);
        return dpkg.installed().stream()
                .filter(entry -> List.of(name, name + "t64").contains(entry.name()))
                .map(DpkgDatabase.Entry::version)
                .findFirst();
    }
}
