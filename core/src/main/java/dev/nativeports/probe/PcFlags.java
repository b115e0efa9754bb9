package dev.nativeports.probe;

import dev.nativeports.store.Trees;
import dev.nativeports.toolchain.CompileFlags;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The flags of an install's pkg-config file and of those that it requires. */
final class PcFlags {

    private final ProbeQuery query;
    private final InstallSite site;

    PcFlags(ProbeQuery query, InstallSite site) {
        this.query = query;
        this.site = site;
    }

    List<Path> includeDirs() {
        return files(true).stream()
                .flatMap(file -> folders(file, "cflags", "-I").stream())
                .toList();
    }

    List<String> definitions() {
        return files(false).stream()
                .flatMap(file -> file.values("cflags", "-D").stream())
                .toList();
    }

    /** The flags beyond folders and definitions. A forced header goes by the name that {@code #include} would have. */
    List<String> compileFlags(List<Path> includeDirs) {
        List<String> flags = new ArrayList<>();
        for (PcFile file : files(false)) {
            for (String flag : file.flags("cflags")) {
                List<String> words = CompileFlags.parted(flag).toList();
                if (words.size() > 1) {
                    flags.add(words.get(0) + header(file, words.get(1), includeDirs));
                } else if (flag.matches(CompileFlags.PATTERN) && !flag.startsWith("-mllvm")) {
                    flags.add(flag);
                } else if (flag.startsWith("-D")) {
                    // Definitions go first on a command line, where this would be undone.
                    flags.remove("-U" + flag.substring(2).split("=", -1)[0]);
                }
            }
        }
        return flags;
    }

    /** The names and folders of the libraries that a program is told to link beside the port's own. */
    Map<String, List<Path>> otherLibraries(Set<String> own) {
        Map<String, List<Path>> others = new LinkedHashMap<>();
        for (PcFile file : files(false)) {
            file.values("libs", "-l").stream()
                    .filter(name -> !own.contains(name))
                    .forEach(name -> others.putIfAbsent(
                            name, SiteFinder.join(folders(file, "libs", "-L"), file.folders("libs", "-L"))));
        }
        return others;
    }

    private String header(PcFile file, String stated, List<Path> includeDirs) {
        Path header = Path.of(stated);
        if (!header.isAbsolute()) {
            return stated;
        }
        Path found = located(file, List.of(WatchedFiles.parent(header))).stream()
                .map(folder -> folder.resolve(WatchedFiles.name(header)))
                .findFirst()
                .orElse(header)
                .normalize();
        return includeDirs.stream()
                .map(Path::normalize)
                .filter(found::startsWith)
                .map(folder -> Trees.relative(folder, found))
                .findFirst()
                .orElse(found.toString());
    }

    /** What a static link needs after the port's own libraries, whose names are {@code own}. */
    List<String> staticFlags(Set<String> own) {
        List<String> flags = new ArrayList<>();
        for (PcFile file : files(true)) {
            for (String field : List.of("libs", "libs.private")) {
                List<String> others = file.flags(field).stream()
                        .filter(flag ->
                                flag.equals("-pthread") || (flag.startsWith("-l") && !own.contains(flag.substring(2))))
                        .toList();
                if (!others.isEmpty()) {
                    folders(file, field, "-L").forEach(folder -> flags.add("-L" + folder));
                    flags.addAll(others);
                }
            }
        }
        return flags;
    }

    private List<Path> folders(PcFile file, String field, String option) {
        return located(file, file.folders(field, option));
    }

    private List<Path> located(PcFile file, List<Path> stated) {
        // A file that came with the install moved with it; one of the system's did not.
        return file.path().startsWith(site.prefix()) && site.relocates()
                ? query.disk().relocated(site.prefix(), stated)
                : stated.stream().filter(query.disk()::exists).toList();
    }

    private List<PcFile> files(boolean withPrivate) {
        List<PcFile> files = new ArrayList<>(Stream.ofNullable(site.pc()).toList());
        // The ports that this one depends on bring their own flags, from the install chosen for them.
        Set<String> seen = new HashSet<>(query.spec().pkgConfig());
        query.dependencies().keySet().forEach(name -> seen.addAll(List.of(name, "lib" + name)));
        for (int i = 0; i < files.size(); i++) {
            PcFile file = files.get(i);
            List<String> required = new ArrayList<>(file.packages("requires"));
            required.addAll(withPrivate ? file.packages("requires.private") : List.of());
            required.addAll(i == 0 ? query.spec().morePkgConfig() : List.of());
            required.stream().filter(seen::add).forEach(name -> find(name, file).ifPresent(files::add));
        }
        return files;
    }

    private Optional<PcFile> find(String name, PcFile from) {
        List<Path> dirs = new ArrayList<>(List.of(WatchedFiles.parent(from.path())));
        dirs.addAll(query.machine().envPaths("PKG_CONFIG_PATH"));
        dirs.addAll(query.layout().pcDirs(site.prefix()));
        SystemFolders.prefixes(query)
                .forEach(prefix -> dirs.addAll(query.layout().pcDirs(prefix)));
        return query.disk().pcFiles(dirs, List.of(name)).stream().findFirst();
    }
}
