package dev.nativeports.ship;

import dev.nativeports.api.Message;
import dev.nativeports.format.Wildcards;
import dev.nativeports.format.binary.Binaries;
import dev.nativeports.format.binary.NamedFiles;
import dev.nativeports.library.CarriedLibrary;
import dev.nativeports.library.Installation;
import dev.nativeports.library.InstalledPort;
import dev.nativeports.platform.Triplet;
import dev.nativeports.port.portfile.RuntimeSpec;
import dev.nativeports.ship.NeedlessFiles.Evidence;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * One search for companions. It takes what a library's strings name, what its package's variables name, and the data and
 * plugins of its package where the library may work their paths out. Whatever it takes is searched in turn.
 */
final class CompanionSearch {
    /** Folders that all packages share. A library that names one adds the rest of the path as it runs. */
    private static final Pattern SHARED_FOLDER = Pattern.compile("|lib(64|exec)?|s?bin|share|etc|var");

    private static final Pattern USUAL_PLACE = Pattern.compile("(share|etc|lib(64|exec)?/[^/]+)/.*");

    /** A format such as {@code lib%s.so} would match every library. */
    private static final Pattern TELLING_NAME = Pattern.compile("(lib)?+[^%]{3}.*");

    /** Each name that is sought means reading the port's libraries once more. */
    private static final int MOST_SOUGHT = 10;

    private final InstalledPort port;
    private final Triplet target;
    private final InstallContents contents;
    private final PrefixStrings strings;
    private final LicenceRule rule;
    private final Predicate<String> excluded;
    private final boolean ownPackagesOnly;
    private final Map<String, Path> linked;
    private final PluginLinks links;
    private final Companions found;

    private final Set<String> libraryFolders = new TreeSet<>();
    private final Set<String> ownPackages = new HashSet<>();
    private final Set<String> takenPackages = new HashSet<>();
    private final Set<String> activated = new HashSet<>();
    private final Set<String> followed = new HashSet<>();
    private final Map<String, Evidence> evidence = new HashMap<>();
    private final Set<String> offered = new HashSet<>();
    private final Map<String, Boolean> allowed = new HashMap<>();
    private final Deque<Path> pending = new ArrayDeque<>();

    CompanionSearch(
            InstalledPort port,
            Installation installation,
            Map<String, Path> libraries,
            LicenceRule rule,
            Predicate<String> excluded,
            Set<String> listed,
            boolean ownPackagesOnly)
            throws IOException {
        this.port = port;
        this.rule = rule;
        this.ownPackagesOnly = ownPackagesOnly;
        this.excluded = excluded;
        listed.forEach(path -> evidence.put(path, Evidence.CERTAIN));
        target = port.need().triplet();
        contents = new InstallContents(port, installation);
        strings = new PrefixStrings(installation);
        linked = libraries;
        links = new PluginLinks(port, contents, libraries, libraryFolders, this::wanted, ownPackagesOnly);
        found = Companions.none(home());
    }

    private String home() throws IOException {
        for (Path library : LoadedLibraries.own(port.library()).values()) {
            String folder = InstallContents.folderOf(contents.pathOf(library).orElse(""));
            if (!folder.isEmpty()) {
                return folder;
            }
        }
        return target.isWindows() ? "bin" : "lib";
    }

    Companions run() throws IOException {
        libraryFolders.add(found.home());
        for (Map.Entry<String, Path> library : linked.entrySet()) {
            Optional<String> path = contents.pathOf(library.getValue().toRealPath());
            if (path.isPresent()) {
                pending.add(library.getValue().toRealPath());
                if (!library.getKey().contains("/")) {
                    libraryFolders.add(InstallContents.folderOf(path.get()));
                }
            }
        }
        ownPackages.addAll(
                contents.packagesOf(LoadedLibraries.own(port.library()).values()));
        for (String name : new TreeSet<>(ownPackages)) {
            takePackage(name);
            takeModules(name);
        }
        for (String name : contents.packagesNamed(
                RuntimeSpec.Carry.of(port.need().portfile()).packages())) {
            takePackage(name);
            takeModules(name);
        }
        adoptPortsVariables();
        while (!pending.isEmpty()) {
            search(pending.remove());
        }
        // A link that a library named itself has its files under its own name.
        found.links().entrySet().removeIf(link -> !found.hasBelow(link.getValue()) || found.hasBelow(link.getKey()));
        adoptNeedlessVariables();
        found.variables().values().removeIf(path -> !found.leadsFrom(path));
        return found;
    }

    private void search(Path library) throws IOException {
        if (found.mentions().containsKey(library)) {
            return;
        }
        NamedFiles named = NamedFiles.in(library, strings.prefix());
        found.mentions().put(library, named.paths());
        String owner = contents.packageOf(library);
        // A DLL holds no prefix, and finds its files from its own place.
        boolean worksPathsOut = target.isWindows();
        for (NamedFiles.Mention mention : named.paths()) {
            // The flags that a library was compiled with also hold the prefix.
            boolean isPath = mention.text().indexOf(' ', strings.prefix().length()) < 0
                    && mention.text().indexOf('=', strings.prefix().length()) < 0;
            for (String path : strings.pathsIn(mention.text())) {
                worksPathsOut |= isPath && isShared(path);
                follow(path);
            }
        }
        if (worksPathsOut) {
            takePackage(owner);
        }
        for (String name : named.libraries()) {
            takeByName(name);
        }
        if (activated.add(owner)) {
            for (Map.Entry<String, String> variable :
                    contents.variablesOf(owner).entrySet()) {
                if (!isShared(variable.getValue())) {
                    found.variables().putIfAbsent(variable.getKey(), variable.getValue());
                    follow(variable.getValue());
                }
            }
        }
    }

    private boolean isShared(String path) {
        return SHARED_FOLDER.matcher(path).matches() || libraryFolders.contains(path);
    }

    private void follow(String path) throws IOException {
        if (!isShared(path) && followed.add(path)) {
            noteAuthorities(path);
            Evidence named = Evidence.of(path, !contents.hasPackages() && port.isOwnCode());
            for (String file : contents.meantBy(path)) {
                if (evidenceFor(file).compareTo(named) < 0) {
                    evidence.put(file, named);
                    offered.remove(file);
                }
                offer(file);
            }
        }
    }

    private Evidence evidenceFor(String path) {
        return evidence.getOrDefault(path, Evidence.NONE);
    }

    private boolean noteAuthorities(String path) throws IOException {
        boolean isList = AuthorityLists.isOne(path, contents.file(path).orElse(null));
        if (isList) {
            found.authorities().add(path);
        }
        return isList;
    }

    /** A port's variable for a list of authorities must lead to the machine's too, and is set only if it is needed. */
    private void adoptPortsVariables() throws IOException {
        for (Map.Entry<String, String> variable :
                RuntimeSpec.Carry.of(port.need().portfile()).environment().entrySet()) {
            String path = variable.getValue().replace("${folder}/", "");
            if (!path.equals(variable.getValue()) && contents.file(path).isPresent() && noteAuthorities(path)) {
                found.variables().put(variable.getKey(), path);
                follow(path);
            }
        }
    }

    /** A port's variable is for copies that cannot be told a path. One that has it compiled in need not give it to child processes. */
    private void adoptNeedlessVariables() throws IOException {
        Set<String> compiledIn = new HashSet<>();
        for (Path library : LoadedLibraries.own(port.library()).values()) {
            compiledIn.addAll(strings.pathsIn(found, library));
        }
        RuntimeSpec.Carry.of(port.need().portfile()).environment().forEach((name, value) -> {
            String path = value.replace("${folder}/", "");
            if (compiledIn.contains(path) && !isShared(path) && !path.equals(value)) {
                found.variables().put(name, path);
            }
        });
    }

    /** Libraries beside the port's own are other libraries, but one among the programs can only be a plugin. */
    private void takePackage(String name) throws IOException {
        if (takenPackages.add(name)) {
            for (String path : contents.filesOf(name)) {
                if (!libraryFolders.contains(InstallContents.folderOf(path))
                        && (USUAL_PLACE.matcher(path).matches() || path.startsWith("bin/"))) {
                    offer(path);
                }
            }
        }
    }

    /** Of the libraries beside the port's own: those that no linker would find, and those that it names without an ending. */
    private void takeModules(String name) throws IOException {
        Map<String, List<String>> byStem = new TreeMap<>();
        for (String path : contents.filesOf(name)) {
            String file = LoadedLibraries.lastSegment(path);
            if (target.isLinux()
                    && libraryFolders.contains(InstallContents.folderOf(path))
                    && NeedlessFiles.isLibrary(path)) {
                byStem.computeIfAbsent(file.replaceFirst("[.]so.*", ""), any -> new ArrayList<>())
                        .add(path);
            }
        }
        linked.keySet().forEach(soname -> byStem.remove(soname.replaceFirst("[.]so.*", "")));
        for (Map.Entry<String, List<String>> library : byStem.entrySet()) {
            String stem = library.getKey();
            if (!stem.startsWith("lib")
                    || (byStem.size() <= MOST_SOUGHT
                            && LoadedLibraries.own(port.library()).values().stream()
                                    .anyMatch(own -> Binaries.strings(own, stem).contains(stem)))) {
                for (String path : library.getValue()) {
                    offer(path);
                }
            }
        }
    }

    private void takeByName(String name) throws IOException {
        if (!TELLING_NAME.matcher(name).matches() || links.isTheMachines(name)) {
            return;
        }
        Pattern pattern = Wildcards.pattern(List.of(name.replaceAll("%[a-z]", "*")));
        for (String folder : libraryFolders) {
            for (String file : name.contains("%") ? contents.namesIn(folder) : List.of(name)) {
                if (pattern.matcher(file).matches()) {
                    offer(InstallContents.join(folder, file));
                }
            }
        }
    }

    private void offer(String path) throws IOException {
        if (found.data().containsKey(path) || found.plugins().containsKey(path) || !offered.add(path)) {
            return;
        }
        Path file = wanted(path).orElse(null);
        if (file == null) {
            contents.linkedFolder(path)
                    .filter(any -> !excluded.test(path))
                    .ifPresent(target -> found.links().put(path, target));
            return;
        }
        if (NeedlessFiles.isPlugin(path, file)) {
            takePlugin(path, file);
            return;
        }
        found.data().put(path, file);
        noteAuthorities(path);
        sample(path, file);
        for (String named : strings.pathsIn(strings.textOf(file).orElse(""))) {
            follow(named);
        }
    }

    private Optional<Path> wanted(String path) throws IOException {
        Path file = excluded.test(path) ? null : contents.file(path).orElse(null);
        return file == null
                        || (ownPackagesOnly && !ownPackages.contains(contents.packageOf(file)))
                        || NeedlessFiles.has(path, file, evidenceFor(path))
                        || !isAllowed(path, file)
                ? Optional.empty()
                : Optional.of(file);
    }

    /** A plugin that could not load in the install is of no use in a jar. */
    private void takePlugin(String path, Path file) throws IOException {
        if (links.isDriver(path)) {
            return;
        }
        PluginLinks.Found brought = links.of(path, file);
        if (!brought.missing().isEmpty()) {
            found.leftOut().put(path, brought.missing().get(0));
            return;
        }
        found.plugins().put(path, file);
        found.libraries().putAll(brought.libraries());
        found.needs().putAll(brought.needs());
        sample(path, file);
        pending.add(file);
        for (Map.Entry<String, Path> library : brought.libraries().entrySet()) {
            if (contents.pathOf(library.getValue()).isPresent()) {
                sample(library.getKey(), library.getValue());
                pending.add(library.getValue());
            }
        }
        for (String sibling : brought.siblings()) {
            offer(sibling);
        }
    }

    /** A package that is not free stays behind, so that it does not keep the library itself out of the jar. */
    private boolean isAllowed(String path, Path file) {
        String owner = contents.packageOf(file);
        return ownPackages.contains(owner)
                || allowed.computeIfAbsent(owner, any -> {
                    List<CarriedLibrary> forbidden = rule.forbidden(port, rule.identify(port, Map.of(path, file)));
                    forbidden.forEach(one -> found.warnings()
                            .add(Message.of(
                                    port.name() + " may open " + one.described()
                                            + ", whose package is left out since it is not known to be free software; ",
                                    LicenceRule.remedy(port))));
                    return forbidden.isEmpty();
                });
    }

    private void sample(String name, Path file) {
        String owner = contents.packageOf(file);
        if (!ownPackages.contains(owner)
                && found.samples().values().stream().map(contents::packageOf).noneMatch(owner::equals)) {
            found.samples().put(name, file);
        }
    }
}
