package dev.nativeports.inventory;

import dev.nativeports.diagnostic.Io;
import dev.nativeports.format.purl.PackageUrl;
import dev.nativeports.format.spdx.PackageLicence;
import dev.nativeports.library.CarriedLibrary;
import dev.nativeports.library.Installation;
import dev.nativeports.library.InstalledPort;
import dev.nativeports.library.Library;
import dev.nativeports.library.LibraryFile;
import dev.nativeports.library.LibraryLicences;
import dev.nativeports.net.Download;
import dev.nativeports.platform.Linkage;
import dev.nativeports.platform.PackageRecords;
import dev.nativeports.platform.RuntimeLibraries;
import dev.nativeports.port.Port;
import dev.nativeports.secret.Urls;
import dev.nativeports.store.Hashes;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Describes an installed port from the records of its packages. The result names no folder and no secret. */
public final class PortRecorder {
    /** What a port or a download has where nothing states a version. */
    private static final String NO_VERSION = "0";

    private final LibraryLicences licences;

    public PortRecorder(LibraryLicences licences) {
        this.licences = licences;
    }

    /**
     * The record for a jar. It leaves out what would make two machines' jars differ: hashes, the C library, and in a
     * portable jar all that is not carried.
     *
     * @param carried the files that the jar has for the port, as the machine has them, by their names
     */
    public PortRecord forJar(InstalledPort port, Map<String, Path> carried, boolean portable, String contentHash) {
        Map<String, Path> loaded = new TreeMap<>();
        port.library().runtimeClosure().stream()
                .filter(needed -> !portable
                        && !RuntimeLibraries.isOnEveryMachine(
                                needed.soname(), port.need().triplet()))
                .forEach(needed -> loaded.put(needed.fileName(), needed.path()));
        return record(port, loaded, carried, contentHash);
    }

    /** The record with all that the library loads on this machine, and with the hashes of the installed files. */
    public PortRecord whole(InstalledPort port, Map<String, Path> carried) {
        Map<String, Path> loaded = new LinkedHashMap<>();
        port.library().runtimeClosure().forEach(needed -> loaded.put(needed.fileName(), needed.path()));
        return record(port, loaded, carried, null);
    }

    private PortRecord record(
            InstalledPort installed,
            Map<String, Path> loaded,
            Map<String, Path> carried,
            @Nullable String contentHash) {
        Port port = installed.need().port();
        Library library = installed.library();
        Map<String, Path> own = ownFiles(library);
        Map<String, Path> archives = LibraryLicences.archives(installed);
        Map<String, Path> all = new LinkedHashMap<>(own);
        all.putAll(others(installed, own, List.of(loaded, archives, carried)));
        Map<String, CarriedLibrary> described =
                licences.of(installed, all).stream().collect(Collectors.toMap(CarriedLibrary::name, file -> file));
        CarriedLibrary main =
                Objects.requireNonNull(described.get(own.keySet().iterator().next()));

        Installation installation = installed.installation();
        List<Download> downloads = installation == null
                ? List.of()
                : installation.downloads().stream().map(PortRecorder::published).toList();
        String version = version(installed, main.owner());
        String purl = downloads.stream()
                .map(Download::purl)
                .findFirst()
                .or(() -> Optional.ofNullable(main.owner())
                        .map(owner -> owner.url().canonical()))
                .orElseGet(
                        () -> PackageUrl.of("generic", "", port.name(), version).canonical());

        boolean compiledIn = library.libraries().isEmpty() || library.linkage() == Linkage.STATIC;
        List<FileRecord> files = new ArrayList<>();
        all.forEach((name, file) -> {
            CarriedLibrary about = Objects.requireNonNull(described.get(name));
            PackageRecords.Owner owner = about.owner();
            boolean isOwn = own.containsKey(name);
            // With no package of its own, a file of the fallback was made from the port's download.
            boolean ofThePort = isOwn || isIn(installed, file);
            files.add(new FileRecord(
                    name,
                    isOwn,
                    carried.containsKey(name) || archives.containsKey(name) || (isOwn && compiledIn),
                    owner != null ? owner.version() : ofThePort ? version : null,
                    isOwn ? installed.origin().id() : source(installed, file),
                    owner != null ? owner.url().canonical() : ofThePort ? purl : nameOnly(name),
                    StatedLicence.of(about.licence()),
                    contentHash == null ? Hashes.sha256(file) : null,
                    null));
        });
        Port.About about = port.about();
        return new PortRecord(
                PortRecord.FORMAT_VERSION,
                port.name(),
                version,
                about.derived() ? null : port.version().toString(),
                installed.origin().id(),
                port.triplet().name(),
                library.linkage().id(),
                files.get(0).carried(),
                // A derived port's may be the folder that it was made from.
                about.derived() || about.description().isEmpty() ? null : Urls.withoutSecrets(about.description()),
                about.homepage() == null ? null : Urls.withoutSecrets(about.homepage()),
                purl,
                cpe(installed),
                StatedLicence.of(licence(installed, main)),
                installed.patches(),
                installed.dependencies().stream().map(InstalledPort::name).toList(),
                downloads,
                files,
                contentHash);
    }

    /** The package URL of a library of which nothing is known but its file's name. */
    static String nameOnly(String file) {
        return PackageUrl.of("generic", "", file.substring(file.lastIndexOf('/') + 1), null)
                .canonical();
    }

    /** A library with no file of code is its header. */
    private static Map<String, Path> ownFiles(Library library) {
        Map<String, Path> files = new LinkedHashMap<>();
        library.realLibraries().stream()
                .filter(file -> !library.wrapper().equals(Optional.of(file)))
                .forEach(file -> files.put(file.loadedName(), real(file.code())));
        return files.isEmpty() ? Map.of(String.valueOf(library.header().getFileName()), real(library.header())) : files;
    }

    /** Those that are no port's. A later group wins, since a jar may carry another file than this JVM has under that name. */
    private static Map<String, Path> others(InstalledPort port, Map<String, Path> own, List<Map<String, Path>> groups) {
        Set<String> ofPorts = port.linkOrder().stream()
                .flatMap(each -> each.library().libraries().stream())
                .map(LibraryFile::loadedName)
                .collect(Collectors.toSet());
        Map<String, Path> files = new LinkedHashMap<>();
        groups.forEach(files::putAll);
        files.keySet().removeAll(ofPorts);
        files.replaceAll((name, file) -> real(file));
        files.values().removeAll(own.values());
        return files;
    }

    /** What the headers say, or else the package, or else the port that built it. */
    private static @Nullable String version(InstalledPort port, PackageRecords.@Nullable Owner owner) {
        return Stream.of(
                        port.library().version(),
                        owner == null ? null : owner.version(),
                        port.installation() == null
                                ? null
                                : port.need().port().version().text())
                .filter(version -> version != null && !version.equals(NO_VERSION))
                .findFirst()
                .orElse(null);
    }

    private static String source(InstalledPort port, Path file) {
        return port.linkOrder().stream()
                .filter(each -> isIn(each, file))
                .map(each -> each.origin().id())
                .findFirst()
                .orElse("system");
    }

    private static boolean isIn(InstalledPort port, Path file) {
        Installation installation = port.installation();
        return installation != null && file.startsWith(real(installation.entry()));
    }

    /** The port's words are the more exact, unless the library's own package asks more or less than they do. */
    private static PackageLicence licence(InstalledPort port, CarriedLibrary main) {
        PackageLicence ofThePort = LibraryLicences.stated(port);
        String stated = port.need().port().about().license();
        if (main.owner() != null || main.licence().kind() != ofThePort.kind()) {
            return main.licence();
        }
        return stated == null ? ofThePort : new PackageLicence(stated, true, ofThePort.kind());
    }

    private static Download published(Download download) {
        return new Download(
                download.name(),
                PackageUrl.withoutFolders(download.purl())
                        .replaceFirst("^(pkg:generic/[^@?]+)@" + NO_VERSION + "(?=[?]|$)", "$1"),
                download.hash());
    }

    /** With no version, a scanner would report every flaw that the library ever had. */
    private static @Nullable String cpe(InstalledPort port) {
        String product = port.need().portfile().cpe();
        String version = port.library().version();
        return product == null || version == null
                ? null
                : product + ":" + version.replaceAll("[^\\w.-]", "\\\\$0") + ":*".repeat(7);
    }

    private static Path real(Path file) {
        return Io.get("read " + file, file::toRealPath);
    }
}
