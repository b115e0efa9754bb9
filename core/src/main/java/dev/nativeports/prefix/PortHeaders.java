package dev.nativeports.prefix;

import dev.nativeports.diagnostic.Io;
import dev.nativeports.format.scan.HeaderFiles;
import dev.nativeports.format.scan.IncludeWalker;
import dev.nativeports.format.scan.SystemHeaders;
import dev.nativeports.library.Installation;
import dev.nativeports.library.InstalledPort;
import dev.nativeports.platform.DpkgDatabase;
import dev.nativeports.process.Machine;
import dev.nativeports.store.Trees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A port's headers, by their paths below the one include folder of a prefix. */
public final class PortHeaders {
    private static final Pattern SHARED = Pattern.compile("/usr(/local)?/include(/[^/]+-linux-[^/]+)?");

    private final InstalledPort port;
    private final Machine machine;

    public PortHeaders(InstalledPort port, Machine machine) {
        this.port = port;
        this.machine = machine;
    }

    /** All that go with the library. Of a folder that the whole system shares, only its own. */
    public Map<String, Path> all() throws IOException {
        Map<String, Path> headers = new TreeMap<>();
        for (Path folder : port.library().includeDirs()) {
            boolean shared = isShared(folder);
            Path top = shared ? folder : folder.toRealPath();
            String below = below(folder);
            for (Path file : shared ? packaged(top) : Trees.files(top)) {
                if (Files.isRegularFile(file) && (port.installation() == null || isOwn(port.installation(), file))) {
                    headers.put(below + Trees.relative(top, file), file);
                }
            }
        }
        return headers;
    }

    /** Those that the port names, and all that they include from its folders. */
    Map<String, Path> reached() {
        List<Path> named = port.need()
                .portfile()
                .headers()
                .flatMap(name -> find(name, Stream.empty()).stream())
                .toList();
        IncludeWalker walker = new IncludeWalker(
                machine::text,
                (includer, line) ->
                        find(line.name(), line.quoted() ? Stream.of(includer.resolveSibling("")) : Stream.empty()));
        Map<String, Path> found = new TreeMap<>();
        for (Path file : walker.reach(named)) {
            Path folder = includeDirOf(file).orElseThrow();
            found.putIfAbsent(below(folder) + Trees.relative(folder, file), file);
        }
        return found;
    }

    /** A header in the port's include folders, unless it is the C library's. */
    private Optional<Path> find(String name, Stream<Path> first) {
        List<Path> folders =
                Stream.concat(first, port.library().includeDirs().stream()).toList();
        return HeaderFiles.locate(name, folders)
                .filter(file -> includeDirOf(file)
                        .filter(folder ->
                                !isShared(folder) || !SystemHeaders.isOfTheCLibrary(Trees.relative(folder, file)))
                        .isPresent());
    }

    private Optional<Path> includeDirOf(Path file) {
        return port.library().includeDirs().stream()
                .filter(file::startsWith)
                .max(Comparator.comparing(Path::getNameCount));
    }

    /** What an include folder becomes below the one: nothing, or a path that ends with a slash. */
    public String below(Path folder) {
        Installation installation = port.installation();
        Path prefix = installation == null ? port.library().prefix() : installation.prefix();
        Matcher rest = Pattern.compile("(?:.*/)?include/(.+)").matcher(Trees.relative(prefix, folder));
        return rest.matches() ? rest.group(1) + "/" : "";
    }

    /** A link that leads out of the install, or into a folder of stubs, leads to nothing that we may ship. */
    public static boolean isOwn(Installation installation, Path file) {
        return Io.get("read " + file, () -> {
            Path entry = installation.entry().toRealPath();
            return Files.isRegularFile(file)
                    && file.toRealPath().startsWith(entry)
                    && !("/" + Trees.relative(entry, file.toRealPath())).contains("/stubs/");
        });
    }

    private boolean isShared(Path folder) {
        return SHARED.matcher("/" + Trees.relative(machine.systemPath("/"), folder))
                .matches();
    }

    private List<Path> packaged(Path folder) {
        DpkgDatabase dpkg = new DpkgDatabase(machine);
        return dpkg.owner(port.library().header()).stream()
                .flatMap(owner -> dpkg.files(owner).stream())
                .filter(file -> file.startsWith(folder))
                .toList();
    }
}
