package dev.nativeports.derive;

import dev.nativeports.derive.draft.DraftPortfile;
import dev.nativeports.derive.headers.TrialCompiler;
import dev.nativeports.derive.headers.TrialCompilers;
import dev.nativeports.derive.headers.VersionMacros;
import dev.nativeports.derive.input.DerivationInput;
import dev.nativeports.derive.install.InstallParts;
import dev.nativeports.derive.install.LibraryHeaders;
import dev.nativeports.format.scan.HeaderFiles;
import dev.nativeports.format.scan.StandardHeaders;
import dev.nativeports.library.Library;
import dev.nativeports.probe.MachineInventory;
import dev.nativeports.probe.Prober;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An install as one language sees it: its libraries, their exports, and its headers. */
final class InstallView {
    private final Prober prober;
    private final DerivationInput input;
    private final DraftPortfile draft;
    private final InstallParts parts;
    private final DraftProbe probe;
    private final Set<String> exported;
    private final List<String> stems;
    private final LibraryHeaders own;

    InstallView(Prober prober, DerivationInput input, DraftPortfile draft, InstallParts parts) {
        this.prober = prober;
        this.input = input;
        this.draft = draft;
        this.parts = parts;
        probe = new DraftProbe(prober, draft, parts, input);
        exported = parts.exports(parts.isCpp() ? parts.directLibraries() : parts.libraries());
        stems = Stream.of(
                        Stream.of(input.name()),
                        parts.ownLibraries().stream(),
                        modules().stream().limit(1))
                .flatMap(Function.identity())
                .toList();
        own = new LibraryHeaders(parts, exported, stems);
    }

    InstallView inCpp() {
        return new InstallView(prober, input, draft, parts.inCpp());
    }

    InstallParts parts() {
        return parts;
    }

    DraftProbe probe() {
        return probe;
    }

    Set<String> exported() {
        return exported;
    }

    /** The names that its main header and its macros would have. */
    List<String> stems() {
        return stems;
    }

    LibraryHeaders own() {
        return own;
    }

    List<String> modules() {
        return parts.modules().stream().map(MachineInventory.PkgConfig::name).toList();
    }

    /** The fields of the main pkg-config file. */
    Map<String, String> about() {
        return parts.modules().stream()
                .findFirst()
                .map(MachineInventory.PkgConfig::fields)
                .orElse(Map.of());
    }

    /** The install, marked by one of these headers. */
    Library find(List<String> markers) {
        return probe.find(markers, own.names());
    }

    /** A compiler that sees the library and its dependencies, as the graph of headers then does too. */
    Optional<TrialCompiler> compiler(TrialCompilers compilers, Library library, List<Library> more) {
        List<Library> all = new ArrayList<>(List.of(library));
        input.installed().forEach(port -> all.add(port.library()));
        all.addAll(more);
        List<Path> folders = new ArrayList<>();
        all.forEach(each -> folders.addAll(each.includeDirs()));
        folders.addAll(parts.includeDirs());
        MachineInventory inventory = prober.inventory(draft.need(null));
        inventory.prefixes().forEach(prefix -> folders.addAll(inventory.includeDirs(prefix)));
        parts.graph().prefer(folders);
        return compilers.find(draft.triplet(), all);
    }

    /** The library's version. If macros of these headers state it, the draft gets to read those. */
    @Nullable
    String version(List<String> headers, Library library) {
        List<Path> files = new ArrayList<>(parts.graph().reach(parts.graph().files(headers)));
        files.removeIf(file -> parts.files().isExact() && !own.has(file));
        own.files().stream()
                .filter(file -> file.toFile().getName().contains("version"))
                .forEach(files::add);
        // Some pkg-config files state libtool's number, which only the package's version gives away.
        Optional<VersionMacros.Found> macros = VersionMacros.in(
                        files, parts.inventory(), library, library.version(), stems)
                .or(() -> parts.files()
                        .version()
                        .flatMap(known -> VersionMacros.in(files, parts.inventory(), library, known, stems)));
        macros.ifPresent(found -> draft.setVersion(found.reading()));
        return macros.map(VersionMacros.Found::version).orElse(library.version());
    }

    /** A person may give a header's path, or only the end of its name. */
    List<String> givenHeaders() {
        return input.explicit().headers().stream()
                .map(name -> StandardHeaders.contains(name)
                                || (!name.startsWith("/")
                                        && parts.graph().file(name).isPresent())
                        ? name
                        : HeaderFiles.locate(name, parts.includeDirs())
                                .or(() -> parts.headers().stream()
                                        .filter(file -> file.toString()
                                                .replace('\\', '/')
                                                .endsWith("/" + name))
                                        .min(Comparator.comparing(Path::getNameCount)))
                                .flatMap(parts::includeName)
                                .orElse(name))
                .toList();
    }
}
