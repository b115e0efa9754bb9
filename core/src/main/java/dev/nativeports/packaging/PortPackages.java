package dev.nativeports.packaging;

import dev.nativeports.format.binary.Binaries;
import dev.nativeports.format.binary.Binary;
import dev.nativeports.format.binary.ElfCopy;
import dev.nativeports.format.debian.DebianNames;
import dev.nativeports.format.version.LibraryVersions;
import dev.nativeports.library.Installation;
import dev.nativeports.library.InstalledPort;
import dev.nativeports.library.Library;
import dev.nativeports.library.LibraryFile;
import dev.nativeports.library.PortVariables;
import dev.nativeports.packaging.deb.DebianTemplates;
import dev.nativeports.packaging.spec.PackageSpec;
import dev.nativeports.packaging.spec.PackageSubject;
import dev.nativeports.port.Port;
import dev.nativeports.port.portfile.Portfile;
import dev.nativeports.port.portfile.UsageSpec;
import dev.nativeports.prefix.FileTree;
import dev.nativeports.prefix.PortHeaders;
import dev.nativeports.process.Machine;
import dev.nativeports.ship.CompanionFinder;
import dev.nativeports.ship.LoadedLibraries;
import dev.nativeports.ship.PrefixStrings;
import dev.nativeports.source.BuiltPrefix;
import dev.nativeports.source.apt.AptSource;
import dev.nativeports.source.build.BuildSource;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The runtime package and the development package of one fallback port. */
final class PortPackages {
    private final InstalledPort port;
    private final Installation installation;
    private final PackagingContext context;
    private final List<LibraryFile> libraries;
    private final PackageSubject subject;
    private final SystemLayout layout;
    private final InstallTree tree;
    private final PortHeaders headers;
    private final PackagedCompanions companions;

    PortPackages(
            InstalledPort port,
            Installation installation,
            PackagingContext context,
            PatchedVersions versions,
            CompanionFinder finder,
            Machine machine)
            throws IOException {
        this.port = port;
        this.installation = installation;
        this.context = context;
        libraries = port.library().realLibraries();
        Port manifest = port.need().port();
        PackageSubject plain = new PackageSubject(
                port.name(),
                versionOf(port),
                manifest.version().portVersion() + 1,
                context.processorOf(
                        port.name(), libraries.stream().map(LibraryFile::code).toList()),
                PortVariables.of(port),
                DebianTemplates.read(
                        port.name() + "/" + DebianTemplates.FOLDER,
                        manifest.folder().path().resolve(DebianTemplates.FOLDER)),
                port.need().portfile().packages(),
                null);
        Map<String, Path> own = LoadedLibraries.own(port.library());
        String soname = own.keySet().stream().findFirst().orElse(null);
        subject = port.patches().isEmpty()
                ? isOwnRevision(port) ? plain.asPatched(plain.packageVersion()) : plain
                : plain.asPatched(versions.of(port, plain, soname));
        layout = context.layout(subject.processor());
        tree = new InstallTree(port, installation, layout);
        headers = new PortHeaders(port, machine);
        // A port that lists its package's files has said where they belong.
        boolean listed = !UsageSpec.of(port.need().portfile()).debianFiles().isEmpty();
        companions = new PackagedCompanions(
                finder.inTheirPackages(port, listed ? Map.of() : own),
                new PrefixStrings(installation),
                layout,
                context.packageName(subject, PackageSpec.Role.RUNTIME, soname));
    }

    /**
     * Both, or only the development package of a port with no shared library.
     *
     * @param others the development packages of the ports so far, by port
     */
    List<PackageSpec> describe(Map<String, PackageSpec> others) throws IOException {
        List<PackageSpec> specs = new ArrayList<>();
        List<PackageSpec.Relation> relations = new ArrayList<>();
        Optional<LibraryFile> main =
                libraries.stream().filter(file -> file.runtime() != null).findFirst();
        if (main.isPresent()) {
            PackageSpec runtime = runtime(main.get().loadedName());
            context.needs()
                    .provide(runtime.offered().keySet(), new PackageSpec.Relation(runtime, PackageSpec.Bound.AT_LEAST));
            specs.add(runtime);
            relations.add(new PackageSpec.Relation(runtime, PackageSpec.Bound.SAME));
        }
        port.dependencies().stream()
                .flatMap(other -> Stream.ofNullable(others.get(other.name())))
                .forEach(other -> relations.add(new PackageSpec.Relation(
                        other,
                        other.subject().patched() == null ? PackageSpec.Bound.ANY : PackageSpec.Bound.AT_LEAST)));
        specs.add(development(PackageSpec.Needs.ofHeaders(
                relations,
                port.dependencies().stream()
                        .filter(other -> other.installation() == null)
                        .toList())));
        return specs;
    }

    /** The shared libraries that the packages hold, by their names. */
    Map<String, Path> sharedLibraries() {
        Map<String, Path> files = new LinkedHashMap<>(LoadedLibraries.own(port.library()));
        tree.privateLibraries().forEach(needed -> files.put(needed.soname(), needed.path()));
        tree.extras().values().stream()
                .filter(Binaries::isBinary)
                .forEach(file -> files.put(LoadedLibraries.name(file), file));
        return files;
    }

    private PackageSpec runtime(String mainSoname) throws IOException {
        FileTree data = new FileTree();
        List<Path> binaries = new ArrayList<>();
        Map<String, List<String>> offered = new LinkedHashMap<>();
        List<LibraryFile> shipped = new ArrayList<>(libraries);
        for (Library.Needed needed : tree.privateLibraries()) {
            shipped.add(new LibraryFile(needed.soname(), needed.path(), needed.path(), needed.soname()));
        }
        for (LibraryFile library : shipped) {
            Path runtime = library.runtime();
            if (runtime != null) {
                String real = String.valueOf(runtime.toRealPath().getFileName());
                // The bare name belongs to the development package, unless it is the soname.
                String file = real.endsWith(".so") ? library.loadedName() : real;
                binaries.add(addBinary(data, inLibraryFolder(file), runtime));
                if (!file.equals(library.loadedName())) {
                    data.link(inLibraryFolder(library.loadedName()), file);
                }
                offered.put(library.loadedName(), Binaries.read(runtime).definedVersions());
            }
        }
        for (Map.Entry<String, Path> extra : tree.extras().entrySet()) {
            if (Binaries.isBinary(extra.getValue())
                    && Binaries.read(extra.getValue()).kind() == Binary.Kind.SHARED) {
                binaries.add(addBinary(data, extra.getKey(), extra.getValue()));
            } else {
                data.file(extra.getKey(), extra.getValue());
            }
        }
        for (Map.Entry<String, Path> plugin : companions.plugins().entrySet()) {
            if (!data.has(plugin.getKey())) {
                binaries.add(addBinary(data, plugin.getKey(), plugin.getValue()));
            }
        }
        companions.addData(data, context.trustStore());
        return new PackageSpec(
                subject,
                PackageSpec.Role.RUNTIME,
                context.packageName(subject, PackageSpec.Role.RUNTIME, mainSoname),
                "shared library",
                "This package has what programs need at run time.",
                data,
                tree.licenses(),
                offered,
                context.needs().of(binaries, List.of()));
    }

    private PackageSpec development(PackageSpec.Needs needs) throws IOException {
        FileTree data = new FileTree();
        data.files("", tree.headers(headers));
        for (LibraryFile library : libraries) {
            String stem = "lib" + library.name();
            Path archive =
                    library.runtime() == null ? library.link() : library.link().resolveSibling(stem + ".a");
            if (Files.isRegularFile(archive)) {
                data.file(inLibraryFolder(String.valueOf(archive.getFileName())), archive);
            }
            if (library.runtime() != null && !library.loadedName().equals(library.linkName())) {
                data.link(inLibraryFolder(library.linkName()), library.loadedName());
            }
        }
        Portfile portfile = port.need().portfile();
        String folder = subject.processor() == null ? "usr/share" : layout.libraryFolder();
        for (String name : UsageSpec.of(portfile).pkgConfigNames(port.name(), portfile.probe())) {
            data.text(folder + "/pkgconfig/" + name + ".pc", pkgConfig());
        }
        return new PackageSpec(
                subject,
                PackageSpec.Role.DEVELOPMENT,
                context.packageName(subject, PackageSpec.Role.DEVELOPMENT, null),
                "development files",
                "This package has the headers and the files to link with.",
                data,
                tree.licenses(),
                Map.of(),
                needs);
    }

    private String pkgConfig() {
        Library library = port.library();
        Stream<String> folders = library.includeDirs().stream()
                .map(folder -> ("-I${includedir}/" + headers.below(folder)).replaceFirst("/$", ""));
        Stream<String> names =
                libraries.stream().map(file -> "-l" + file.linkName().replaceAll("^lib|[.](so|a)$", ""));
        return String.join(
                "\n",
                "prefix=/usr",
                "includedir=${prefix}/include",
                "libdir=${prefix}" + layout.libraryFolder().substring("usr".length()),
                "",
                "Name: " + port.name(),
                "Description: The " + port.name() + " library",
                "Version: " + DebianNames.upstreamVersion(subject.version()),
                "Cflags: "
                        + Stream.concat(folders.distinct(), library.flagsBesideFolders())
                                .map(flag -> flag.replaceAll("[\\s\\\\\"'#]", "\\\\$0"))
                                .collect(Collectors.joining(" ")),
                "Libs: -L${libdir} "
                        + Stream.concat(names, library.linkFlags().stream().filter(flag -> !flag.contains("/")))
                                .collect(Collectors.joining(" ")),
                "");
    }

    private Path addBinary(FileTree data, String path, Path library) throws IOException {
        Path copy = ElfCopy.of(
                library,
                context.stagedFile(String.valueOf(library.getFileName())),
                BuiltPrefix.of(installation),
                companions::place);
        data.file(path, copy);
        return copy;
    }

    /** Headers give only the numbers of a pre-release, so the port's version counts when it is the same release. */
    static String versionOf(InstalledPort port) {
        String stated = port.need().port().version().text();
        String found = port.library().version();
        boolean sameRelease = found != null
                && !port.origin().equals(AptSource.KIND)
                && found.matches("[0-9.]+")
                && LibraryVersions.compare(found, stated) == 0;
        return found == null || sameRelease ? stated : found;
    }

    private String inLibraryFolder(String name) {
        return layout.libraryFolder() + "/" + name;
    }

    /** A later revision may build other code, as from another commit, and no distribution's package stands in for it. */
    private static boolean isOwnRevision(InstalledPort port) {
        return port.origin().equals(BuildSource.KIND)
                && port.need().port().version().portVersion() > 0
                && (port.need().portfile().refusesMachineCopies()
                        || port.need().portfile().packages().isEmpty());
    }
}
