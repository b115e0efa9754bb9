package dev.nativeports.ship;

import dev.nativeports.format.spdx.LicenceFiles;
import dev.nativeports.library.Installation;
import dev.nativeports.library.InstalledPort;
import dev.nativeports.platform.DpkgDatabase;
import dev.nativeports.platform.PackageRecords;
import dev.nativeports.process.Machine;
import dev.nativeports.store.Trees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the licence texts that must be distributed with a set of files. */
public final class LicenceTexts {
    public static final String FOLDER = "licenses/";

    /** Debian's copyright files name the common licences and do not quote them. */
    private static final Pattern COMMON = Pattern.compile("/usr/share/common-licenses/([\\w+-]+(?:[.][0-9]+)?)");

    private final Machine machine;

    public LicenceTexts(Machine machine) {
        this.machine = machine;
    }

    /**
     * What was found.
     *
     * @param texts by their paths below the port's folder
     * @param without the files that have none
     */
    public record Found(FileSet texts, List<Path> without) {}

    /** The texts for some of a port's files and of what it loads, given by their real paths. */
    public Found of(InstalledPort port, Collection<Path> files) throws IOException {
        Map<String, Path> texts = new TreeMap<>();
        List<Path> others = new ArrayList<>(files);
        Installation installation = port.installation();
        if (installation != null) {
            Path entry = installation.entry().toRealPath();
            for (Path file : Trees.files(entry)) {
                String name = Trees.relative(entry, file);
                if (LicenceFiles.FOR_JAR.has(name)
                        && Files.isRegularFile(file)
                        && file.toRealPath().startsWith(entry)) {
                    texts.put(FOLDER + name, file.toRealPath());
                }
            }
            // What was made from no download is the project's own code.
            boolean covered = !texts.isEmpty() || installation.downloads().isEmpty();
            others.removeIf(file -> covered && file.startsWith(entry));
        }
        DpkgDatabase dpkg = new DpkgDatabase(machine);
        Map<Path, DpkgDatabase.Entry> owners = others.isEmpty() ? Map.of() : dpkg.owners(others);
        List<Path> without = new ArrayList<>();
        for (Path file : others) {
            DpkgDatabase.Entry owner = owners.get(file);
            List<Path> found = (owner == null ? besides(file, port) : Stream.of(dpkg.copyright(owner)))
                    .filter(machine::isFile)
                    .toList();
            found.forEach(text -> texts.put(
                    FOLDER + (owner == null ? PackageRecords.stem(file) : owner.name()) + "/" + text.getFileName(),
                    text));
            if (found.isEmpty()) {
                without.add(file);
            }
        }
        Map<String, byte[]> stated = ofThePort(port);
        if (!stated.isEmpty()) {
            for (Path own : LoadedLibraries.own(port.library()).values()) {
                without.remove(own.toRealPath());
            }
        }
        for (Path text : List.copyOf(texts.values())) {
            COMMON.matcher(machine.text(text))
                    .results()
                    .map(match -> machine.systemPath(match.group()))
                    .filter(machine::isFile)
                    .forEach(common -> texts.put(FOLDER + "common-licenses/" + common.getFileName(), common));
        }
        return new Found(new FileSet(texts, stated), without);
    }

    /** A port can bring the text for a library whose packages have none. Its folder may lie inside an archive. */
    private static Map<String, byte[]> ofThePort(InstalledPort port) throws IOException {
        Map<String, byte[]> texts = new TreeMap<>();
        for (Path file : Trees.children(port.need().port().folder().path())) {
            if (LicenceFiles.NOTICES.has(LoadedLibraries.name(file)) && Files.isRegularFile(file)) {
                texts.put(FOLDER + LoadedLibraries.name(file), Files.readAllBytes(file));
            }
        }
        return texts;
    }

    /** With no package's record, the usual places in the prefix: its top, and a folder named like the library. */
    private Stream<Path> besides(Path file, InstalledPort port) {
        Path own = port.library().prefix();
        Path prefix = file.startsWith(own) ? own : file.resolveSibling("..").normalize();
        // conda's packages of Microsoft's DLLs put them at the top of a prefix, whose texts are by package.
        Stream<Path> packaged = machine.list(file.resolveSibling("share/licenses")).stream();
        Stream<Path> named = Stream.of("share/licenses", "share/doc")
                .flatMap(folder -> machine.list(prefix.resolve(folder)).stream())
                .filter(folder ->
                        List.of(PackageRecords.stem(file), port.name()).contains(PackageRecords.stem(folder)));
        return Stream.of(Stream.of(prefix), packaged, named)
                .flatMap(folders -> folders)
                .flatMap(folder -> machine.list(folder).stream())
                .filter(text -> LicenceFiles.NOTICES.has(LoadedLibraries.name(text)));
    }
}
