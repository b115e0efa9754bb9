package dev.nativeports.packaging;

import dev.nativeports.diagnostic.Log;
import dev.nativeports.format.binary.Binaries;
import dev.nativeports.format.binary.Binary;
import dev.nativeports.format.binary.ElfCopy;
import dev.nativeports.format.debian.DebianNames;
import dev.nativeports.format.debian.Paragraph;
import dev.nativeports.format.version.LibraryVersions;
import dev.nativeports.library.Installation;
import dev.nativeports.library.InstalledPort;
import dev.nativeports.library.Library;
import dev.nativeports.library.LibraryFile;
import dev.nativeports.library.PortVariables;
import dev.nativeports.port.Port;
import dev.nativeports.port.portfile.Portfile;
import dev.nativeports.port.portfile.UsageSpec;
import dev.nativeports.source.apt.AptSource;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The runtime package and the -dev package of one fallback port. */
final class PortPackages {
    private final InstalledPort port;
    private final Installation installation;
    private final DebFile writer;
    private final LibraryDependencies dependencies;
    private final List<LibraryFile> libraries;
    private final DebianArchitecture architecture;
    private final InstallTree tree;
    private final SourcePackage source;

    PortPackages(
            InstalledPort port, Installation installation, DebFile writer, LibraryDependencies dependencies, Log log)
            throws IOException {
        this.port = port;
        this.installation = installation;
        this.writer = writer;
        this.dependencies = dependencies;
        libraries = port.library().realLibraries();
        architecture = DebianArchitecture.of(
                port.name(), libraries.stream().map(LibraryFile::code).toList());
        tree = new InstallTree(port, installation, architecture);

        Port manifest = port.need().port();
        Map<String, String> values = new TreeMap<>(PortVariables.of(port));
        values.putAll(DebianTemplates.variables(
                version(), manifest.version().portVersion() + 1, architecture, writer.settings()));
        DebianTemplates templates = new DebianTemplates(
                port.name() + "/" + DebianTemplates.FOLDER,
                manifest.folder().path().resolve(DebianTemplates.FOLDER));
        source = new SourcePackage(DebianNames.packageName(port.name()), templates, values, log);
    }

    /** The distribution's own name where the port knows it, so that ours replaces that package and does not clash. */
    String developmentName() {
        String stem = DebianNames.packageName(port.name().startsWith("lib") ? port.name() : "lib" + port.name());
        String known = port.need().portfile().packages().getOrDefault("apt", "");
        return source.packageName(true, known.matches("[a-z0-9][a-z0-9.+-]*-dev") ? known : stem + "-dev");
    }

    /** Writes both, or only the -dev package of a port with no shared library. */
    List<Path> write(List<String> developmentDependencies) throws IOException {
        List<Path> written = new ArrayList<>();
        List<String> depends = new ArrayList<>(developmentDependencies);
        Optional<String> runtime = libraries.stream()
                .filter(file -> file.runtime() != null)
                .findFirst()
                .map(file -> source.packageName(false, DebianNames.libraryPackage(soname(file))));
        if (runtime.isPresent()) {
            written.add(runtime(runtime.get()));
            depends.add(0, runtime.get() + " (= " + source.version() + ")");
        }
        written.add(development(depends));
        return written;
    }

    private Path runtime(String name) throws IOException {
        DebContents data = new DebContents();
        DebContents control = new DebContents();
        List<Path> binaries = new ArrayList<>();
        StringBuilder shlibs = new StringBuilder();
        String dependency = name + " (>= " + source.upstreamVersion() + ")";
        List<LibraryFile> shipped = new ArrayList<>(libraries);
        for (Library.Needed needed : tree.privateLibraries()) {
            shipped.add(new LibraryFile(needed.soname(), needed.path(), needed.path(), needed.soname()));
        }
        for (LibraryFile library : shipped) {
            Path runtime = library.runtime();
            if (runtime != null) {
                String real = String.valueOf(runtime.toRealPath().getFileName());
                // The bare name belongs to the -dev package, unless it is the soname.
                String file = real.endsWith(".so") ? soname(library) : real;
                binaries.add(addBinary(data, inLibraryFolder(file), runtime));
                if (!file.equals(soname(library))) {
                    data.link(inLibraryFolder(soname(library)), file);
                }
                DebianNames.Soname.parse(soname(library))
                        .ifPresent(soname ->
                                shlibs.append(soname.library() + " " + soname.version() + " " + dependency + "\n"));
                dependencies.provide(soname(library), dependency);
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
        if (!shlibs.isEmpty()) {
            control.text("shlibs", shlibs.toString());
            control.text("triggers", "activate-noawait ldconfig\n");
        }
        source.document(data, name, tree.licenses());
        Paragraph relations = dependencies.of(name, architecture, binaries, List.of(), List.of());
        String description = source.description("shared library", "This package has what programs need at run time.");
        return writer.write(source.control(false, name, "libs", description, relations), control, data);
    }

    private Path development(List<String> depends) throws IOException {
        DebContents data = new DebContents();
        data.files("", tree.headers());
        for (LibraryFile library : libraries) {
            String stem = "lib" + library.name();
            Path archive =
                    library.runtime() == null ? library.link() : library.link().resolveSibling(stem + ".a");
            if (Files.isRegularFile(archive)) {
                data.file(inLibraryFolder(String.valueOf(archive.getFileName())), archive);
            }
            if (library.runtime() != null && !soname(library).equals(linkName(library))) {
                data.link(inLibraryFolder(linkName(library)), soname(library));
            }
        }
        Portfile portfile = port.need().portfile();
        String folder = architecture.equals(DebianArchitecture.ALL) ? "usr/share" : architecture.libraryFolder();
        for (String name : UsageSpec.of(portfile).pkgConfigNames(port.name(), portfile.probe())) {
            data.text(folder + "/pkgconfig/" + name + ".pc", pkgConfig());
        }
        source.document(data, developmentName(), tree.licenses());
        Paragraph relations = Paragraph.EMPTY.with("Depends", String.join(", ", depends));
        String description =
                source.description("development files", "This package has the headers and the files to link with.");
        Paragraph fields = source.control(true, developmentName(), "libdevel", description, relations);
        return writer.write(fields, new DebContents(), data);
    }

    private String pkgConfig() {
        Library library = port.library();
        Stream<String> folders = library.includeDirs().stream()
                .map(folder -> ("-I${includedir}/" + tree.includePath(folder)).replaceFirst("/$", ""));
        Stream<String> names =
                libraries.stream().map(file -> "-l" + linkName(file).replaceAll("^lib|[.](so|a)$", ""));
        return String.join(
                "\n",
                "prefix=/usr",
                "includedir=${prefix}/include",
                "libdir=${prefix}" + architecture.libraryFolder().substring("usr".length()),
                "",
                "Name: " + port.name(),
                "Description: The " + port.name() + " library",
                "Version: " + DebianNames.upstreamVersion(version()),
                "Cflags: "
                        + Stream.concat(folders.distinct(), library.flagsBesideFolders())
                                .map(flag -> flag.replaceAll("[\\s\\\\\"'#]", "\\\\$0"))
                                .collect(Collectors.joining(" ")),
                "Libs: -L${libdir} "
                        + Stream.concat(names, library.linkFlags().stream().filter(flag -> !flag.contains("/")))
                                .collect(Collectors.joining(" ")),
                "");
    }

    private Path addBinary(DebContents data, String path, Path library) throws IOException {
        Path copy = ElfCopy.of(
                library,
                writer.scratch(String.valueOf(library.getFileName())),
                installation.prefix(),
                architecture::place);
        data.file(path, copy);
        return copy;
    }

    /** Headers give only the numbers of a pre-release, so the port's version counts when it is the same release. */
    private String version() {
        String stated = port.need().port().version().text();
        String found = port.library().version();
        boolean sameRelease = found != null
                && !port.origin().equals(AptSource.KIND)
                && found.matches("[0-9.]+")
                && LibraryVersions.compare(found, stated) == 0;
        return found == null || sameRelease ? stated : found;
    }

    private String inLibraryFolder(String name) {
        return architecture.libraryFolder() + "/" + name;
    }

    private static String soname(LibraryFile file) {
        return file.soname() == null ? String.valueOf(file.link().getFileName()) : file.soname();
    }

    private static String linkName(LibraryFile file) {
        return String.valueOf(file.link().getFileName()).replaceFirst("[.]so[.].*", ".so");
    }
}
