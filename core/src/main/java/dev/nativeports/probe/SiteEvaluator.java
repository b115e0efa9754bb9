package dev.nativeports.probe;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.PortException;
import dev.nativeports.diagnostic.Reason;
import dev.nativeports.format.version.LibraryVersions;
import dev.nativeports.library.BuildMacros;
import dev.nativeports.library.Library;
import dev.nativeports.library.LibraryFile;
import dev.nativeports.platform.Linkage;
import dev.nativeports.port.portfile.ProbeSpec;
import dev.nativeports.toolchain.CompileFlags;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides by reading files whether a site holds one coherent install that meets the need. */
final class SiteEvaluator {
    private final ProbeQuery query;
    private final ProbeSpec spec;
    private final InstallSite site;
    private final LibraryFiles files;
    private @Nullable Path lookedAt;

    /** A main library that belongs with the header, and what the two say. */
    private record Pair(InstallFacts stated, @Nullable String version, Map<String, String> facts) {}

    SiteEvaluator(ProbeQuery query, InstallSite site) {
        this.query = query;
        this.site = site;
        spec = query.spec();
        files = new LibraryFiles(query, site);
    }

    /** Absent when the site has nothing of the library. */
    Optional<SiteVerdict> verdict() {
        Path includeDir = site.includeDir();
        if (includeDir == null) {
            return new RuntimeOnlyInstall(query, site).verdict();
        }
        Library library = null;
        Reason rejection = null;
        try {
            library = assemble(includeDir);
        } catch (UnusableInstallException e) {
            rejection = e.reason();
        } catch (PortException e) {
            if (e.kind() != ErrorKind.BAD_BINARY && e.kind() != ErrorKind.IO) {
                throw e;
            }
            rejection = new InstallDefect.Unreadable(e);
        }
        Candidate candidate = new Candidate(site.prefix(), site.via(), library, rejection);
        return Optional.of(
                new SiteVerdict(candidate, WatchedFiles.real(includeDir.resolve(spec.header())), lookedAt, null));
    }

    private Library assemble(Path includeDir) throws UnusableInstallException {
        List<String> names = files.names();
        Pair pair = names.isEmpty() ? pair(null) : bestPair(names.get(0), includeDir);
        LibraryFile main = pair.stated().library();
        Linkage linkage = main == null ? query.variables().linkage() : LibraryFiles.linkage(main);
        checkDemands(pair);
        PcFlags pc = new PcFlags(query, site);
        List<Path> includeDirs = includeDirs(includeDir, pc);
        checkIncludes(includeDir.resolve(spec.header()), includeDirs);
        List<LibraryFile> libraries = new ArrayList<>(Stream.ofNullable(main).toList());
        for (String name : names.stream().skip(1).toList()) {
            libraries.add(companion(name, linkage));
        }
        libraries.addAll(files.stubs(spec.stubs()));
        List<String> definitions = new ArrayList<>(spec.definitions());
        for (Map.Entry<String, ProbeSpec.Feature> feature : query.features().entrySet()) {
            try {
                libraries.addAll(addition(feature.getValue(), includeDirs, linkage));
            } catch (UnusableInstallException e) {
                throw new UnusableInstallException(new Mismatch.LacksFeature(feature.getKey(), e.reason()));
            }
            definitions.addAll(feature.getValue().definitions());
        }
        definitions.addAll(pc.definitions());
        checkLinkable(libraries);
        List<String> statedFlags = Stream.concat(
                        spec.compileFlags().stream().map(CompileFlags::joined), pc.compileFlags(includeDirs).stream())
                .toList();
        BuildMacros built = BuildMacros.of(site.prefix(), query.disk()::text);
        List<String> compileFlags = Stream.concat(
                        flagsOfTheBuild(built, definitions, statedFlags), statedFlags.stream())
                .distinct()
                .toList();
        definitions.addAll(ofTheBuild(built, definitions, compileFlags));
        Underlinking underlinking = new Underlinking(query, site, files);
        Underlinking.Mended links = linkage == Linkage.STATIC
                ? underlinking.mendArchives(libraries, staticFlags(pc, libraries))
                : underlinking.mend(libraries, pc.otherLibraries(ownNames(libraries)));
        return new Library(
                site.prefix(),
                pair.version(),
                includeDir.resolve(spec.header()),
                includeDirs,
                linkage,
                List.copyOf(libraries),
                links.flags(),
                definitions.stream().distinct().toList(),
                compileFlags,
                pair.facts(),
                pair.stated().capabilities(),
                links.closure(),
                new ToolFiles(query, site.prefix(), pair.facts(), libraries).all());
    }

    /** What a build from source was compiled with, unless the port or pkg-config says otherwise. */
    private static List<String> ofTheBuild(BuildMacros built, List<String> stated, List<String> compileFlags) {
        List<String> names = stated.stream().map(CompileFlags::macroName).toList();
        return built.definitions().stream()
                .filter(definition -> !names.contains(CompileFlags.macroName(definition))
                        && !compileFlags.contains("-U" + CompileFlags.macroName(definition)))
                .toList();
    }

    /** Likewise. They stand before the stated flags, which thereby win. */
    private static Stream<String> flagsOfTheBuild(BuildMacros built, List<String> definitions, List<String> stated) {
        return built.flags().stream()
                .filter(flag -> !stated.contains(flag)
                        && definitions.stream().noneMatch(macro -> flag.equals("-U" + CompileFlags.macroName(macro))));
    }

    /** The first file that is for the target, has a linkage that will do, and agrees with the header. */
    private Pair bestPair(String name, Path includeDir) throws UnusableInstallException {
        Linkage wanted = query.variables().linkage();
        Linkage other = wanted == Linkage.STATIC ? Linkage.DYNAMIC : Linkage.STATIC;
        boolean either = (spec.eitherLinkage() || site.library() != null)
                && query.variables().requestedLinkage().isEmpty();
        UnusableInstallException first = null;
        Path firstFile = null;
        for (Linkage linkage : List.of(wanted, other)) {
            for (Path file : site.library() == null ? files.options(name, linkage) : List.of(site.library())) {
                try {
                    LibraryFile found = files.check(name, file);
                    if (LibraryFiles.linkage(found) != wanted && (!either || (first != null && linkage == other))) {
                        throw new UnusableInstallException(new Mismatch.AnotherLinkage(wanted, file));
                    }
                    Pair pair = pair(found);
                    lookedAt = WatchedFiles.real(file);
                    return pair;
                } catch (UnusableInstallException e) {
                    if (first == null) {
                        first = e;
                        firstFile = file;
                    }
                }
            }
        }
        if (first != null && firstFile != null) {
            lookedAt = WatchedFiles.real(firstFile);
            throw first;
        }
        throw new UnusableInstallException(new InstallDefect.NoLibrary(
                includeDir.resolve(spec.header()),
                new InstallFacts(query, site, null).version().orElse(null),
                query.layout().linkNames(name, wanted).get(0),
                query.target(),
                site.libraryDirs()));
    }

    private Pair pair(@Nullable LibraryFile main) throws UnusableInstallException {
        InstallFacts stated = new InstallFacts(query, site, main);
        return new Pair(stated, stated.version().orElse(query.assumedVersion()), stated.facts());
    }

    private void checkDemands(Pair pair) throws UnusableInstallException {
        for (Map.Entry<String, ProbeSpec.Feature> feature : query.features().entrySet()) {
            for (Map.Entry<String, String> demand : feature.getValue().facts().entrySet()) {
                String found = pair.facts().getOrDefault(demand.getKey(), "unknown");
                if (!found.equals(demand.getValue())) {
                    throw new UnusableInstallException(
                            new Mismatch.AnotherFact(demand.getKey(), found, feature.getKey(), demand.getValue()));
                }
            }
        }
        String version = pair.version();
        Optional<Mismatch> unfit = Mismatch.ofVersion(query.need(), version);
        if (unfit.isPresent()) {
            throw new UnusableInstallException(unfit.get());
        }
        PortEnvironment.Setting pin = query.variables().pin().orElse(null);
        if (pin != null && (version == null || !LibraryVersions.agree(version, pin.value()))) {
            throw new UnusableInstallException(new Mismatch.NotPinned(version, pin.value(), pin.name()));
        }
        LibraryFile main = pair.stated().library();
        Path runtime = main == null ? null : main.runtime();
        List<String> needed =
                runtime == null ? List.of() : query.disk().binary(runtime).needed();
        Optional<Mismatch> disagreement = DependencyAgreement.byFacts(
                        query.need(), version, pair.facts(), query.dependencies())
                .or(() -> DependencyAgreement.bySonames(version, needed, query.dependencies()));
        if (disagreement.isPresent()) {
            throw new UnusableInstallException(disagreement.get());
        }
    }

    private List<Path> includeDirs(Path includeDir, PcFlags pc) {
        List<Path> dirs = new ArrayList<>(List.of(includeDir));
        for (String subdir : spec.includeDirs()) {
            boolean inside = includeDir.endsWith(subdir);
            dirs.add(
                    inside
                            ? WatchedFiles.parent(includeDir)
                            : includeDir.resolve(subdir).normalize());
        }
        dirs.addAll(pc.includeDirs());
        if (query.disk().isCached(site.prefix())) {
            // Packages count on the compiler to search these, which it does only for the system's prefix.
            dirs.addAll(query.layout().includeDirs(site.prefix()));
        }
        Set<Path> seen = new HashSet<>();
        return dirs.stream()
                .filter(dir -> query.disk().exists(dir) && seen.add(WatchedFiles.real(dir)))
                .toList();
    }

    /** Some packages hold only part of a library's headers, and leave the rest to another that is not installed. */
    private void checkIncludes(Path header, List<Path> includeDirs) throws UnusableInstallException {
        List<Path> dirs = new ArrayList<>(List.of(WatchedFiles.parent(header)));
        dirs.addAll(includeDirs);
        query.dependencyLibraries().forEach(dependency -> dirs.addAll(dependency.includeDirs()));
        SystemFolders.prefixes(query)
                .forEach(prefix -> dirs.addAll(query.layout().includeDirs(prefix)));
        for (String name : query.scans().macros(header).includes()) {
            // A bare name may be one of the compiler's own headers.
            if (name.contains("/")
                    && dirs.stream()
                            .allMatch(dir -> query.disk().file(dir, name).isEmpty())) {
                throw new UnusableInstallException(new InstallDefect.IncompleteHeaders(header, name));
            }
        }
    }

    private List<LibraryFile> addition(ProbeSpec.Feature feature, List<Path> includeDirs, Linkage linkage)
            throws UnusableInstallException {
        for (String header : feature.headers()) {
            if (includeDirs.stream().noneMatch(dir -> query.disk().isFile(dir.resolve(header)))) {
                throw new UnusableInstallException(new InstallDefect.NoFile(header));
            }
        }
        List<LibraryFile> added = new ArrayList<>();
        for (String name : feature.libraries()) {
            added.add(companion(name, linkage));
        }
        added.addAll(files.stubs(feature.stubs()));
        return added;
    }

    private LibraryFile companion(String name, Linkage linkage) throws UnusableInstallException {
        UnusableInstallException first = null;
        for (Path file : files.options(name, linkage)) {
            try {
                return files.check(name, file);
            } catch (UnusableInstallException e) {
                first = first == null ? e : first;
            }
        }
        String usual = query.layout().linkNames(name, linkage).get(0);
        throw first != null ? first : new UnusableInstallException(new InstallDefect.NoFile(usual));
    }

    private void checkLinkable(List<LibraryFile> libraries) throws UnusableInstallException {
        for (LibraryFile file : libraries) {
            Optional<String> fixed = query.isForJava() && LibraryFiles.linkage(file) == Linkage.STATIC
                    ? query.scans().whyNotPositionIndependent(file.link())
                    : Optional.empty();
            if (fixed.isPresent()) {
                throw new UnusableInstallException(new InstallDefect.NotPositionIndependent(file.link(), fixed.get()));
            }
        }
    }

    private Set<String> ownNames(List<LibraryFile> libraries) {
        Set<String> own = new HashSet<>();
        libraries.forEach(file -> own.addAll(files.spellings(file.name())));
        query.dependencyLibraries().forEach(dependency -> dependency.libraries().forEach(file -> own.add(file.name())));
        return own;
    }

    private List<String> staticFlags(PcFlags pc, List<LibraryFile> libraries) {
        String platform =
                query.target().isWindows() ? "windows" : query.target().system();
        Set<String> flags = new LinkedHashSet<>();
        Set<String> own = ownNames(libraries);
        List<String> stated = new ArrayList<>(pc.staticFlags(own));
        stated.addAll(spec.staticLinkFlags().getOrDefault(platform, List.of()));
        // A port below supplies its own copy.
        stated.removeIf(flag -> flag.startsWith("-l") && own.contains(flag.substring(2)));
        for (String flag : stated) {
            // An archive must follow everything that uses it, so of a repeated library the last place counts.
            if (flag.startsWith("-l")) {
                flags.remove(flag);
            }
            flags.add(flag);
        }
        return List.copyOf(flags);
    }
}
