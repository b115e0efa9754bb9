package dev.nativeports.ship;

import dev.nativeports.api.Message;
import dev.nativeports.format.binary.Binaries;
import dev.nativeports.format.binary.NamedFiles;
import dev.nativeports.library.Installation;
import dev.nativeports.library.InstalledPort;
import dev.nativeports.platform.DpkgDatabase;
import dev.nativeports.platform.Triplet;
import dev.nativeports.port.portfile.RuntimeSpec;
import dev.nativeports.process.Machine;
import dev.nativeports.source.apt.AptSource;
import dev.nativeports.source.apt.RootImage;
import dev.nativeports.store.Trees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Warns of the data and plugins that a carried library will not find, and says why. */
final class LeftBehind {
    private static final String PREFIX = "/usr/";
    private static final String OWN_PROGRAM = "/proc/self/exe";
    private static final Set<String> FINDS_ITSELF = Set.of("dladdr", "dladdr1", "dl_iterate_phdr");

    private final InstalledPort port;
    private final Machine machine;
    private final RuntimeSpec.Carry carry;
    private final Set<String> plugins = new TreeSet<>();
    private final Set<String> data = new TreeSet<>();

    /** The Debian packages that have those, and of these the ones whose files this machine lacks. */
    private final Set<String> packages = new TreeSet<>();

    private final Set<String> absent = new TreeSet<>();

    private LeftBehind(InstalledPort port, Machine machine) {
        this.port = port;
        this.machine = machine;
        carry = RuntimeSpec.Carry.of(port.need().portfile());
    }

    static List<Message> warnings(InstalledPort port, Companions companions, Machine machine) throws IOException {
        List<Message> warnings = new ArrayList<>(new LeftBehind(port, machine).ofPaths(companions));
        Installation installation = port.installation();
        if (installation != null && !companions.plugins().isEmpty()) {
            InstallContents contents = new InstallContents(port, installation);
            for (String owner : contents.packagesOf(companions.plugins().values())) {
                contents.pendingScriptOf(owner).ifPresent(script -> warnings.add(unlisted(port, script)));
            }
        }
        return warnings;
    }

    /** A library that the jar does not carry is used where it was unpacked, and does not find its data there either. */
    static List<Message> ofUnpacked(InstalledPort port, Machine machine) throws IOException {
        if (!port.origin().equals(AptSource.KIND)) {
            return List.of();
        }
        LeftBehind search = new LeftBehind(port, machine);
        List<Message> warnings = search.ofPaths(Companions.none(""));
        return search.absent.isEmpty() ? List.of() : warnings;
    }

    private static Message unlisted(InstalledPort port, String script) {
        Triplet target = port.need().triplet();
        String cause = target.runsOn(Triplet.host()) && !target.isWindows()
                ? "failed. Choose another version or build."
                : "cannot run on this machine. Build that platform's jar on that platform.";
        return Message.of(port.name() + " may not find its plugins on " + target + ". Their list is written by "
                + script + ", which " + cause);
    }

    /** A port that lists files or variables has an author who has seen to this. */
    private List<Message> ofPaths(Companions companions) throws IOException {
        Installation installation = port.installation();
        if (!carry.plugins().isEmpty()
                || !carry.data().isEmpty()
                || !carry.environment().isEmpty()) {
            return List.of();
        } else if (installation == null) {
            return ofDistribution(new DpkgDatabase(machine));
        } else if (port.origin().equals(AptSource.KIND)) {
            return ofDistribution(RootImage.records(installation.prefix()));
        }
        return port.need().triplet().isMac()
                ? ofSignedFiles(installation, companions)
                : ofProgramsFolder(installation, companions);
    }

    /** The plugins in a library's own package, and the data that it names there and in the packages that it depends on. */
    private List<Message> ofDistribution(DpkgDatabase dpkg) throws IOException {
        for (Path link : LoadedLibraries.own(port.library()).values()) {
            Path library = link.toRealPath();
            DpkgDatabase.Entry owner = dpkg.owner(library).orElse(null);
            if (owner != null) {
                addPlugins(library.resolveSibling(""), owner, dpkg);
                addData(library, owner, dpkg);
            }
        }
        if (plugins.isEmpty() && data.isEmpty()) {
            return List.of();
        }
        List<String> names = new ArrayList<>(plugins);
        names.addAll(data);
        List<String> lines = new ArrayList<>();
        if (!plugins.isEmpty()) {
            lines.add("\"plugins\": " + list(plugins));
        }
        if (!data.isEmpty()) {
            lines.add("\"data\": " + list(data));
        }
        lines.add(environment(names.get(0).replaceFirst("/[*][^/]*$", "")));
        String here = absent.isEmpty() ? "" : ", and this machine lacks " + String.join(", ", absent) + " too";
        return List.of(Message.of("the jar leaves out " + String.join(", ", names) + ", which " + port.name()
                + " opens at fixed paths of the machine that runs it" + here + ". Run apt-get install "
                + String.join(" ", packages)
                + " on each such machine, take the library from conda, or "
                + advice(lines)));
    }

    private void addPlugins(Path folder, DpkgDatabase.Entry owner, DpkgDatabase dpkg) throws IOException {
        for (Path file : dpkg.files(owner)) {
            if (NeedlessFiles.isLibrary(file.toString()) && Files.isRegularFile(file)) {
                Path place = file.resolveSibling("").toRealPath();
                if (place.startsWith(folder) && !place.equals(folder)) {
                    plugins.add(Trees.relative(folder, place) + "/*.so*");
                    addPackage(owner, file);
                }
            }
        }
    }

    private void addData(Path library, DpkgDatabase.Entry owner, DpkgDatabase dpkg) throws IOException {
        // A build that joins folders leaves paths such as /usr//share/./name//.
        List<String> named = NamedFiles.in(library, PREFIX).paths().stream()
                .map(mention -> mention.text().replaceFirst("(?s)[^\\w./+-].*", ""))
                .map(path -> Trees.relative(Path.of(PREFIX), Path.of(path).normalize()))
                .filter(path -> path.startsWith("share/"))
                .toList();
        if (named.isEmpty()) {
            return;
        }
        List<DpkgDatabase.Entry> near = new ArrayList<>(List.of(owner));
        dpkg.fields(owner).packages("Depends").forEach(name -> dpkg.find(name).ifPresent(near::add));
        for (DpkgDatabase.Entry entry : near) {
            for (Path file : dpkg.files(entry)) {
                String path = Trees.relative(port.library().prefix(), file);
                List<String> starts = named.stream()
                        .filter(start -> Companions.covers(start, path))
                        .toList();
                if (!starts.isEmpty()
                        && machine.isFile(file)
                        && !NeedlessFiles.has(path, file, NeedlessFiles.Evidence.NONE)) {
                    starts.forEach(start -> data.add(path.startsWith(start + "/") ? start : path));
                    addPackage(entry, file);
                }
            }
        }
    }

    private void addPackage(DpkgDatabase.Entry entry, Path file) {
        if (packages.add(entry.name())
                && port.installation() != null
                && port.need().triplet().runsOn(Triplet.host())
                && !machine.isFile(machine.systemPath(
                        PREFIX + Trees.relative(port.library().prefix(), file)))) {
            absent.add(entry.name());
        }
    }

    /** These are in the jar, but only a variable can lead the library to them. */
    private List<Message> ofSignedFiles(Installation installation, Companions companions) throws IOException {
        PrefixStrings strings = new PrefixStrings(installation);
        for (Path library : LoadedLibraries.own(port.library()).values()) {
            strings.pathsIn(companions, library).stream()
                    .filter(path -> path.contains("/") && companions.leadsFrom(path))
                    .filter(path -> !hasVariable(companions.variables(), path))
                    .forEach(data::add);
        }
        if (data.isEmpty()) {
            return List.of();
        }
        String first = data.iterator().next();
        return List.of(Message.of("on macOS " + port.name() + " will not find " + String.join(", ", data)
                + " in the jar, since a path cannot be written into a signed library. To lead it there, "
                + advice(List.of("\"data\": " + list(List.of(first + "*")), environment(first)))));
    }

    /** A library that knows no path to its plugins, and asks where the program is but never where it is itself. */
    private List<Message> ofProgramsFolder(Installation installation, Companions companions) throws IOException {
        PrefixStrings strings = new PrefixStrings(installation);
        String library = null;
        Set<String> known = new TreeSet<>(companions.variables().values());
        for (Path link : LoadedLibraries.own(port.library()).values()) {
            Path file = link.toRealPath();
            if (!companions.plugins().isEmpty()
                    && port.need().triplet().isLinux()
                    && !Binaries.strings(file, OWN_PROGRAM).isEmpty()
                    && Collections.disjoint(Binaries.undefinedSymbols(file), FINDS_ITSELF)) {
                library = LoadedLibraries.name(link);
            }
            strings.pathsIn(companions, file).stream()
                    .filter(path -> path.contains("/"))
                    .forEach(known::add);
        }
        if (library == null) {
            return List.of();
        }
        InstallContents contents = new InstallContents(port, installation);
        Set<String> ownPackages =
                contents.packagesOf(LoadedLibraries.own(port.library()).values());
        // The list of the plugins, if there is one, comes before them.
        Optional<String> lost = Stream.of(companions.data(), companions.plugins())
                .flatMap(files -> files.entrySet().stream())
                .filter(file -> file.getKey().matches("lib/[^/]+/.+")
                        && companions.plugins().keySet().stream()
                                .anyMatch(plugin -> Companions.covers(InstallContents.folderOf(file.getKey()), plugin))
                        && ownPackages.contains(contents.packageOf(file.getValue())))
                .map(file -> companions.plugins().containsKey(file.getKey())
                        ? InstallContents.folderOf(file.getKey())
                        : file.getKey())
                .filter(path -> known.stream()
                        .noneMatch(start -> Companions.covers(start, path) || Companions.covers(path, start)))
                .findFirst();
        return lost.isEmpty()
                ? List.of()
                : List.of(Message.of(port.name() + " will not find " + lost.get() + " in the jar, since " + library
                        + " looks beside the running program, which is Java. To lead it there, "
                        + advice(List.of(environment(companions.fromHome(lost.get()))))));
    }

    private static boolean hasVariable(Map<String, String> variables, String path) {
        return variables.values().stream()
                .anyMatch(value -> Companions.covers(value, path) || Companions.covers(path, value));
    }

    private static String advice(List<String> lines) {
        return "add this to its portfile, with the variable that its manual names: \"runtime\": {\"carry\": {"
                + String.join(", ", lines) + "}}";
    }

    private static String environment(String path) {
        return "\"environment\": {\"VARIABLE\": \"${folder}/" + path + "\"}";
    }

    private static String list(Collection<String> paths) {
        return paths.stream().collect(Collectors.joining("\", \"", "[\"", "\"]"));
    }
}
